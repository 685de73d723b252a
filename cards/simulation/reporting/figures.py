"""Figures as text, with no more digits than their intervals earn."""

import math
from typing import NamedTuple

from ..statistics import Estimate, is_clear

NOTHING = "–"


class Figure(NamedTuple):
    value: str
    interval: str = ""


def figure(estimate: Estimate, *, percent: bool = False, signed: bool = False) -> Figure:
    scale, unit = (100, "%") if percent else (1, "")
    if percent and signed:
        unit = ""  # Two shares differ by points, not by a percentage.
    plus = "+" if signed else ""
    value = estimate.value * scale
    low, high = (end * scale for end in estimate.interval) if estimate.interval else (value, value)
    places = 0 if value == round(value) else 1
    if high > low:
        places = _places((high - low) / 2)
    if signed and is_clear(estimate):  # Its interval must be seen to leave out zero.
        while not round(min(abs(low), abs(high)), places):
            places += 1

    def text(number: float) -> str:
        rounded = round(number, places)
        if not rounded or (unit and number == 100):  # None, or all, needs no decimals.
            return f"{abs(rounded):.0f}{unit}"
        return f"{'−' if rounded < 0 else plus}{abs(rounded):,.{places}f}{unit}"

    return Figure(text(value), f"{text(low)} to {text(high)}" if high > low else "")


def _places(margin: float) -> int:
    """Decimals down to the margin's first digit, or to its second when the first is a 1."""
    return max(0, -math.floor(math.log10(margin / 2)))
