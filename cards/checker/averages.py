"""Whether a program's averages, most and fewest agree with its rules, and with which others."""

import math
from collections.abc import Iterator
from decimal import Decimal

from cards.engine.errors import SetupError
from cards.engine.rules import house_rules
from cards.text import counted

from .counting import FIGURES
from .explanations import GUESSED_RULES, Explanation
from .fitting import before_rounding, distances, the_table
from .questions import EXTREMES, Question

RARITY_WEIGHT = 0.25  # In ordering fits, each point of rarity adds this much to the distance.

# For the most and the fewest in one game.
_RARE = 1e-4  # Luck is allowed for down to this chance.
_SLACK = 1.25  # Games' lengths only roughly follow the curve that is used here.
_TIE = 1 / 13  # No flip is likelier to tie. In a new deck it is 1 in 17.


class Averages:
    def __init__(self, question: Question) -> None:
        require_covered(question)
        assert question.games, "these are averages"
        self.question, self.games, self._table = question, question.games, the_table()
        self._rows = {each: row for row, each in enumerate(self._table.explanations)}
        self._distances = distances(self._table, question.figures, self.games).tolist()
        self.contradictions = list(contradictions(question))
        # What fits if the student is wrong about their own rules, too.
        self.all_fits = [] if self.contradictions else self._fitting()
        self.fits = [each for each in self.all_fits if self._keeps_known_rules(each)]

    def means(self, explanation: Explanation) -> dict[str, float]:
        """Of the figures that were given."""
        means = self._table.means[self._rows[explanation]].tolist()
        return {name: means[FIGURES.index(name)] for name in self.question.figures}

    def extremes_off(self, explanation: Explanation) -> Iterator[tuple[str, range]]:
        row = self._rows[explanation]
        for name, theirs in self.question.extremes.items():
            column = FIGURES.index(name.partition("_")[2])
            mean, variance = self._table.means[row, column], self._table.covariances[row, column]
            sd = math.sqrt(variance[column])
            likely = likely_range(name, mean, sd, self.games, explanation.face_down)
            if int(theirs) not in likely:
                yield name, likely

    def nearest(self) -> Explanation:
        tried = filter(self._keeps_known_rules, self._rows)
        return min(tried, key=lambda each: self._distances[self._rows[each]])

    def _keeps_known_rules(self, explanation: Explanation) -> bool:
        known, meant = self.question.known.intersection(GUESSED_RULES), self.question.meant
        return all(getattr(explanation, rule) == getattr(meant, rule) for rule in known)

    def _fitting(self) -> list[Explanation]:
        """The rules that were meant first if they fit, then the closest and most common."""
        meant, pairs = self.question.meant, zip(self._rows, self._distances, strict=True)
        close = {each: distance for each, distance in pairs if distance <= 1}
        return sorted(
            (each for each in close if not any(self.extremes_off(each))),
            key=lambda each: (each != meant, close[each] + each.rarity * RARITY_WEIGHT),
        )


def require_covered(question: Question) -> None:
    covered = {"face-down", "short"}
    if question.rules.pickup in {each.pickup for each in the_table().explanations}:
        covered.add("pickup")
    if question.rules.ranking == "ace-low":  # Thirteen ranks give the same averages in any order.
        covered.add("ranking")
    for name, value in house_rules(question.rules).items():
        if name not in covered:
            loops = name == "pickup" and "," not in value
            why = "many games never end" if loops else "we have not measured them"
            raise SetupError(
                f"Averages cannot be explained with {name} {value}, because {why}: "
                "check a log instead, or simulate these rules and compare.",
                field=name,
            )


def contradictions(question: Question) -> Iterator[str]:
    """What no games can give, whatever their rules."""
    games, extremes = question.games or 1, question.extremes
    for name in ("most_battles", "fewest_battles"):
        if extremes.get(name) == 0:
            yield f"Your {EXTREMES[name]} is 0, but every game has at least 1 battle."
    for noun in ("battles", "wars"):
        most, fewest = extremes.get(f"most_{noun}"), extremes.get(f"fewest_{noun}")
        if most is not None and fewest is not None and most < fewest:
            yield f"Your most {noun} is less than your fewest."
        elif noun in question.figures:
            yield from _against_average(noun, question.figures[noun], most, fewest, games)


def _against_average(
    noun: str, average: Decimal, most: Decimal | None, fewest: Decimal | None, games: int
) -> Iterator[str]:
    ((low, high),) = before_rounding([average], games)
    # One game holds each record, and all the others lie between the two.
    least_total = (most or fewest or 0) + (games - 1) * (fewest or 0)
    greatest_total = math.inf if most is None else (games - 1) * most + min(most, fewest or most)
    if most is not None and most < low:
        yield f"Your average of {average} {noun} is more than your most, {most}."
    elif fewest is not None and fewest > high:
        yield f"Your average of {average} {noun} is less than your fewest, {fewest}."
    elif least_total > high * games or greatest_total < low * games:
        yield f"With that most or fewest, {counted(games, 'game')} cannot average {average} {noun}."


def likely_range(name: str, mean: float, sd: float, games: int, face_down: int) -> range:
    """All that luck makes of one of the EXTREMES, from one game's mean and deviation.

    After a short start, a game is about as likely to end at one battle as at the next, so the
    chance of lasting longer falls off exponentially.
    """
    start = max(0, mean - sd)
    if name.startswith("most"):
        low = start + sd * math.log(games / -math.log(_RARE))
        high = start + sd * math.log(games / _RARE)
        return range(max(0, int(low / _SLACK) - 1), math.ceil(high * _SLACK) + 1)
    high = start - sd * math.log(_RARE) / games
    low = _shortest_game(games, face_down) if name == "fewest_battles" else 0
    return range(low, math.ceil(high * _SLACK) + 2)


def _shortest_game(games: int, face_down: int) -> int:
    """The loser must lay all 26 cards, which in few battles takes a great many ties."""
    for battles in range(1, 26):
        ties = math.ceil((26 - battles) / (face_down + 1))
        if games * math.comb(battles + ties - 1, ties) * _TIE**ties > _RARE:
            return battles
    return 26
