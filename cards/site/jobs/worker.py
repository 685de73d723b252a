"""A process that does one job at a time, and never outlives the one that started it.

The standard library's pools will not do: one killed worker breaks them for good, they cannot
stop a job that overruns, and their workers outlive a killed parent.
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar

T = TypeVar("T")

NICENESS = 5  # Players come first, but someone is waiting for each job too.

# Windows has no other way, and a fork would copy locks that other threads hold.
_SPAWN = multiprocessing.get_context("spawn")


class JobFailed(Exception):
    """The job raised an error, or its process died."""


class Worker:
    """Its process starts with the first job, and is replaced at the next job if it has died."""

    _pipe: Connection

    def __init__(self, prepare: Callable[[], None]) -> None:
        self._prepare = prepare
        self._process: BaseProcess | None = None

    def run(self, job: Callable[[], T], seconds: float) -> T:
        """The job and its result must pickle. Past the time limit, it raises TimeoutError."""
        try:
            if not self._process or not self._process.is_alive():
                self._start()
            self._pipe.send(job)
            answer = self._pipe.recv() if self._pipe.poll(seconds) else None
        except (EOFError, OSError) as error:
            self.stop()
            raise JobFailed("A worker process died.") from error
        if answer is None:
            self.stop()
            raise TimeoutError
        result: T
        result, failure = answer
        if failure:
            raise JobFailed(failure)
        return result

    def stop(self) -> None:
        if process := self._process:
            process.kill()
            process.join()

    def _start(self) -> None:
        self._pipe, other_end = _SPAWN.Pipe()
        with other_end:  # Once only the worker holds it, the worker's death closes it.
            process = _SPAWN.Process(target=_work, args=(other_end,), daemon=True)
            process.start()
        self._process = process
        self._pipe.send(self._prepare)


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to hear.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(NICENESS)
    try:
        prepare = pipe.recv()
        prepare()
        while True:
            pipe.send(_attempt(pipe.recv()))
    except (EOFError, ConnectionError):  # The parent has gone.
        os._exit(0)


def _attempt(job: Callable[[], T]) -> tuple[T | None, str]:
    try:
        return job(), ""
    except Exception:
        return None, traceback.format_exc()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
