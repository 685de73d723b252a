"""Chunks played on other machines, through Dask distributed.

What travels is source text and bytes. So the scheduler needs no copy of War, and a worker with
the wrong copy, or none, can still say so. A function would travel as bytecode, which crashes
any other version of Python.
"""

import inspect
import logging
import pickle
import platform
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from cards.engine import Setup, WarError
from cards.engine.errors import quoted

from .chunk import Chunk, Played
from .engines import KERNEL
from .families import family_of
from .workers import Workers

# Raise this with any change to what a chunk is, or to what playing one gives.
ENGINE_VERSION = 3

CONNECT_SECONDS = 5
ANSWER_SECONDS = 15
NO_WORKERS_SECONDS = 30
COUNT_EVERY_SECONDS = 2

PYTHON = ".".join(platform.python_version_tuple()[:2])

Reply = tuple[str, int | None, bytes]  # The worker's Python and engine, and what it played.


class ClusterError(WarError):
    """The cluster cannot be used. The message may name a private address."""


def play_on_worker(chunk: bytes) -> bytes:
    games = pickle.loads(chunk)
    KERNEL.load([family_of(games.setup.rules)])
    return pickle.dumps((KERNEL.play(games), KERNEL.failure))


def _answer(our_python: str, our_version: int, chunk: bytes) -> tuple[str, int | None, bytes]:
    """Runs on a worker from its source alone, so it may use no name from this module."""
    import platform

    python = ".".join(platform.python_version_tuple()[:2])
    if python != our_python:
        return python, None, b""
    try:
        from cards.simulation.execution import cluster
    except ImportError:
        return python, None, b""
    can_play = chunk and our_version == cluster.ENGINE_VERSION
    return python, cluster.ENGINE_VERSION, cluster.play_on_worker(chunk) if can_play else b""


_ANSWER_SOURCE = inspect.getsource(_answer)


def _remote_call(chunk: bytes = b"") -> Callable[[], Reply]:
    """A call of `_answer`. Each chunk takes our versions along, as workers may join at any time."""
    names = {"source": _ANSWER_SOURCE, "arguments": (PYTHON, ENGINE_VERSION, chunk)}
    return partial(eval, "exec(source, globals()) or _answer(*arguments)", names)


def _require_our_versions(python: str, version: int | None, worker: str) -> None:
    if python != PYTHON:
        raise ClusterError(
            f"{worker} has Python {python} and this machine has Python {PYTHON}: "
            "Dask needs the same on both."
        )
    if version != ENGINE_VERSION:
        has = f"engine version {version}" if version else "no copy of War, or an old one,"
        raise ClusterError(
            f"{worker} has {has} and this machine has engine version {ENGINE_VERSION}: "
            "install the same release of War on both."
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

    @property
    def width(self) -> int:
        self.check()
        return max(2, 2 * self._threads)  # Twice over, so that none idles while a result travels.

    @property
    def fast(self) -> bool:
        return self._fast

    def is_fast_for(self, setup: Setup) -> bool:
        return self._fast

    def submit(self, chunk: Chunk) -> Future[Played]:
        with self._connected():
            sent = self._executor.submit(_remote_call(pickle.dumps(chunk)))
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
        if error := sent.exception():
            cause = quoted(f"{type(error).__name__}: {error}", 200)
            raise ClusterError(f"A worker at {self._name} failed with {cause}.") from error
        python, version, packed = sent.result()
        _require_our_versions(python, version, f"A worker at {self._name}")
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
        replies = {}
        # A worker that is slow to answer is still checked with each chunk.
        with self._connected(), suppress(TimeoutError):
            replies = self._client.run(
                _remote_call(), on_error="ignore", callback_timeout=ANSWER_SECONDS
            )
        for worker, (python, version, _) in replies.items():
            _require_our_versions(python, version, f"The worker at {worker}")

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
