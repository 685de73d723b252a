"""How run B differs from run A, in figures and in a plain verdict."""

import math
from typing import NamedTuple

from cards.engine import Setup
from cards.engine.describing import preset_of
from cards.engine.notation import write_cards
from cards.engine.options import OPTIONS
from cards.engine.rules import chosen
from cards.text import counted

from ..results import Results
from ..statistics import (
    Distribution,
    Estimate,
    is_clear,
    mean_difference,
    mean_ratio,
    share_difference,
)
from . import answers, wording
from .figures import NOTHING, figure, points

_CARDS_DOWN = (
    "Laying no cards",
    "One card",
    "Two cards",
    "Three cards",
    "Four cards",
    "Five cards",
)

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
    rows = [*choices, ("Deal", _deal(a), _deal(b))]
    return [SideBySide(label, one, two) for label, one, two in rows if one != two]


def _deal(setup: Setup) -> str:
    if not setup.hands:
        return "A shuffled deck"
    hands = " against ".join(map(write_cards, setup.hands))
    return f"{hands}, each shuffled" if setup.shuffle_hands else hands


def statistics_side_by_side(a: Results, b: Results) -> list[SideBySide]:
    """Only the averages get a difference: a record grows with the number of games."""
    pairs = [(a.battles, b.battles), (a.wars, b.wars), (a.double_wars, b.double_wars)]
    changes = [_change(_rise(*pair)) for pair in pairs] + [("", "", "")] * 4
    lines = zip(wording.main_statistics(a), wording.main_statistics(b), changes, strict=True)
    return [SideBySide(one.label, one.value, two.value, *change) for one, two, change in lines]


def outcomes_side_by_side(a: Results, b: Results) -> list[SideBySide]:
    if not a.games or not b.games:
        return []
    rows = []
    for result, label in wording.result_labels(a, b).items():
        shares = a.share(result), b.share(result)
        one, two = (figure(each, percent=True).value for each in shares)
        rows.append(SideBySide(label, one, two, *_change(share_difference(*shares), percent=True)))
    return rows


def _rise(before: Distribution | None, after: Distribution | None) -> Estimate | None:
    if not before or not after:
        return None
    change = mean_difference(before, after)
    return (
        change if min(before.games, after.games) >= ENOUGH_GAMES else Estimate(change.value, None)
    )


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


def verdict(a: Results, b: Results) -> str:
    if not a.battles or not b.battles:
        empty = "either run" if not (a.battles or b.battles) else f"run {'B' if a.battles else 'A'}"
        return f"No game ended in {empty}, so there are no lengths to compare."
    missing = {"A": wording.left_out(a), "B": wording.left_out(b)}
    notes = [f"In run {letter}, {games}." for letter, games in missing.items() if games]
    gains = {"A": answers.who_gains(a), "B": answers.who_gains(b)}
    leads = [f"In run {run}, {text[0].lower()}{text[1:]}" for run, text in gains.items() if text]
    return " ".join([*leads, *notes, _lengths(a, b, "the games that end" if notes else "games")])


def _lengths(a: Results, b: Results, games: str) -> str:
    assert a.battles and b.battles
    change = _rise(a.battles, b.battles)
    if not change or not change.interval:
        lengths = f"{counted(round(a.battles.mean), 'battle')} in A, {b.battles.mean:,.0f} in B"
        if a.deterministic and b.deterministic:
            return f"Each deal can go only one way: {lengths}."
        return f"So few games show no clear difference: on average {games} last {lengths}."
    if not is_clear(change):
        return f"There is no clear difference in how long {games} last."
    amount = _longer_or_shorter(100 * change.value / a.battles.mean)
    if not rule_differences(a.setup, b.setup):
        return f"The rules are the same, so it is by chance that in B {games} were {amount}."
    return f"{_cause(a.setup, b.setup)} makes {games} {amount}."


def margin(a: Results, b: Results) -> str:
    """How far a clear verdict's figure may be from the truth."""
    change = _rise(a.battles, b.battles)
    if not (a.battles and b.battles and change and is_clear(change)):
        return ""
    low, high = mean_ratio(a.battles, b.battles)
    estimate = Estimate(change.value / a.battles.mean, (low - 1, high - 1))
    interval = figure(estimate, percent=True, signed=True).interval
    return interval and f"That is on average. The change’s 95% interval is {interval}."


def _longer_or_shorter(percent: float) -> str:
    if percent >= 100:
        return f"{1 + percent / 100:,.1f} times as long"
    # Enough decimals that it reads as neither "0% longer" nor "100% shorter".
    places = max(0, -math.floor(math.log10(min(abs(percent), 100 + percent))))
    return f"{abs(percent):,.{places}f}% {'longer' if percent > 0 else 'shorter'}"


def _cause(a: Setup, b: Setup) -> str:
    differences = rule_differences(a, b)
    if _deal(a) != _deal(b):
        return "Playing as in run B"
    if len(differences) > 1:
        preset = preset_of(b.rules)
        return f"Playing “{preset.label}”" if preset else "Playing by B’s rules"
    if a.rules.face_down != b.rules.face_down:
        return f"{_CARDS_DOWN[b.rules.face_down]} down"
    if a.rules.goal != b.rules.goal:
        return f"A goal of {differences[0].b.lower()}"
    if a.rules.players != b.rules.players:
        return f"Having {differences[0].b}"
    if a.rules.max_battles != b.rules.max_battles and b.rules.max_battles:
        return f"A limit of {differences[0].b}"
    return f"The rule “{differences[0].b}”"
