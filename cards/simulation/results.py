"""A run's statistics, from which every report, page and export is made."""

import math
from collections import Counter

from cards.engine import Setup
from cards.engine.rules import can_loop
from cards.engine.setup import leaves_nothing_to_chance

from .statistics import Bar, Distribution, Estimate, Record, distribution, share
from .tally import ENDLESS, UNFINISHED, WINS, ByHand, Histogram, Tally

PERCENTILES = (5, 25, 75, 95, 99)
COMMONEST_LOOPS = 10


class Results:
    """The distributions cover wins and draws only, and are None where no game ended."""

    def __init__(self, setup: Setup, tally: Tally) -> None:
        self.setup = setup
        self.tally = tally
        self.games = tally.games
        self.wins = WINS[: setup.rules.players]  # The results that are some player's win.
        self.deterministic = leaves_nothing_to_chance(setup)
        self.battles = distribution(tally.battles)
        self.flips = distribution(tally.flips) if tally.flips else None
        self.loops = distribution(tally.loops) if tally.loops else None  # Of endless games.
        self.wars = distribution(tally.wars)
        self.double_wars = distribution(tally.double_wars)
        self.deepest_war = distribution(tally.deepest_war)

    @property
    def all_ended(self) -> bool:
        """Only then is the average length one of all the games."""
        return self.battles is not None and self.battles.games == self.games

    def median_of_all(self) -> int | None:
        """Games that never ended count as the longest. None if they are over half."""
        half = math.ceil(self.games / 2)
        return self.battles.nth(half) if self.battles and self.battles.games >= half else None

    def commonest_loops(self) -> list[Bar]:
        """The commonest length first, and of equally common ones the shortest."""
        if not self.loops or not self.tally.loops:
            return []
        games = self.tally.loops.counts
        lengths = sorted(games, key=lambda length: (-games[length], length))
        return [self.loops.bar(length, length) for length in lengths[:COMMONEST_LOOPS]]

    def count(self, result: int) -> int:
        return self.tally.results.counts[result]

    def is_possible(self, result: int) -> bool:
        if result in WINS:
            return result in self.wins
        if result == ENDLESS:
            return can_loop(self.setup.rules)
        return result != UNFINISHED or not self.setup.rules.max_battles

    def share(self, result: int) -> Estimate:
        if not self.is_possible(result):
            return Estimate(0, (0, 0))  # It cannot happen, so there is no doubt.
        estimate = share(self.count(result), self.games)
        if self.deterministic:
            return Estimate(estimate.value, (estimate.value, estimate.value))
        return Estimate(estimate.value, None) if self.games == 1 else estimate

    def first_game(self, result: int) -> int | None:
        return self.tally.results.first_game.get(result)

    def records(self) -> dict[str, Record | None]:
        return {
            "most_battles": self.battles.most if self.battles else None,
            "fewest_battles": self.battles.fewest if self.battles else None,
            "most_wars": self.wars.most if self.wars else None,
            "fewest_wars": self.wars.fewest if self.wars else None,
            "deepest_war": self.deepest_war.most if self.deepest_war else None,
        }

    def by_aces(self) -> dict[int, Counter[int]]:
        """For each number of aces dealt to player 1, how many games had each result."""
        return _grouped(self.tally.by_aces)

    def by_strength(self) -> dict[int, Counter[int]] | None:
        return None if self.tally.by_strength is None else _grouped(self.tally.by_strength)

    def strengths(self) -> Distribution | None:
        """Of player 1's hands. The tally does not say which game had which."""
        histogram = Histogram()
        for (strength, _), games in (self.tally.by_strength or {}).items():
            histogram.add(strength, game=0, count=games)
        return distribution(histogram)

    def with_strength(self, low: int, high: int) -> Counter[int]:
        """How many games had each result, where player 1's hand was from `low` to `high`."""
        groups = (self.by_strength() or {}).items()
        return sum((games for strength, games in groups if low <= strength <= high), Counter())


def _grouped(games: ByHand) -> dict[int, Counter[int]]:
    table: dict[int, Counter[int]] = {}
    for (measure, result), count in sorted(games.items()):
        table.setdefault(measure, Counter())[result] = count
    return table
