"""The ways in which other programs count battles, wars and double wars."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from cards.engine import Game, Rules, WarError
from cards.engine.battle import Battle
from cards.engine.errors import quoted
from cards.engine.rules import house_rules, strongest

# In each of these, the first way is the one that this program counts in.
WAYS = {
    "battles": ("battles", "flips"),
    "wars": ("wars", "ties", "tied-battles"),
    "double_wars": ("two-or-more", "each-repeat", "exactly-two"),
}
FIGURES = tuple(WAYS)
WAYS_IN_WORDS = {
    "battles": "a battle is counted once, with all its wars",
    "flips": "each war is counted as one more battle",
    "wars": "a war is counted each time that cards are laid for it",
    "ties": "every tie is counted as a war, even one that ends the game",
    "tied-battles": "a battle with ties is counted as just one war",
    "two-or-more": "a battle with two wars or more is one double war",
    "each-repeat": "each war after a battle's first is a double war",
    "exactly-two": "only a battle with exactly two wars is a double war",
}


class Counting(NamedTuple):
    battles: str = "battles"
    wars: str = "wars"
    double_wars: str = "two-or-more"


OUR_COUNTING = Counting()
COUNTINGS = [Counting(*ways) for ways in product(*WAYS.values())]


class Result(NamedTuple):
    winner: int  # 0 for a draw.
    battles: int
    wars: int
    double_wars: int

    def __str__(self) -> str:
        winner = f"player {self.winner}" if self.winner else "nobody (a draw)"
        return (
            f"Winner: {winner}. Battles: {self.battles:,}. Wars: {self.wars:,}. "
            f"Double wars: {self.double_wars:,}."
        )


def read_counting(text: str) -> Counting:
    """Ways in any order, such as "flips,ties". A figure that is not named is counted our way."""
    figure_of = {way: figure for figure, ways in WAYS.items() for way in ways}
    chosen: dict[str, str] = {}
    for way in text.lower().replace(",", " ").split():
        if way not in figure_of:
            raise WarError(f"{quoted(way)} is not a way of counting: use {', '.join(figure_of)}.")
        earlier = chosen.setdefault(figure_of[way], way)
        if earlier != way:
            raise WarError(f"{earlier} and {way} count the same thing: choose one of them.")
    return Counting(**chosen)


def spelled(rules: Rules, counting: Counting) -> dict[str, str]:
    """The rules and counting that are not ours, as on the command line."""
    ways = ",".join(way for way in counting if way not in OUR_COUNTING)
    return house_rules(rules) | ({"counting": ways} if ways else {})


@dataclass
class Counts:
    """All that it takes to count one game in every way."""

    battles: int = 0
    # Battles of each depth from 1. A tie after which no card can be laid is in the second only.
    by_wars: Counter[int] = field(default_factory=Counter)
    by_ties: Counter[int] = field(default_factory=Counter)

    def add(self, battle: Battle) -> None:
        self.battles += 1
        if wars := len(battle.table) - 1:
            self.by_wars[wars] += 1
        if ties := wars + battle.ran_short:
            self.by_ties[ties] += 1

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


def play_and_count(game: Game) -> Counts:
    counts = Counts()
    for flip in game:
        if flip.next_war is None:
            faces = {seat: card for seat, card in enumerate(flip.cards) if card}
            ends_on_a_tie = len(strongest(game.setup.rules, faces)) > 1
            if ties := len(flip.table) - 1 + ends_on_a_tie:
                counts.by_ties[ties] += 1
    counts.battles, counts.by_wars = game.battles, game.war_depths
    return counts


def result_of(game: Game, counting: Counting = OUR_COUNTING) -> Result:
    """Play a new game to its end."""
    figures = play_and_count(game).counted(counting)
    return Result(game.winner.number if game.winner else 0, **figures)


def _added_up(depths: Counter[int]) -> int:
    return sum(depth * battles for depth, battles in depths.items())
