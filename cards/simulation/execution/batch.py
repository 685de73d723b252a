"""A range of games being played: cut into chunks, sent out, and tallied again in order."""

import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future

from cards.engine import Setup
from cards.engine.rules import can_loop
from cards.engine.setup import leaves_nothing_to_chance

from ..tally import Tally
from .chunk import Chunk, Played
from .engines import KERNEL
from .workers import HERE, Workers

# Chunks are sized by work, as some games cost 20,000 times more than others. A flip is one unit.
# Either size takes a fraction of a second, which is how soon a stop or another run gets in.
FAST_CHUNK_WORK = 60_000_000
SLOW_CHUNK_WORK = 20_000
PROOF_WORK = 4  # Looking for loops makes a flip up to this many times dearer.
TYPICAL_WORK = 290  # Of a classic game.
GROWTH = 8  # A chunk is at most this many times the sample that its size was judged from.
MAX_ROWS = 20_000


def games_to_play(setup: Setup, asked: int) -> int:
    return 1 if leaves_nothing_to_chance(setup) else asked


class Batch:
    """Games `first` to `last`. The tally always covers an unbroken range from the start."""

    def __init__(
        self,
        setup: Setup,
        last: int,
        *,
        first: int = 1,
        tally: Tally | None = None,
        keep_rows: bool = False,
        work_per_game: float = TYPICAL_WORK,
    ) -> None:
        self.setup = setup
        self.tally = tally or Tally()
        self.in_flight: deque[Future[Played]] = deque()
        self.work = 0  # Of the games that this batch itself has had played.
        self.work_per_game = work_per_game  # A guess, until the first chunk is back.
        self.in_stride = False  # Whether the chunks have reached their full size and speed.
        self._measured = 0
        self._next, self._last = first + self.tally.games, last
        self._keep_rows = keep_rows

    @property
    def unsent(self) -> int:
        return self._last - self._next + 1

    @property
    def finished(self) -> bool:
        return not self.unsent and not self.in_flight

    @property
    def work_unsent(self) -> float:
        return self.unsent * self.work_per_game

    def send(self, workers: Workers) -> None:
        fast = workers.is_fast_for(self.setup)
        full = self._full_chunk(fast)
        judged = max(1, GROWTH * self._measured)
        count = min(full, judged, self.unsent)
        self.in_flight.append(workers.submit(Chunk(self.setup, self._next, count, self._keep_rows)))
        self.in_stride = full <= judged and (fast or not KERNEL.loading)
        self._next += count

    def receive(self) -> Played:
        """Wait for the oldest chunk in flight, and tally it."""
        played = self.in_flight[0].result()
        self.in_flight.popleft()
        self.tally.merge(played.tally)
        self._measured += played.tally.games
        self.work += played.flips * (PROOF_WORK if can_loop(self.setup.rules) else 1)
        self.work_per_game = self.work / self._measured
        return played

    def play(self, workers: Workers, stop: threading.Event | None = None) -> Iterator[Played]:
        """Play to the end or until told to stop, yielding each chunk once it is tallied."""
        stop = stop or threading.Event()
        try:
            while not self.finished and not stop.is_set():
                while self.unsent and len(self.in_flight) < workers.width_for(self.setup):
                    self.send(workers)
                workers.wait_for(self.in_flight[0], stop)
                if self.in_flight[0].done():
                    yield self.receive()
        finally:
            self.cancel()

    def play_briefly(self) -> None:
        """Play in this thread, to the end or for about one full chunk: a fraction of a second."""
        most = FAST_CHUNK_WORK if HERE.is_fast_for(self.setup) else SLOW_CHUNK_WORK
        for _ in self.play(HERE):
            if self.work > most:
                return

    def cancel(self) -> None:
        for future in self.in_flight:
            future.cancel()

    def _full_chunk(self, fast: bool) -> int:
        size = max(1, int((FAST_CHUNK_WORK if fast else SLOW_CHUNK_WORK) / self.work_per_game))
        return min(size, MAX_ROWS) if self._keep_rows else size
