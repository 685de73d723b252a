"""Many games, and what they add up to."""

import threading
import warnings
from collections.abc import Generator
from contextlib import closing
from typing import Any, Self

from cards.engine import Setup, WarError
from cards.engine.errors import require_whole
from cards.limits import MAX_GAMES, MAX_THREADS

from .execution.batch import Batch, games_to_play
from .execution.chunk import Played
from .execution.cluster import Cluster
from .execution.engines import KERNEL, SLOWER
from .execution.workers import Threads, Workers, core_count
from .opening import opening_games
from .reporting.exports import summary
from .reporting.report import text_report
from .results import Results
from .tally import Tally


class Simulation:
    """Games 1 to `n` of a setup. The result is the same for any threads or cluster."""

    def __init__(
        self,
        n: int,
        setup: Setup | None = None,
        *,
        threads: int | None = None,
        cluster: str | None = None,
    ) -> None:
        require_whole(n, 1, MAX_GAMES, "The number of games")
        self._threads = core_count() if threads is None else threads
        require_whole(self._threads, 1, MAX_THREADS, "The number of threads")
        self.setup = setup or Setup()
        if self.setup.swapped:
            raise WarError("Only a single game can be swapped; give the hands the other way round.")
        self.n = games_to_play(self.setup, n)
        self.tally = Tally()
        self._cluster = cluster

    def simulate(self) -> Self:
        """Play whichever of the games are not played yet."""
        for _ in self._chunks(threading.Event()):
            pass
        return self

    def calculate(self) -> dict[str, Any]:
        """The statistics, as `simulate --format json` gives them. Plays the games if need be."""
        return summary(Results(self.setup, self.simulate().tally))

    def report(self) -> None:
        """Print the statistics. Plays the games if need be."""
        print(text_report(Results(self.setup, self.simulate().tally)), end="")

    def _chunks(
        self, stop: threading.Event, *, keep_rows: bool = False
    ) -> Generator[Played, None, None]:
        if not self._cluster and not KERNEL.is_ready_for(self.setup):
            for played in opening_games(self.setup, self.tally.games + 1, self.n, keep_rows):
                self.tally.merge(played.tally)
                yield played
                if stop.is_set():
                    return
            if self.tally.games < self.n:
                _load_kernel(self.setup, stop)
        batch = Batch(self.setup, self.n, tally=self.tally, keep_rows=keep_rows)
        if not batch.finished:
            with closing(self._workers()) as workers:
                yield from batch.play(workers, stop)

    def _workers(self) -> Workers:
        if self._cluster:
            return Cluster(self._cluster)
        # A spare chunk for each thread keeps it busy while this one tallies. The site queues
        # none, so that a new run is never behind more than a chunk.
        return Threads(self._threads, queued=self._threads)


def _load_kernel(setup: Setup, stop: threading.Event) -> None:
    if KERNEL.failure:
        return
    KERNEL.load_unless(stop, setup)
    if KERNEL.failure:
        warnings.warn(f"{SLOWER} ({KERNEL.failure}).", RuntimeWarning, stacklevel=2)
