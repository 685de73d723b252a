"""A chart, laid out in percentages so that it fills any width and its text stays legible."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 12.0, 98.0, 15.0, 82.0


class Column(NamedTuple):
    x: str
    y: str
    width: str
    height: str
    tallness: float  # As a part of the chart's height.
    style: str  # "main", "rest" for the bar that gathers the tail, or "other" for a second run.
    label: str
    link: str


class Tick(NamedTuple):
    at: str
    label: str


class Marker(NamedTuple):
    x: str
    y: str
    label: str
    flipped: bool  # Its label goes to the left, to stay inside the chart.


class Whisker(NamedTuple):
    x: str
    top: str
    bottom: str
    missed: bool = False


class Dot(NamedTuple):
    x: str
    y: str
    missed: bool


class Entry(NamedTuple):
    text: str
    link: str = ""


@dataclass
class Chart:
    name: str  # In the address of its download.
    title: str
    sentence: str
    x_title: str
    y_title: str
    header: tuple[str, ...]
    rows: list[tuple[Entry, ...]] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    x_ticks: list[Tick] = field(default_factory=list)
    y_ticks: list[Tick] = field(default_factory=list)
    marks: list[Marker] = field(default_factory=list)
    whiskers: list[Whisker] = field(default_factory=list)
    dots: list[Dot] = field(default_factory=list)
    level: str = ""  # The height of a dashed line across the chart.
    key: str = ""  # What the level stands for.
    line: str = ""  # SVG points, as `point` gives them.
    band: str = ""  # Likewise.
    legend: tuple[str, ...] = ()


def across(part: float) -> str:
    return f"{LEFT + part * (RIGHT - LEFT):.2f}%"


def up(part: float) -> str:
    return f"{BOTTOM - part * (BOTTOM - TOP):.2f}%"


def point(part_across: float, part_up: float) -> str:
    """SVG's points cannot be percentages, so they go in a view box of 100 by 100."""
    return f"{across(part_across)},{up(part_up)}".replace("%", "")


def column(
    place: int, places: int, height: float, style: str, label: str, link: str = ""
) -> Column:
    gap = 0.06 if places > 8 else 0.18
    height = max(height, 0.008)  # A bar with any game in it must be visible.
    return Column(
        x=across((place + gap) / places),
        y=up(height),
        width=f"{(1 - 2 * gap) / places * (RIGHT - LEFT):.2f}%",
        height=f"{height * (BOTTOM - TOP):.2f}%",
        tallness=height,
        style=style,
        label=label,
        link=link,
    )


def under_bars(labels: Sequence[str]) -> list[Tick]:
    return [Tick(across((place + 0.5) / len(labels)), text) for place, text in enumerate(labels)]


def round_step(span: float, most: int) -> float:
    """The least of 1, 2 or 5 times a power of ten that crosses `span` in `most` steps."""
    power = 10.0 ** math.floor(math.log10(span / most))
    return next(step * power for step in (1, 2, 5, 10) if step * power * most >= span)


def short(number: float) -> str:
    for size, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if number >= size:
            return f"{number / size:g}{letter}"
    return f"{number:g}"


Scale = Callable[[float], float]  # From a value to a part of the chart's height.


def percent_axis(highest: float) -> tuple[Scale, list[Tick]]:
    step = round_step(highest, 5)
    steps = math.ceil(highest / step - 1e-9)
    ticks = [Tick(up(n / steps), f"{100 * n * step:g}%") for n in range(steps + 1)]
    return lambda share: share / (steps * step), ticks


def linear_axis(lowest: float, highest: float) -> tuple[Scale, list[Tick]]:
    step = round_step(highest - lowest or 1, 5)
    first = math.floor(lowest / step)
    steps = max(1, math.ceil(highest / step) - first)
    ticks = [Tick(up(n / steps), short((first + n) * step)) for n in range(steps + 1)]
    return lambda value: (value / step - first) / steps, ticks


def log_axis(highest: int) -> tuple[Scale, list[Tick]]:
    """The floor lies below 1, so that a single game still has a bar."""
    powers, floor = max(1, math.ceil(math.log10(highest))), 0.4

    def scale(count: float) -> float:
        return (math.log10(count) + floor) / (powers + floor)

    labelled = range(0, powers + 1, 1 if powers < 7 else 2)
    return scale, [Tick(up(scale(10**power)), short(10**power)) for power in labelled]
