"""How run B differs from run A, in figures and in a plain verdict."""

import math
from typing import NamedTuple

from cards.engine import Setup
from cards.engine.notation import write_cards
from cards.engine.options import OPTIONS
from cards.engine.rules import chosen

from . import wording
from .digits import NOTHING, figure
from .results import Results
from .statistics import Distribution, Estimate, mean_difference, share_difference

_CARDS_DOWN = ("No cards", "One card", "Two cards", "Three cards", "Four cards", "Five cards")


class Difference(NamedTuple):
    label: str
    a: str
    b: str
    change: str = ""
    interval: str = ""
    reading: str = ""


def rule_differences(a: Setup, b: Setup) -> list[Difference]:
    choices = ((o.label, chosen(a.rules, o).label, chosen(b.rules, o).label) for o in OPTIONS)
    rows = [*choices, ("Deal", _deal(a), _deal(b))]
    return [Difference(label, one, two) for label, one, two in rows if one != two]


def _deal(setup: Setup) -> str:
    if not setup.hands:
        return "A shuffled deck"
    hands = " against ".join(map(write_cards, setup.hands))
    return f"{hands}, each shuffled" if setup.shuffle_hands else hands


def seven_side_by_side(a: Results, b: Results) -> list[Difference]:
    """Only the averages get a difference: a record grows with the number of games."""
    pairs = [(a.battles, b.battles), (a.wars, b.wars), (a.double_wars, b.double_wars)]
    changes = [_change(_rise(*pair)) for pair in pairs] + [("", "", "")] * 4
    lines = zip(wording.the_seven(a), wording.the_seven(b), changes, strict=True)
    return [Difference(one.label, one.value, two.value, *change) for one, two, change in lines]


def outcomes_side_by_side(a: Results, b: Results) -> list[Difference]:
    if not a.games or not b.games:
        return []
    rows = []
    for result, label in wording.RESULT_LABELS.items():
        shares = a.share(result), b.share(result)
        one, two = (figure(each, percent=True).value for each in shares)
        rows.append(Difference(label, one, two, *_change(share_difference(*shares), percent=True)))
    return rows


def _rise(before: Distribution | None, after: Distribution | None) -> Estimate | None:
    return mean_difference(before, after) if before and after else None


def _is_clear(change: Estimate) -> bool:
    return change.interval is not None and (change.interval[0] > 0 or change.interval[1] < 0)


def _change(change: Estimate | None, *, percent: bool = False) -> tuple[str, str, str]:
    if change is None:
        return NOTHING, "", ""
    reading = "no clear difference" if change.interval else ""
    if _is_clear(change):
        reading = "more in B" if change.value > 0 else "fewer in B"
    return *figure(change, percent=percent, signed=True), reading


def verdict(a: Results, b: Results) -> str:
    if not a.battles or not b.battles:
        empty = "either run" if not (a.battles or b.battles) else f"run {'B' if a.battles else 'A'}"
        return f"No game ended in {empty}, so there are no lengths to compare."
    change = mean_difference(a.battles, b.battles)
    if change.interval is None:
        lengths = f"{a.battles.mean:,.0f} battles in A, {b.battles.mean:,.0f} in B"
        return f"A single game cannot show a clear difference: {lengths}."
    if not _is_clear(change):
        return "There is no clear difference in how long games last."
    amount = _longer_or_shorter(100 * change.value / a.battles.mean)
    if not rule_differences(a.setup, b.setup):
        return f"The rules are the same, so it is by chance that B’s games were {amount}."
    all_ended = a.battles.games == a.games and b.battles.games == b.games
    games = "games" if all_ended else "the games that end"
    return f"{_cause(a.setup, b.setup)} makes {games} {amount}."


def _longer_or_shorter(percent: float) -> str:
    # Enough decimals that it reads as neither "0% longer" nor "100% shorter".
    places = max(0, -math.floor(math.log10(min(abs(percent), 100 + percent))))
    return f"{abs(percent):,.{places}f}% {'longer' if percent > 0 else 'shorter'}"


def _cause(a: Setup, b: Setup) -> str:
    differences = rule_differences(a, b)
    name = wording.rules_name(b.rules)
    if differences[-1].label == "Deal":
        return "Playing as in run B"
    if len(differences) > 1:
        return f"Playing by {'B’s rules' if name == 'House rules' else name}"
    if a.rules.face_down != b.rules.face_down:
        return f"{_CARDS_DOWN[b.rules.face_down]} down"
    if a.rules.goal != b.rules.goal:
        return f"A goal of {differences[0].b.lower()}"
    return f"The rule “{differences[0].b}”"
