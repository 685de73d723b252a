"""Where chunks are played: in the calling thread, on a pool of threads, or on a cluster."""

import os
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress

from cards.engine import Setup

from .chunk import Chunk, Played
from .engines import KERNEL, SPELL_SECONDS


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Plays each chunk at once, in the calling thread."""

    def width_for(self, setup: Setup) -> int:
        """How many chunks of such games to keep in flight."""
        return 1

    def is_fast_for(self, setup: Setup) -> bool:
        return KERNEL.is_ready_for(setup)

    def submit(self, chunk: Chunk) -> Future[Played]:
        future: Future[Played] = Future()
        future.set_result(KERNEL.play(chunk))
        return future

    def wait_for(self, future: Future[Played], stop: threading.Event) -> None:
        while wait([future], SPELL_SECONDS).not_done and not stop.is_set():
            self.check()

    def check(self) -> None:
        """Raise WarError if the chunks in flight can never come back."""

    def close(self) -> None:
        """Let go of any threads or connections."""


HERE = Workers()


class Threads(Workers):
    """The kernel lets go of the GIL, so threads use every core, and they die with the process."""

    def __init__(self, count: int, *, queued: int = 0, polite: bool = False) -> None:
        self._width = count + queued
        self._pool = ThreadPoolExecutor(count, "war-chunk", _give_way if polite else None)

    def width_for(self, setup: Setup) -> int:
        # The readable engine holds the GIL, so more threads would only slow each other.
        return self._width if self.is_fast_for(setup) else 1

    def submit(self, chunk: Chunk) -> Future[Played]:
        return self._pool.submit(KERNEL.play, chunk)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


def _give_way() -> None:
    """Let any other work have this thread's core. Only Linux has priorities for each thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)
