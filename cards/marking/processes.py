"""Runs a command within limits of time, memory and output, and ends every process it started."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from threading import Event
from typing import IO, Any, NamedTuple

import psutil

MAX_OUTPUT_BYTES = 2_000_000  # For a test deal, and as much again for each game.
MAX_MEMORY_BYTES = 500_000_000
CHECK_SECONDS = 0.04
# Children inherit this variable, so they can be found even after their parent has gone.
LABEL = "WAR_MARK_RUN"
# UTF-8 in any locale. Java is told of the limit, or it would put off collecting its garbage.
JAVA_OPTIONS = "-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Xmx300m"
# Away from the teacher's terminal. Each system ignores the other's way to say so.
DETACHED: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NO_WINDOW", 0),
}


class Interrupted(Exception):
    """The teacher stopped the marking."""


class Limits(NamedTuple):
    seconds: float
    stop: Event
    output_bytes: int = MAX_OUTPUT_BYTES


class Finished(NamedTuple):
    status: int
    stdout: str
    stderr: str
    over_limit: str | None  # Words that can follow "It".


@contextmanager
def guarded_folder() -> Iterator[Path]:
    """A new folder to run in. A guard process clears up after it, even if we are killed."""
    folder = mkdtemp(prefix="war-mark-")
    guard = [sys.executable, "-P", __file__, folder]
    with subprocess.Popen(guard, stdin=subprocess.PIPE, **DETACHED):
        yield Path(folder)


def run(command: Sequence[str], folder: Path, limits: Limits) -> Finished:
    """Raises OSError if the command cannot be started, and Interrupted once `stop` is set."""
    older = set(psutil.pids())
    java = f"{JAVA_OPTIONS} {os.environ.get('JAVA_TOOL_OPTIONS', '')}"
    settings = {LABEL: str(folder), "PYTHONIOENCODING": "utf-8", "JAVA_TOOL_OPTIONS": java}
    # Files and not pipes: a child that keeps a pipe open would make us wait for it.
    with TemporaryFile() as stdout, TemporaryFile() as stderr:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            cwd=folder,
            env=os.environ | settings,
            **DETACHED,
        )
        try:
            over_limit = _watch(process, (stdout, stderr), limits)
        finally:
            _kill_group(process.pid)
            process.kill()
            process.wait()
            _kill_labelled(folder, older)
        size = MAX_OUTPUT_BYTES if over_limit else limits.output_bytes
        return Finished(process.returncode, _text(stdout, size), _text(stderr, size), over_limit)


def _watch(
    process: subprocess.Popen[bytes], files: Sequence[IO[bytes]], limits: Limits
) -> str | None:
    deadline = time.monotonic() + limits.seconds
    while not limits.stop.is_set():
        with suppress(subprocess.TimeoutExpired):
            process.wait(CHECK_SECONDS)
        if sum(os.fstat(file.fileno()).st_size for file in files) > limits.output_bytes:
            return f"printed over {limits.output_bytes:,} bytes"
        if process.returncode is not None:
            return None
        if _memory(process.pid) > MAX_MEMORY_BYTES:
            return f"used over {MAX_MEMORY_BYTES:,} bytes of memory"
        if time.monotonic() > deadline:
            return f"did not end within {limits.seconds:g} s"
    raise Interrupted


def _memory(pid: int) -> int:
    """What is really used, children included. Java reserves far more, which a ulimit refuses."""
    with suppress(psutil.Error):  # One has just ended.
        parent = psutil.Process(pid)
        return sum(each.memory_info().rss for each in [parent, *parent.children(recursive=True)])
    return 0


def _kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # The group has already ended.
            os.killpg(leader, signal.SIGKILL)


def _kill_labelled(folder: Path, older: set[int]) -> None:
    """Children that left the group, and all children on Windows, which cannot kill a group."""
    found = True
    while found:  # One may start another just before it is killed.
        found = False
        for pid in set(psutil.pids()) - older:
            with suppress(psutil.Error, OSError):  # It has ended, or is another user's.
                process = psutil.Process(pid)
                if Path(process.environ().get(LABEL, "")).is_relative_to(folder):
                    _kill_group(pid)
                    process.kill()
                    found = True


def _text(file: IO[bytes], size: int) -> str:
    file.seek(0)
    return file.read(size).decode(errors="replace")


if __name__ == "__main__":  # The guard. Its input ends when `mark` has finished, or died.
    sys.stdin.read()
    _kill_labelled(Path(sys.argv[1]), older=set())
    shutil.rmtree(sys.argv[1], ignore_errors=True)
