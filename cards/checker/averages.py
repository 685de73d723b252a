"""Whether a program's averages, most and fewest agree with its rules; and if not, what is off."""

import math
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from cards.engine.errors import SetupError
from cards.engine.rules import house_rules
from cards.text import counted

from .counting import FIGURES
from .explanations import CLASSIC, GUESSED_RULES, Explanation, values_among
from .fitting import AveragesFit, before_rounding, bug_averages, the_table
from .questions import EXTREMES, Question

RARITY_WEIGHT = 0.25  # In ordering fits, each point of rarity adds this much to the distance.
BUG_LUCK = 0.12  # A bug that moves an average by a smaller share may not move it at all.

# For the most and the fewest in one game.
_RARE = 1e-4  # Luck is allowed for down to this chance.
_SLACK = 1.25  # Games' lengths only roughly follow the curve that is used here.
_TIE = 1 / 13  # No flip is likelier to tie. In a new deck it is 1 in 17.


class Averages:
    def __init__(self, question: Question) -> None:
        require_covered(question)
        assert question.games, "these are averages"
        self.question, self._games, self._table = question, question.games, the_table()
        self._rows = {each: row for row, each in enumerate(self._table.explanations)}
        rules = question.rules
        self.meant = Explanation(rules.face_down, rules.short, rules.pickup, *question.counting)
        self.contradictions = list(contradictions(question))
        # What fits if the student is wrong about their own rules, too.
        self.all_fits = [] if self.contradictions else self._fitting()
        self.fits = [each for each in self.all_fits if self._keeps_known_rules(each)]

    @property
    def agree(self) -> bool:
        return self.meant in self.fits

    def means(self, explanation: Explanation) -> dict[str, float]:
        return dict(zip(FIGURES, self._table.means[self._rows[explanation]].tolist(), strict=True))

    def figures_off(self) -> list[str]:
        """Each may be likely alone, and yet not go with the others: then this is empty."""
        return [name for name in self.question.figures if self._distance(name) > 1]

    def go_together(self) -> bool:
        return self._distance(*self.question.figures) <= 1

    def expected_beside_others(self) -> tuple[str, float]:
        """The last figure that does not go with those before it, and what would."""
        names = list(self.question.figures)
        names = names[:2] if self._distance(*names[:2]) > 1 else names
        return names[-1], self._fit_of_meant(*names).expected(0, names[-1])

    def extremes_off(self, explanation: Explanation) -> Iterator[tuple[str, range]]:
        row = self._rows[explanation]
        for name, theirs in self.question.extremes.items():
            column = FIGURES.index(name.partition("_")[2])
            mean, variance = self._table.means[row, column], self._table.covariances[row, column]
            sd = math.sqrt(variance[column])
            likely = likely_range(name, mean, sd, self._games, explanation.face_down)
            if int(theirs) not in likely:
                yield name, likely

    def simplest_fits(self) -> list[Explanation]:
        """Without any that only add more changes to one that fits already."""
        simplest: list[Explanation] = []
        changes: list[set[object]] = []
        for each in sorted(self.fits or self.all_fits, key=lambda each: each.rarity):
            own: set[object] = {value for value in each if value not in self.meant}
            if not any(fewer <= own for fewer in changes):
                simplest.append(each)
                changes.append(own)
        return simplest

    def nearest(self) -> Explanation:
        distances = AveragesFit(self._table, self.question.figures, self._games).distances
        tried = filter(self._keeps_known_rules, self._rows)
        return min(tried, key=lambda each: distances[self._rows[each]])

    def likely_bugs(self) -> list[str]:
        """Those that move the averages towards the student's, the nearest first.

        They are measured in classic War, and taken to change other rules' averages alike.
        """
        meant, classic = self.means(self.meant), self.means(CLASSIC)
        figures = self.question.figures
        theirs = {name: float(figures[name]) * classic[name] / meant[name] for name in figures}
        misses = {
            bug: _miss(theirs, means)
            for bug, means in bug_averages().items()
            if any(abs(means[name] / classic[name] - 1) > BUG_LUCK for name in figures)
        }
        nearer = (bug for bug in misses if misses[bug] < _miss(theirs, classic))
        return sorted(nearer, key=lambda bug: misses[bug])

    def _keeps_known_rules(self, explanation: Explanation) -> bool:
        known = self.question.known.intersection(GUESSED_RULES)
        return all(getattr(explanation, rule) == getattr(self.meant, rule) for rule in known)

    def _distance(self, *names: str) -> float:
        return float(self._fit_of_meant(*names).distances[0])

    def _fit_of_meant(self, *names: str) -> AveragesFit:
        table, row = self._table, [self._rows[self.meant]]
        alone = replace(table, means=table.means[row], covariances=table.covariances[row])
        return AveragesFit(
            alone, {name: self.question.figures[name] for name in names}, self._games
        )

    def _fitting(self) -> list[Explanation]:
        """The rules that were meant first if they fit, then the closest and most common."""
        distances = AveragesFit(self._table, self.question.figures, self._games).distances.tolist()
        close = {each: distances[row] for each, row in self._rows.items() if distances[row] <= 1}
        return sorted(
            (each for each in close if not any(self.extremes_off(each))),
            key=lambda each: (each != self.meant, close[each] + each.rarity * RARITY_WEIGHT),
        )


def _miss(theirs: dict[str, float], means: dict[str, float]) -> float:
    # The 0.05 keeps a figure of 0 from counting as endlessly far.
    gaps = [math.log((theirs[name] + 0.05) / (means[name] + 0.05)) for name in theirs]
    # Luck moves all three together, so the wars are judged beside the battles.
    return gaps[0] ** 2 + sum((gap - gaps[0]) ** 2 for gap in gaps)


def require_covered(question: Question) -> None:
    covered = {"face-down", "short"}
    if question.rules.pickup in values_among(the_table().explanations, "pickup"):
        covered.add("pickup")
    if question.rules.ranking == "ace-low":  # Thirteen ranks give the same averages in any order.
        covered.add("ranking")
    for name, value in house_rules(question.rules).items():
        if name not in covered:
            loops = name == "pickup" and "," not in value
            why = "many games never end" if loops else "we have not measured them"
            raise SetupError(
                f"Averages cannot be explained with {name} {value}, because {why}: "
                "check one deal instead, or simulate these rules and compare.",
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
