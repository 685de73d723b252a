"""How far an average can be trusted, shown on a run's own games."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .results import Results
from .statistics import Z95, Distribution, Estimate, distribution
from .tally import ENDLESS, UNFINISHED, GameRow, Histogram

SAMPLES = 30
SMALLEST_SAMPLE = 2  # One game has no interval.

Values = Sequence[int | None]  # A count for each game from the first. None where it did not end.


class Sampled(NamedTuple):
    """The count whose average is followed, over the whole run."""

    noun: str
    counts: Distribution

    def band(self, games: int) -> tuple[float, float]:
        """Where the average of so many games falls about 19 times in 20."""
        margin = Z95 * (self.counts.sd or 0) / math.sqrt(games)
        return max(0, self.counts.mean - margin), self.counts.mean + margin


def sampled_count(results: Results) -> Sampled | None:
    """Battles; or wars, where nearly every game has the same length, as in a sprint."""
    battles, wars = results.battles, results.wars
    if not battles or not wars:
        return None
    if wars.sd and battles.percentile(25) == battles.percentile(75):
        return Sampled("war", wars)
    return Sampled("battle", battles) if battles.sd else None


def count_in(row: GameRow, noun: str) -> int | None:
    if row.result in (ENDLESS, UNFINISHED):
        return None
    return row.battles if noun == "battle" else row.wars


def running_averages(values: Values) -> Iterator[float]:
    """After each game that ended."""
    total = 0
    for games, value in enumerate((value for value in values if value is not None), 1):
        total += value
        yield total / games


class Sample(NamedTuple):
    first: int
    last: int
    average: Estimate | None  # None if none of its games ended.

    @property
    def interval(self) -> tuple[float, float] | None:
        return self.average.interval if self.average else None

    def misses(self, mean: float) -> bool:
        return self.interval is not None and not self.interval[0] <= mean <= self.interval[1]


def samples(values: Values, size: int) -> list[Sample]:
    """Games 1 to `size`, then the next so many, and so on, as a spreadsheet would find them."""
    found = []
    for start in range(0, min(SAMPLES, len(values) // size) * size, size):
        histogram = Histogram()
        for game, value in enumerate(values[start : start + size], start + 1):
            if value is not None:
                histogram.add(value, game)
        counts = distribution(histogram)
        found.append(Sample(start + 1, start + size, counts.average if counts else None))
    return found
