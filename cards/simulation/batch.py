"""A range of games being played: cut into chunks, sent out, and tallied again in order."""

import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future

from cards.engine import Setup
from cards.engine.rules import pickup_is_fixed
from cards.engine.setup import leaves_nothing_to_chance

from .chunk import Chunk, Played
from .tally import Tally
from .workers import Workers

# Chunks are sized by battles, as some rules cost 20 times more for each game than others.
# Either size takes a fraction of a second, which is how soon a stop or another run gets in.
FAST_CHUNK_BATTLES = 60_000_000
SLOW_CHUNK_BATTLES = 20_000
PROOF_COST = 4  # Looking for loops makes a battle up to this many times dearer.
FAST_FIRST_GAMES = 64
GROWTH = 32  # A chunk is at most this many times the sample that its size was judged from.
MAX_ROWS = 20_000
TYPICAL_BATTLES = 300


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
    ) -> None:
        self.setup = setup
        self.tally = tally or Tally()
        self.in_flight: deque[Future[Played]] = deque()
        self._next, self._last = first + self.tally.games, last
        self._keep_rows = keep_rows

    @property
    def unsent(self) -> int:
        return self._last - self._next + 1

    @property
    def finished(self) -> bool:
        return not self.unsent and not self.in_flight

    @property
    def battles_per_game(self) -> float:
        return self.tally.work / self.tally.games if self.tally.games else TYPICAL_BATTLES

    @property
    def battles_unsent(self) -> float:
        return self.unsent * self.battles_per_game

    def send(self, workers: Workers) -> None:
        count = min(self._chunk_size(workers.fast), self.unsent)
        self.in_flight.append(workers.submit(Chunk(self.setup, self._next, count, self._keep_rows)))
        self._next += count

    def receive(self) -> Played:
        """Wait for the oldest chunk in flight, and tally it."""
        played = self.in_flight[0].result()
        self.in_flight.popleft()
        self.tally.merge(played.tally)
        return played

    def play(self, workers: Workers, stop: threading.Event | None = None) -> Iterator[Played]:
        """Play to the end or until told to stop, yielding each chunk once it is tallied."""
        stop = stop or threading.Event()
        try:
            while not self.finished and not stop.is_set():
                while self.unsent and len(self.in_flight) < workers.width:
                    self.send(workers)
                workers.wait_for(self.in_flight[0], stop)
                if self.in_flight[0].done():
                    yield self.receive()
        finally:
            self.cancel()

    def cancel(self) -> None:
        for future in self.in_flight:
            future.cancel()

    def _chunk_size(self, fast: bool) -> int:
        battles = FAST_CHUNK_BATTLES if fast else SLOW_CHUNK_BATTLES
        battles //= PROOF_COST if pickup_is_fixed(self.setup.rules) else 1
        judged = max(GROWTH * self.tally.games, FAST_FIRST_GAMES if fast else 1)
        size = max(1, min(judged, int(battles / self.battles_per_game)))
        return min(size, MAX_ROWS) if self._keep_rows else size
