"""How far a program's averages lie from each explanation's, measured against what luck can do.

The three averages rise and fall together, so they are judged together, by Mahalanobis distance:
190 battles and 14 wars may each be likely, and yet not go with one another. It is their square
roots that are compared, because those of even a few games are close to normally distributed.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .counting import COUNTINGS, FIGURES, Counting
from .explanations import Explanation

Floats = NDArray[np.float64]

# The squared distance that luck exceeds once in 400, with one, two and three figures. The aim is
# once in 100: the limit is wider because the counts are still skewed after their square root.
_CHI_SQUARED = {1: 9.14, 2: 11.98, 3: 14.32}
_FEW_GAMES = 0.3  # For N games, the limit is wider by this share divided by N.
_MOST_SWEEPS = 200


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
    weights = np.linalg.inv(spread)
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
