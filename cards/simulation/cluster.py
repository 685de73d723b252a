"""Chunks played on other machines, through Dask distributed."""

import logging
import time
from concurrent.futures import Future

from cards.engine import WarError
from cards.engine.errors import quoted

from .chunk import Chunk, Played
from .engines import KERNEL
from .workers import Workers

# Raise this with any change to what a chunk is, or to what playing one gives.
ENGINE_VERSION = 1

CONNECT_SECONDS = 5
NO_WORKERS_SECONDS = 30
COUNT_EVERY_SECONDS = 2


def play_on_worker(chunk: Chunk, version: int) -> Played:
    """Runs on a worker. Each chunk checks the version, since workers may join at any time."""
    if version != ENGINE_VERSION:
        raise WarError(
            f"A worker has engine version {ENGINE_VERSION} and this machine has {version}: "
            "install the same release of War on both."
        )
    KERNEL.load()
    return KERNEL.play(chunk)


class Cluster(Workers):
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise WarError('A cluster needs the extra: run pip install ".[cluster]".') from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # We say what went wrong.
        self._name = quoted(address, 80)
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise WarError(f"No Dask scheduler answers at {self._name}.") from error
        self._executor = self._client.get_executor(pure=False)
        self._threads = 0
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
        return True

    def submit(self, chunk: Chunk) -> Future[Played]:
        future: Future[Played] = self._executor.submit(play_on_worker, chunk, ENGINE_VERSION)
        return future

    def wait_for(self, future: Future[Played]) -> None:
        super().wait_for(future)
        if future.cancelled():
            raise self._lost()

    def check(self) -> None:
        now = time.monotonic()
        if self._client.status != "running":
            raise self._lost()
        if now - self._counted < COUNT_EVERY_SECONDS:
            return
        self._count_threads()
        if now - self._last_worker_seen > NO_WORKERS_SECONDS and not self._threads:
            raise WarError(f"The cluster at {self._name} has no workers left.")

    def close(self) -> None:
        self._client.close(timeout=CONNECT_SECONDS)

    def _greet_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise WarError(f"The cluster at {self._name} has no workers.") from None
        self._count_threads()

        def engine_version() -> int | None:
            # Nested, so that it travels whole to a worker that could not import it.
            try:
                from cards.simulation import cluster
            except ImportError:
                return None
            return cluster.ENGINE_VERSION

        for worker, version in self._client.run(engine_version, on_error="ignore").items():
            if version != ENGINE_VERSION:
                has = f"engine version {version}" if version else "no copy of War"
                raise WarError(
                    f"The worker at {worker} has {has} and this machine has engine version "
                    f"{ENGINE_VERSION}: install the same release of War on both."
                )

    def _count_threads(self) -> None:
        try:
            self._threads = sum(self._client.nthreads().values())
        except OSError as error:
            raise self._lost() from error
        self._counted = time.monotonic()
        if self._threads:
            self._last_worker_seen = self._counted

    def _lost(self) -> WarError:
        return WarError(f"The connection to the cluster at {self._name} was lost.")
