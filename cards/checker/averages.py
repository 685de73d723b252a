"""Whether a program's averages agree with its rules, and with which others.

The three averages rise and fall together, so they are judged together, by Mahalanobis distance:
190 battles and 14 wars may each be likely, and yet not go with one another. It is their square
roots that are compared, because those of even a few games are close to normally distributed.
"""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cards.engine.errors import SetupError
from cards.engine.rules import house_rules
from cards.text import counted

from .counting import COUNTINGS, FIGURES, Counting
from .questions import EXTREMES, GUESSED_RULES, Explanation, Question

Floats = NDArray[np.float64]

# The squared distance that luck exceeds once in 400, with one, two and three figures. The aim is
# once in 100: the limit is wider because the counts are still skewed after their square root.
_CHI_SQUARED = {1: 9.14, 2: 11.98, 3: 14.32}
_FEW_GAMES = 0.3  # For N games, the limit is wider by this share divided by N.
_MOST_SWEEPS = 200
RARITY_WEIGHT = 0.25  # In ordering fits, each point of rarity adds this much to the distance.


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
            close, key=lambda fit: (fit != meant, close[fit] + fit.rarity * RARITY_WEIGHT)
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


@dataclass(frozen=True)
class AveragesTable:
    """Each explanation's averages, as scripts/tabulate_averages.py measured them."""

    games: int  # Played under each set of rules.
    explanations: list[Explanation]
    means: Floats  # For each explanation: battles, wars and double wars.
    covariances: Floats  # For each explanation, those of one game's three counts.


@cache
def the_table() -> AveragesTable:
    saved = json.loads(Path(__file__).with_name("averages.json").read_text(encoding="utf-8"))
    columns = [[saved["columns"].index(name) for name in _columns(way)] for way in COUNTINGS]
    across, down = np.array(columns)[:, None, :], np.array(columns)[:, :, None]
    explanations, means, covariances = [], [], []
    for row in saved["rows"]:
        face_down, short, pickup = row["rules"]
        square = _unfolded(row["covariances"], len(saved["columns"]))
        # A game stops at the same tie, whether the short player then loses or draws.
        for alike in ("lose", "draw") if short == "lose" else (short,):
            explanations += [Explanation(face_down, alike, pickup, *way) for way in COUNTINGS]
            means.append(np.array(row["means"])[columns])
            covariances.append(square[down, across])
    return AveragesTable(
        saved["games"], explanations, np.concatenate(means), np.concatenate(covariances)
    )


def _columns(way: Counting) -> tuple[str, str, str]:
    depth = "wars" if way.wars == "wars" else "ties"
    return way.battles, way.wars, f"{way.double_wars} of {depth}"


def _unfolded(upper_half: list[float], size: int) -> Floats:
    square = np.zeros((size, size))
    square[np.triu_indices(size)] = upper_half
    return square + np.triu(square, 1).T


def distances(table: AveragesTable, figures: Mapping[str, Decimal], games: int) -> Floats:
    """From some of a program's averages to each explanation's. 1 is the edge of what fits."""
    columns = [FIGURES.index(name) for name in figures]
    roots = np.sqrt(table.means[:, columns])
    slopes = 0.5 / roots
    spread = table.covariances[:, columns][:, :, columns] * slopes[:, None] * slopes[..., None]
    weights = np.linalg.inv(spread).astype(np.float64)
    low, high = np.sqrt(before_rounding(list(figures.values()), games)).T
    gaps = _least_gaps(weights, low - roots, high - roots)
    squared: Floats = np.einsum("ni,nij,nj->n", gaps, weights, gaps)
    # The table has sampling error too. That counts double, because it is the same for every
    # question, so a row that is far off would never fit.
    luck = 1 / games + 2 / table.games
    return squared / luck / (_CHI_SQUARED[len(figures)] * (1 + _FEW_GAMES / games))


def _least_gaps(weights: Floats, low: Floats, high: Floats) -> Floats:
    """Within the rounding, the figures that suit each explanation best, one at a time."""
    gaps: Floats = np.clip(0.0, low, high)
    for _ in range(_MOST_SWEEPS):
        before = gaps.copy()
        for column in range(gaps.shape[1]):
            own = weights[:, column]
            best = gaps[:, column] - np.einsum("ni,ni->n", own, gaps) / own[:, column]
            gaps[:, column] = np.clip(best, low[:, column], high[:, column])
        if np.abs(gaps - before).max() < 1e-5:
            break
    return gaps


def before_rounding(figures: list[Decimal], games: int) -> list[tuple[float, float]]:
    """16.9 was rounded from as little as 16.85, or cut from as much as 17."""
    # Dividing whole numbers, and then printing 270.0, 16.0 and 0.0, is a common slip.
    all_whole = all(figure == int(figure) for figure in figures)
    half_a_count = 0.5 / games  # A total is a whole number, which matters when it is near 0.
    ranges = []
    for figure in figures:
        last_digit = 10.0 ** int(figure.as_tuple().exponent)
        if all_whole:
            cut = max(last_digit, 1)
        elif last_digit >= 1:  # A program that prints fractions has not cut 0.9 to 0.
            cut = last_digit / 2
        else:
            cut = last_digit
        below, above = last_digit / 2 + half_a_count, cut + half_a_count
        ranges.append((max(0, float(figure) - below), float(figure) + above))
    return ranges
