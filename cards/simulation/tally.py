"""Exact counts over a range of games. Tallies add up alike however the range was cut."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any, Self

from cards.engine import Game, Outcome
from cards.engine.card import ACE
from cards.engine.setup import require_version

VERSION = 1

# How a game came out, as a small number. Rows of single games use the same codes.
PLAYER_1, PLAYER_2, DRAW, ENDLESS, UNFINISHED = RESULTS = range(5)
_NO_WINNER = {Outcome.DRAW: DRAW, Outcome.ENDLESS: ENDLESS, Outcome.UNFINISHED: UNFINISHED}


def result_of(game: Game) -> int:
    assert game.outcome is not None, "only a game that is over has a result"
    return game.winner.number - 1 if game.winner else _NO_WINNER[game.outcome]


@dataclass
class Histogram:
    """How many games had each value, and the lowest-numbered game that had it."""

    counts: Counter[int] = field(default_factory=Counter)
    first_game: dict[int, int] = field(default_factory=dict)

    def add(self, value: int, game: int, count: int = 1) -> None:
        self.counts[value] += count
        self.first_game[value] = min(game, self.first_game.get(value, game))

    def merge(self, other: "Histogram") -> None:
        for value, count in other.counts.items():
            self.add(value, other.first_game[value], count)

    def save(self) -> list[list[int]]:
        """Three columns. The values go as the steps between them, which compress well."""
        values = sorted(self.counts)
        steps = [value - before for before, value in pairwise([0, *values])]
        return [steps, [self.counts[v] for v in values], [self.first_game[v] for v in values]]

    @classmethod
    def restore(cls, saved: list[list[int]]) -> Self:
        steps, counts, games = saved
        values = list(accumulate(steps))
        return cls(
            Counter(dict(zip(values, counts, strict=True))), dict(zip(values, games, strict=True))
        )


HISTOGRAMS = ("results", "battles", "wars", "double_wars", "deepest_war")


@dataclass
class Tally:
    # These three cover every game.
    results: Histogram = field(default_factory=Histogram)
    by_aces: Counter[tuple[int, int]] = field(default_factory=Counter)  # (player 1's aces, result)
    work: int = 0  # Battles played.
    # These cover wins and draws only.
    battles: Histogram = field(default_factory=Histogram)
    wars: Histogram = field(default_factory=Histogram)
    double_wars: Histogram = field(default_factory=Histogram)
    deepest_war: Histogram = field(default_factory=Histogram)
    war_depths: Counter[int] = field(default_factory=Counter)  # Battles of each depth, from 1.

    @property
    def games(self) -> int:
        return self.results.counts.total()

    def add(self, game: Game) -> None:
        """Count a game that is over."""
        number, result = game.setup.game, result_of(game)
        self.results.add(result, number)
        self.by_aces[sum(card.value == ACE for card in game.deal[0]), result] += 1
        self.work += game.battles
        if result in (ENDLESS, UNFINISHED):
            return
        self.battles.add(game.battles, number)
        self.wars.add(game.wars, number)
        self.double_wars.add(game.double_wars, number)
        self.deepest_war.add(max(game.war_depths, default=0), number)
        self.war_depths.update(game.war_depths)

    def merge(self, other: "Tally") -> None:
        for name in HISTOGRAMS:
            getattr(self, name).merge(getattr(other, name))
        self.by_aces.update(other.by_aces)
        self.war_depths.update(other.war_depths)
        self.work += other.work

    def save(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            **{name: getattr(self, name).save() for name in HISTOGRAMS},
            "by_aces": sorted([*key, count] for key, count in self.by_aces.items()),
            "war_depths": sorted([depth, count] for depth, count in self.war_depths.items()),
            "work": self.work,
        }

    @classmethod
    def restore(cls, saved: Mapping[str, Any]) -> Self:
        require_version(saved["version"], VERSION)
        return cls(
            **{name: Histogram.restore(saved[name]) for name in HISTOGRAMS},
            by_aces=Counter({(aces, result): count for aces, result, count in saved["by_aces"]}),
            war_depths=Counter(dict(saved["war_depths"])),
            work=saved["work"],
        )
