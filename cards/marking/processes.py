"""Runs one command within limits of time and output, and ends every process that it started."""

import os
import signal
import subprocess
import sys
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from tempfile import TemporaryFile
from threading import Event
from typing import IO, Literal

import psutil

MAX_OUTPUT_BYTES = 2_000_000
CHECK_SECONDS = 0.02
# Children inherit this variable, so they can be found even after their parent has gone.
LABEL = "WAR_MARK_RUN"

Limit = Literal["time", "output"]


class Interrupted(Exception):
    """The teacher stopped the marking."""


@dataclass(frozen=True)
class Finished:
    status: int
    stdout: str
    stderr: str
    over_limit: Limit | None


def run(command: Sequence[str], seconds: float, stop: Event) -> Finished:
    """Raises OSError if the command cannot be started, and Interrupted once `stop` is set."""
    label, older = uuid.uuid4().hex, set(psutil.pids())
    # Files and not pipes: a child that keeps a pipe open would make us wait for it.
    with TemporaryFile() as stdout, TemporaryFile() as stderr:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            env=os.environ | {LABEL: label},
            # Away from the teacher's terminal. Each system ignores the other's way to say so.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        try:
            over_limit = _watch(process, (stdout, stderr), seconds, stop)
        finally:
            _kill_group(process)
            _kill_labelled(label, older)
        return Finished(process.returncode, _text(stdout), _text(stderr), over_limit)


def _watch(
    process: subprocess.Popen[bytes], files: Sequence[IO[bytes]], seconds: float, stop: Event
) -> Limit | None:
    deadline = time.monotonic() + seconds
    while not stop.is_set():
        with suppress(subprocess.TimeoutExpired):
            process.wait(CHECK_SECONDS)
        if sum(os.fstat(file.fileno()).st_size for file in files) > MAX_OUTPUT_BYTES:
            return "output"
        if process.returncode is not None:
            return None
        if time.monotonic() > deadline:
            return "time"
    raise Interrupted


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # The group has already ended.
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _kill_labelled(label: str, older: set[int]) -> None:
    """Children that left the group, and all children on Windows, which cannot kill a group."""
    found = True
    while found:  # One may start another just before it is killed.
        found = False
        for pid in set(psutil.pids()) - older:
            with suppress(psutil.Error, OSError):  # It has ended, or is another user's.
                process = psutil.Process(pid)
                if process.environ().get(LABEL) == label:
                    process.kill()
                    found = True


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MAX_OUTPUT_BYTES).decode(errors="replace")
