"""Each explanation's averages, from the table that scripts/tabulate_averages.py makes."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .counting import COUNTINGS, Counting
from .explanations import Explanation

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class AveragesTable:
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


@cache
def bug_averages() -> dict[str, dict[str, float]]:
    """Classic War's averages with each of the common bugs, by its name."""
    saved = json.loads(Path(__file__).with_name("bug_averages.json").read_text(encoding="utf-8"))
    return dict(saved["means"])


def _columns(way: Counting) -> tuple[str, str, str]:
    depth = "wars" if way.wars == "wars" else "ties"
    return way.battles, way.wars, f"{way.double_wars} of {depth}"


def _unfolded(upper_half: list[float], size: int) -> Floats:
    square = np.zeros((size, size))
    square[np.triu_indices(size)] = upper_half
    return square + np.triu(square, 1).T
