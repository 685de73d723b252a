"""Exact counts over a range of games. Tallies add up alike however the range was cut."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, Self

from cards.engine import Game, Outcome
from cards.engine.card import ACE
from cards.engine.rules import rank
from cards.engine.setup import require_version

VERSION = 1

# How a game came out, as a small number. These are stored, so later seats come last.
PLAYER_1, PLAYER_2, DRAW, ENDLESS, UNFINISHED, PLAYER_3, PLAYER_4 = RESULTS = range(7)
WINS = (PLAYER_1, PLAYER_2, PLAYER_3, PLAYER_4)  # By seat.
_NO_WINNER = {Outcome.DRAW: DRAW, Outcome.ENDLESS: ENDLESS, Outcome.UNFINISHED: UNFINISHED}


class GameRow(NamedTuple):
    """What a spreadsheet gets of one game."""

    result: int
    battles: int
    wars: int
    double_wars: int
    aces: int  # Dealt to player 1.
    strength: int  # The sum of the ranks dealt to player 1.


def row_of(game: Game) -> GameRow:
    assert game.outcome is not None, "only a game that is over has a result"
    result = WINS[game.winner.seat] if game.winner else _NO_WINNER[game.outcome]
    aces = sum(card.value == ACE for card in game.deal[0])
    strength = sum(rank(game.setup.rules, card) for card in game.deal[0])
    return GameRow(result, game.battles, game.wars, game.double_wars, aces, strength)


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

ByHand = Counter[tuple[int, int]]  # Games, by a measure of player 1's hand and by result.


@dataclass
class Tally:
    # These cover every game.
    results: Histogram = field(default_factory=Histogram)
    by_aces: ByHand = field(default_factory=Counter)
    by_strength: ByHand | None = field(default_factory=Counter)
    work: int = 0  # Battles played.
    loops: Histogram | None = field(default_factory=Histogram)  # Endless games, by a lap's battles.
    # These cover wins and draws only.
    battles: Histogram = field(default_factory=Histogram)
    flips: Histogram | None = field(default_factory=Histogram)
    wars: Histogram = field(default_factory=Histogram)
    double_wars: Histogram = field(default_factory=Histogram)
    deepest_war: Histogram = field(default_factory=Histogram)
    war_depths: Counter[int] = field(default_factory=Counter)  # Battles of each depth, from 1.

    @property
    def games(self) -> int:
        return self.results.counts.total()

    def add(self, game: Game) -> None:
        """Count a game that is over."""
        number, row = game.setup.game, row_of(game)
        assert self.flips and self.loops and self.by_strength is not None, "no old release began it"
        self.results.add(row.result, number)
        self.by_aces[row.aces, row.result] += 1
        self.by_strength[row.strength, row.result] += 1
        self.work += game.battles
        if row.result == ENDLESS and game.loop:
            self.loops.add(game.loop.length, number)
        if row.result in (ENDLESS, UNFINISHED):
            return
        self.battles.add(game.battles, number)
        self.flips.add(game.flips, number)
        self.wars.add(game.wars, number)
        self.double_wars.add(game.double_wars, number)
        self.deepest_war.add(max(game.war_depths, default=0), number)
        self.war_depths.update(game.war_depths)

    def merge(self, later: "Tally") -> None:
        for name in HISTOGRAMS:
            getattr(self, name).merge(getattr(later, name))
        self.by_aces.update(later.by_aces)
        self.war_depths.update(later.war_depths)
        self.work += later.work
        # Earlier releases did not gather these, and figures for only some games would mislead.
        if self.flips is not None and later.flips is not None:
            self.flips.merge(later.flips)
        if self.loops is not None and later.loops is not None:
            self.loops.merge(later.loops)
        if self.by_strength is not None:
            self.by_strength.update(later.by_strength)

    def save(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            **{name: getattr(self, name).save() for name in HISTOGRAMS},
            "flips": None if self.flips is None else self.flips.save(),
            "loops": None if self.loops is None else self.loops.save(),
            "by_aces": _save_by_hand(self.by_aces),
            "by_strength": None if self.by_strength is None else _save_by_hand(self.by_strength),
            "war_depths": sorted([depth, count] for depth, count in self.war_depths.items()),
            "work": self.work,
        }

    @classmethod
    def restore(cls, saved: Mapping[str, Any]) -> Self:
        require_version(saved["version"], VERSION)
        flips, loops, by_strength = map(saved.get, ("flips", "loops", "by_strength"))
        return cls(
            **{name: Histogram.restore(saved[name]) for name in HISTOGRAMS},
            flips=None if flips is None else Histogram.restore(flips),
            loops=None if loops is None else Histogram.restore(loops),
            by_aces=_restore_by_hand(saved["by_aces"]),
            by_strength=None if by_strength is None else _restore_by_hand(by_strength),
            war_depths=Counter(dict(saved["war_depths"])),
            work=saved["work"],
        )


def _save_by_hand(games: ByHand) -> list[list[int]]:
    return sorted([*key, count] for key, count in games.items())


def _restore_by_hand(saved: list[list[int]]) -> ByHand:
    return Counter({(measure, result): count for measure, result, count in saved})
