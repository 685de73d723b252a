"""How run B differs from run A, in rules and in figures."""

from typing import NamedTuple

from cards.engine import Setup
from cards.engine.options import OPTIONS
from cards.engine.rules import chosen
from cards.inputs.setups import hands_as_typed

from ..results import Results
from ..statistics import (
    Distribution,
    Estimate,
    is_clear,
    mean_difference,
    share_difference,
)
from ..tally import WINS
from . import wording
from .figures import NOTHING, figure, points

# Lengths are so skewed that with a handful of games, equal rules look different 1 time in 8.
ENOUGH_GAMES = 30


class SideBySide(NamedTuple):
    label: str
    a: str
    b: str
    change: str = ""
    interval: str = ""
    reading: str = ""


def rule_differences(a: Setup, b: Setup) -> list[SideBySide]:
    choices = ((o.label, chosen(a.rules, o).label, chosen(b.rules, o).label) for o in OPTIONS)
    rows = list(choices)
    if (a.hands, a.shuffle_hands) != (b.hands, b.shuffle_hands):
        rows.append(("Deal", _deal(a), _deal(b)))
    return [SideBySide(label, one, two) for label, one, two in rows if one != two]


def _deal(setup: Setup) -> str:
    if not setup.hands:
        return "A shuffled deck"
    hands = " against ".join(hands_as_typed(setup))
    return f"{hands}, each shuffled" if setup.shuffle_hands else hands


def statistics_side_by_side(a: Results, b: Results) -> list[SideBySide]:
    """Only the averages get a difference: a record grows with the number of games."""
    pairs = [(a.battles, b.battles), (a.wars, b.wars), (a.double_wars, b.double_wars)]
    changes = [_change(rise(a, b, *pair)) for pair in pairs] + [("", "", "")] * 4
    lines = zip(wording.main_statistics(a), wording.main_statistics(b), changes, strict=True)
    return [SideBySide(one.label, one.value, two.value, *change) for one, two, change in lines]


def outcomes_side_by_side(a: Results, b: Results) -> list[SideBySide]:
    if not a.games or not b.games:
        return []
    labels = wording.result_labels(a, b)
    return [_shares_side_by_side(a, b, result, label) for result, label in labels.items()]


def _shares_side_by_side(a: Results, b: Results, result: int, label: str) -> SideBySide:
    shares = a.share(result), b.share(result)
    one, two = (figure(each, percent=True).value for each in shares)
    if result in WINS and result not in a.wins:
        return SideBySide(label, NOTHING, two, reading="no such player in A")
    if result in WINS and result not in b.wins:
        return SideBySide(label, one, NOTHING, reading="no such player in B")
    return SideBySide(label, one, two, *_change(share_difference(*shares), percent=True))


def rise(
    a: Results, b: Results, before: Distribution | None, after: Distribution | None
) -> Estimate | None:
    """How much an average rose. None if either leaves games out, since those are the longest."""
    if not (a.all_ended and b.all_ended and before and after):
        return None
    change = after.mean - before.mean
    sampled = [each for run, each in ((a, before), (b, after)) if not run.deterministic]
    if any(each.games < ENOUGH_GAMES for each in sampled):
        return Estimate(change, None)
    if len(sampled) == 2:
        return mean_difference(before, after)
    # A deal that can go only one way is known exactly, so any doubt is the other run's.
    margin = sum(each.margin for each in sampled)
    return Estimate(change, (change - margin, change + margin))


def _change(change: Estimate | None, *, percent: bool = False) -> tuple[str, str, str]:
    if change is None:
        return NOTHING, "", ""
    reading = "no clear difference" if change.interval else ""
    if is_clear(change):
        reading = "more in B" if change.value > 0 else "fewer in B"
    if percent:
        value, interval = points(change)
        return f"{value} points", interval, reading
    return (*figure(change, signed=True), reading)
