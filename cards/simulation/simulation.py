"""Many games, and what they add up to."""

import threading
import warnings
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any, Self

from cards.engine import Setup, WarError
from cards.engine.describing import rules_in_brief
from cards.engine.errors import as_whole, require_type
from cards.engine.rules import can_loop
from cards.limits import MAX_GAMES, MAX_THREADS

from .execution.batch import Batch, games_to_play
from .execution.chunk import Chunk, Played, play_on_engine
from .execution.cluster import Cluster
from .execution.engines import KERNEL, SLOWER
from .execution.workers import Threads, Workers, core_count
from .reporting.exports import GAME_COLUMNS, game_columns, summary
from .reporting.report import text_report
from .results import Results
from .tally import UNFINISHED, Tally

# Costs are counted in flips on the readable engine, so that they hold on a machine of any speed.
LOADING_COST = 290_000  # Of importing numba and reading a compiled kernel from the disk.
DEAL_COST = 30  # Of dealing a game and adding it to the tally.
LOOPING_FLIP_COST = 2  # Of a flip, together with its share of the search for a loop.
BAD_LUCK = 3_000  # Left out of the estimate, so that one long game does not decide it.
LONGEST_GAME = 100_000  # Battles. A longer game alone costs about as much as loading.

MOST_ROWS = 10_000_000  # They take over a gigabyte of memory.


class Simulation:
    """Games 1 to `n` of a setup. The result is the same for any threads or cluster."""

    def __init__(
        self,
        n: float,
        setup: Setup | None = None,
        *,
        threads: int | None = None,
        cluster: str | None = None,
    ) -> None:
        n = as_whole(n, 1, MAX_GAMES, "The number of games")
        threads = core_count() if threads is None else threads
        self._threads = as_whole(threads, 1, MAX_THREADS, "The number of threads")
        self.setup = Setup() if setup is None else setup
        require_type(self.setup, Setup, "Simulation(100, Setup(rules=Rules(), seed=7))")
        if self.setup.swapped:
            raise WarError("Only a single game can be swapped; give the hands the other way round.")
        self.n = games_to_play(self.setup, n)
        self.tally = Tally()
        self._cluster = cluster

    def __repr__(self) -> str:
        rules, played = rules_in_brief(self.setup.rules), self.tally.games
        return f"<Simulation of seed {self.setup.seed}, {rules}: {played:,} of {self.n:,} played>"

    def simulate(self) -> Self:
        """Play whichever of the games are not played yet."""
        for _ in self.chunks(threading.Event()):
            pass
        return self

    def calculate(self) -> dict[str, Any]:
        """The statistics, as `simulate --format json` gives them. Plays the games if need be."""
        return summary(Results(self.setup, self.simulate().tally))

    def report(self) -> None:
        """Print the statistics. Plays the games if need be."""
        print(text_report(Results(self.setup, self.simulate().tally)), end="")

    def games(self) -> dict[str, list[Any]]:
        """Every game, in the columns of `--per-game --extra-columns`."""
        if self.n > MOST_ROWS:
            raise WarError(f"games() holds {MOST_ROWS:,} games at most: use simulate --per-game.")
        self.tally = Tally()  # Single games are not kept, so any played so far are played again.
        columns: dict[str, list[Any]] = {name: [] for name in GAME_COLUMNS}
        for played in self.chunks(threading.Event(), keep_rows=True):
            for name, values in game_columns(played).items():
                columns[name] += values
        return columns

    def chunks(
        self, stop: threading.Event, *, keep_rows: bool = False
    ) -> Generator[Played, None, None]:
        """Play until the end or until told to stop, yielding each chunk once it is tallied."""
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


def opening_games(setup: Setup, first: int, last: int, keep_rows: bool) -> Iterator[Played]:
    """Play on the readable engine, until the rest of the games are worth loading the kernel for.

    The wait to compile the kernel is not weighed. It comes only once, and if runs of a few thousand
    games avoided it, they would stay slow for ever.
    """
    flip_cost = LOOPING_FLIP_COST if can_loop(setup.rules) else 1
    spent = 0
    for games, number in enumerate(range(first, last + 1), 1):
        played = play_on_engine(Chunk(setup, number, 1, keep_rows, battle_limit=LONGEST_GAME))
        if played.tally.results.counts[UNFINISHED]:
            return  # The kernel plays this game again, to its end.
        yield played
        spent += played.flips * flip_cost
        cost_of_a_game = DEAL_COST + max(0, spent - BAD_LUCK) / games
        if (last - number) * cost_of_a_game > LOADING_COST:
            return


def _load_kernel(setup: Setup, stop: threading.Event) -> None:
    if KERNEL.failure:
        return
    KERNEL.load_unless(stop, setup)
    if KERNEL.failure:
        warnings.warn(f"{SLOWER} ({KERNEL.failure}).", RuntimeWarning, stacklevel=2)
