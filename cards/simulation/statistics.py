"""Statistics from exact counts. Sums stay whole numbers until the last division."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import accumulate

from .tally import Histogram

Z95 = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval. With a single game there is no interval."""

    value: float
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class Record:
    value: int
    game: int


@dataclass(frozen=True)
class Bar:
    low: int
    high: int  # Included.
    count: int
    game: int | None  # The lowest-numbered game in the bar.
    gathers: bool = False  # It holds all that lies beyond the equal bars.


class Distribution:
    """One count, such as battles, over at least one game."""

    def __init__(self, histogram: Histogram) -> None:
        self._values = sorted(histogram.counts)
        counts = [histogram.counts[value] for value in self._values]
        self._first_games = [histogram.first_game[value] for value in self._values]
        self._below = [0, *accumulate(counts)]
        self.games = self._below[-1]
        weighted = list(map(int.__mul__, self._values, counts))
        self._sum = sum(weighted)
        self._sum_of_squares = sum(map(int.__mul__, self._values, weighted))

    @property
    def mean(self) -> float:
        return self._sum / self.games

    @property
    def sd(self) -> float | None:
        """The sample's standard deviation."""
        n = self.games
        if n < 2:
            return None
        return math.sqrt((n * self._sum_of_squares - self._sum**2) / (n * (n - 1)))

    @property
    def average(self) -> Estimate:
        if not self.sd:  # Games that are all alike give no measure of how others might differ.
            return Estimate(self.mean, None)
        return Estimate(self.mean, (max(0.0, self.mean - self.margin), self.mean + self.margin))

    @property
    def margin(self) -> float:
        """Half of the average's 95% interval."""
        return t95(self.games - 1) * self.sd / math.sqrt(self.games) if self.sd else 0.0

    @property
    def fewest(self) -> Record:
        return Record(self._values[0], self._first_games[0])

    @property
    def most(self) -> Record:
        return Record(self._values[-1], self._first_games[-1])

    @property
    def median(self) -> int:
        return self.percentile(50)

    def percentile(self, percent: int) -> int:
        """The smallest value that at least this share of the games do not exceed."""
        return self.nth(max(1, -(-percent * self.games // 100)))

    def nth(self, place: int) -> int:
        """The value of the game at this place, counting from 1 and from the smallest."""
        return self._values[bisect_left(self._below, place) - 1]

    def bar(self, low: int, high: int) -> Bar:
        start, stop = bisect_left(self._values, low), bisect_left(self._values, high + 1)
        count = self._below[stop] - self._below[start]
        return Bar(low, high, count, min(self._first_games[start:stop], default=None))

    def bars(self, top: int, most: int, end: int = 0) -> list[Bar]:
        """Equal bars from 0 to `top`, then one from there to `end` or to the greatest value."""
        width = bar_width(top, most)
        bars = [self.bar(low, low + width - 1) for low in range(0, top + 1, width)]
        if (end := max(end, self.most.value)) > bars[-1].high:
            bars.append(replace(self.bar(bars[-1].high + 1, end), gathers=True))
        return bars


def distribution(histogram: Histogram) -> Distribution | None:
    return Distribution(histogram) if histogram.counts else None


def bar_width(top: int, most: int) -> int:
    """A round width that reaches `top` within `most` bars.

    Most games last an even number of battles, so a width of 5 or 25 would show false teeth.
    """
    widths: list[int] = [step * 10**power for power in range(9) for step in (1, 2, 4, 5)]
    return next(width for width in widths if width != 5 and top < width * most)


def t95(freedom: float) -> float:
    """Student's two-sided 95% point, by the series in Abramowitz and Stegun, 26.7.5."""
    if freedom < 4:  # The series is poor here.
        return (12.7062, 4.3027, 3.1824)[max(1, int(freedom)) - 1]
    z = Z95
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def share(count: int, games: int) -> Estimate:
    """With Wilson's interval, which stays honest for shares near none or all."""
    part, pull = count / games, Z95**2 / games
    centre = (part + pull / 2) / (1 + pull)
    margin = Z95 * math.sqrt(part * (1 - part) / games + pull / (4 * games)) / (1 + pull)
    low = centre - margin if count else 0.0
    high = centre + margin if count < games else 1.0
    return Estimate(part, (low, high))


def mean_difference(before: Distribution, after: Distribution) -> Estimate:
    """How much the average rose, with Welch's interval."""
    change = after.mean - before.mean
    if before.sd is None or after.sd is None:
        return Estimate(change, None)
    a, b = before.sd**2 / before.games, after.sd**2 / after.games
    if a + b == 0:
        return Estimate(change, (change, change))
    freedom = (a + b) ** 2 / (a**2 / (before.games - 1) + b**2 / (after.games - 1))
    margin = t95(freedom) * math.sqrt(a + b)
    return Estimate(change, (change - margin, change + margin))


def share_difference(before: Estimate, after: Estimate) -> Estimate:
    """How much a share rose, with Newcombe's interval, which is made from the two Wilson's."""
    change = after.value - before.value
    if not before.interval or not after.interval:
        return Estimate(change, None)
    down = math.hypot(after.value - after.interval[0], before.interval[1] - before.value)
    up = math.hypot(after.interval[1] - after.value, before.value - before.interval[0])
    return Estimate(change, (change - down, change + up))


def is_clear(change: Estimate) -> bool:
    """Whether a difference's interval leaves out zero."""
    return change.interval is not None and (change.interval[0] > 0 or change.interval[1] < 0)
