"""A process that does one job at a time, and never outlives the one that started it.

The standard library's pools will not do: one killed worker breaks them for good, they cannot
stop a job that overruns, and their workers outlive a killed parent.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import TypeVar

from cards import limits
from cards.site.refusals import Busy, TooSlow

logger = logging.getLogger(__name__)

T = TypeVar("T")

NICENESS = 5  # Players come first, but someone is waiting for each job too.

# Windows has no other way, and a fork would copy locks that other threads hold.
_SPAWN = multiprocessing.get_context("spawn")


class Worker:
    """Its process starts with the first job, and again at the next job after it has gone."""

    _pipe: Connection

    def __init__(self, prepare: Callable[[], None]) -> None:
        self.can_start: bool | None = None  # Until it has been tried.
        self._prepare = prepare
        self._process: BaseProcess | None = None
        self.last_used = 0.0

    def run(self, job: Callable[[], T]) -> T:
        """The job and its result must pickle."""
        self.notice_death()
        try:
            if not self._process:
                self._start()
            return self._ask(job)
        except (EOFError, OSError) as error:
            self.stop()
            cause = ChildProcessError(f"Its worker process died or failed: {error!r}")
            raise Busy("The site could not finish that. Please try again.") from cause
        finally:
            self.last_used = time.monotonic()

    def notice_death(self) -> None:
        """Between jobs. The system kills a process when it is short of memory."""
        if self._process and (code := self._process.exitcode) is not None:
            if code != -signal.SIGTERM:  # Which is how the whole site is stopped.
                logger.warning("A worker process died, with exit code %s.", code)
            self.stop()

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.join()

    def _start(self) -> None:
        try:
            os.chdir(Path.cwd())  # The worker will do the same, and would die if it may not.
        except OSError:
            os.chdir(os.sep)
        try:
            self._pipe, other_end = _SPAWN.Pipe()
            with other_end:  # Once only the worker holds it, the worker's death closes it.
                process = _SPAWN.Process(target=_work, args=(other_end,), daemon=True)
                process.start()
            self._process = process
            self._ask(self._prepare)
        except Exception:
            self.can_start = False
            raise
        self.can_start = True

    def _ask(self, job: Callable[[], T]) -> T:
        self._pipe.send(job)
        if not self._pipe.poll(limits.JOB_SECONDS):
            self.stop()
            raise TooSlow(
                f"The site stopped after {limits.JOB_SECONDS} seconds of work on it. "
                "Please ask for less, or try again later."
            )
        result: T = self._pipe.recv()
        if isinstance(result, ChildProcessError):
            raise result
        return result


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to hear.
    if sys.platform != "win32":
        os.nice(NICENESS)
    try:
        threading.Thread(target=_exit_with_parent, daemon=True).start()
        while True:
            pipe.send(pipe.recv()())
    except Exception as error:  # Django catches a view's errors, so this worker is past saving.
        with suppress(OSError):  # The parent has gone.
            pipe.send(ChildProcessError(repr(error)))
        os._exit(1)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
