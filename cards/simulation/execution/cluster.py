"""Chunks played on other machines, through Dask distributed.

A task names its function in text, and carries its chunk as bytes. So the scheduler, which unpickles
every task, needs no copy of War, and a worker with the wrong copy never opens a chunk.
"""

import logging
import operator
import pickle
import platform
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from pkgutil import resolve_name
from typing import Any

from cards import __version__
from cards.engine import Setup, WarError
from cards.engine.errors import quoted

from .chunk import Chunk, Played
from .engines import KERNEL
from .families import family_of
from .workers import Workers

CONNECT_SECONDS = 5
ANSWER_SECONDS = 15
NO_WORKERS_SECONDS = 30
COUNT_EVERY_SECONDS = 2

RELEASE = "War {} on Python {}.{}".format(__version__, *platform.python_version_tuple())

Reply = tuple[str, bytes]  # The worker's release, and what it played.


class ClusterError(WarError):
    """The cluster cannot be used. The message may name a private address."""


def reply_from_worker(release: str, packed_chunk: bytes) -> Reply:
    """Runs on a worker. Each chunk brings the release along, as workers may join at any time."""
    if release != RELEASE:
        return RELEASE, b""
    chunk = pickle.loads(packed_chunk)
    KERNEL.load([family_of(chunk.setup.rules)])
    return RELEASE, pickle.dumps((KERNEL.play(chunk), KERNEL.failure))


def _wrong_release(worker: str, release: object) -> ClusterError:
    """`release` is the worker's own, or the error that it met in looking for ours."""
    has = release if isinstance(release, str) else "no copy of War, or an old one"
    return ClusterError(
        f"{worker} has {has}, and this machine has {RELEASE}: install the same on both."
    )


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise ClusterError('A cluster needs the extra: run pip install ".[cluster]".') from None
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # We say what went wrong.

    class ImpatientClient(Client):  # type: ignore[misc]
        def start(self, **options: object) -> None:
            # Dask's own time limit does not cover a port that accepts and then says nothing.
            try:
                super().start(callback_timeout=CONNECT_SECONDS, **options)
            except Exception:
                self.close(timeout=CONNECT_SECONDS)
                raise

        def __del__(self) -> None:
            """We close it ourselves. Dask's second try, as Python exits, would stall."""

    try:
        return ImpatientClient(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # Each kind of bad address fails in a way of its own.
        raise ClusterError(f"No Dask scheduler answers at {quoted(address, 80)}.") from error


class Cluster(Workers):
    def __init__(self, address: str) -> None:
        self._name = quoted(address, 80)
        self._client = _connect(address)
        self._executor = self._client.get_executor(pure=False)
        self._threads = 0
        self._fast = True
        self._counted = self._last_worker_seen = time.monotonic()
        try:
            self._greet_workers()
        except BaseException:
            self.close()
            raise

    def width_for(self, setup: Setup) -> int:
        self.check()
        return max(2, 2 * self._threads)  # Twice over, so that none idles while a result travels.

    def is_fast_for(self, setup: Setup) -> bool:
        return self._fast

    def submit(self, chunk: Chunk) -> Future[Played]:
        from dask.task_spec import Task

        function = Task(None, resolve_name, f"{__name__}:reply_from_worker")
        with self._connected():
            sent = self._executor.submit(operator.call, function, RELEASE, pickle.dumps(chunk))
        future: Future[Played] = Future()
        # A chunk is over in a moment, and calling it back would wait on the scheduler.
        future.set_running_or_notify_cancel()
        sent.add_done_callback(partial(self._deliver, future))
        return future

    def check(self) -> None:
        if self._client.status != "running":
            raise self._lost()
        if time.monotonic() - self._counted < COUNT_EVERY_SECONDS:
            return
        self._count_threads()
        if self._counted - self._last_worker_seen > NO_WORKERS_SECONDS:
            raise ClusterError(f"The cluster at {self._name} has no workers left.")

    def close(self) -> None:
        with suppress(Exception):  # A scheduler that is gone cannot be told goodbye.
            self._client.close(timeout=CONNECT_SECONDS)

    def _deliver(self, future: Future[Played], sent: Future[Reply]) -> None:
        try:
            future.set_result(self._unpack(sent))
        except Exception as error:
            future.set_exception(error)

    def _unpack(self, sent: Future[Reply]) -> Played:
        if sent.cancelled():
            raise self._lost()
        worker, error = f"A worker at {self._name}", sent.exception()
        if isinstance(error, ImportError | AttributeError):
            raise _wrong_release(worker, error) from error
        if error:
            cause = quoted(f"{type(error).__name__}: {error}", 200)
            raise ClusterError(f"{worker} failed with {cause}.") from error
        release, packed = sent.result()
        if release != RELEASE:
            raise _wrong_release(worker, release)
        played: Played
        played, failure = pickle.loads(packed)
        if failure and self._fast:
            self._fast = False  # A chunk sized for the kernel would take that worker minutes.
            slower = f"A worker could not load the fast simulator, and is far slower ({failure})."
            warnings.warn(slower, RuntimeWarning, stacklevel=1)
        return played

    def _greet_workers(self) -> None:
        deadline = time.monotonic() + CONNECT_SECONDS
        while not self._count_threads():
            if time.monotonic() > deadline:
                raise ClusterError(f"The cluster at {self._name} has no workers.")
            time.sleep(0.1)
        releases = {}
        # A worker that is slow to answer is still checked with each chunk.
        with self._connected(), suppress(TimeoutError):
            name = f"{__name__}:RELEASE"
            releases = self._client.run(
                resolve_name, name, on_error="return", callback_timeout=ANSWER_SECONDS
            )
        for address, release in releases.items():
            if release != RELEASE and not isinstance(release, OSError):  # One that has just died.
                raise _wrong_release(f"The worker at {address}", release)

    def _count_threads(self) -> int:
        # With a time limit, since a machine that loses power closes no connection.
        with self._connected():
            self._threads = sum(self._client.nthreads(callback_timeout=ANSWER_SECONDS).values())
        self._counted = time.monotonic()
        if self._threads:
            self._last_worker_seen = self._counted
        return self._threads

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # A client in the midst of closing fails in many ways.
            raise self._lost() from error

    def _lost(self) -> ClusterError:
        return ClusterError(f"The connection to the cluster at {self._name} was lost.")
