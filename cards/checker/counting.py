"""The ways in which other programs count battles, wars and double wars."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

# In each of these, the first way is the one that this program counts in.
WAYS = {
    "battles": ("battles", "flips"),
    "wars": ("wars", "ties", "tied-battles"),
    "double_wars": ("two-or-more", "each-repeat", "exactly-two"),
}
FIGURES = tuple(WAYS)


class Counting(NamedTuple):
    battles: str = "battles"
    wars: str = "wars"
    double_wars: str = "two-or-more"


COUNTINGS = [Counting(*ways) for ways in product(*WAYS.values())]


@dataclass
class Counts:
    """All that it takes to count one game in every way."""

    battles: int = 0
    # Battles of each depth from 1. A tie after which no card can be laid is in the second only.
    by_wars: Counter[int] = field(default_factory=Counter)
    by_ties: Counter[int] = field(default_factory=Counter)

    def copy(self) -> "Counts":
        return Counts(self.battles, self.by_wars.copy(), self.by_ties.copy())

    def counted(self, way: Counting) -> dict[str, int]:
        depths = self.by_wars if way.wars == "wars" else self.by_ties
        double_wars = {
            "two-or-more": depths.total() - depths[1],
            "each-repeat": _added_up(depths) - depths.total(),
            "exactly-two": depths[2],
        }
        flips = self.battles + _added_up(self.by_wars)
        return {
            "battles": flips if way.battles == "flips" else self.battles,
            "wars": depths.total() if way.wars == "tied-battles" else _added_up(depths),
            "double_wars": double_wars[way.double_wars],
        }


def _added_up(depths: Counter[int]) -> int:
    return sum(depth * battles for depth, battles in depths.items())
