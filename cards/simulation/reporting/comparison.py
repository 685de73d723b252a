"""How run B differs from run A, in rules, in figures, and in a verdict that can stand alone."""

import math
from typing import NamedTuple

from cards.engine import Setup
from cards.engine.notation import write_cards
from cards.engine.options import OPTIONS
from cards.engine.rules import chosen
from cards.text import counted, listed

from ..results import Results
from ..statistics import (
    Distribution,
    Estimate,
    is_clear,
    mean_difference,
    mean_ratio,
    share_difference,
)
from ..tally import DRAW, WINS
from . import answers, wording
from .figures import NOTHING, figure, percentage_points

# Lengths are so skewed that with a handful of games, equal rules look different 1 time in 8.
ENOUGH_GAMES = 30
COMMON = 0.05  # Draws go unmentioned below this share of the games.
_CARDS = ("Laying no cards", "One card", "Two cards", "Three cards", "Four cards", "Five cards")


class SideBySide(NamedTuple):
    label: str
    a: str
    b: str
    change: str = ""
    interval: str = ""
    reading: str = ""


def rule_differences(a: Setup, b: Setup) -> list[SideBySide]:
    rows = [(o.label, chosen(a.rules, o).label, chosen(b.rules, o).label) for o in OPTIONS]
    if (a.hands, a.shuffle_hands) != (b.hands, b.shuffle_hands):
        rows.append(("Deal", _deal(a), _deal(b)))
    return [SideBySide(label, one, two) for label, one, two in rows if one != two]


def _deal(setup: Setup) -> str:
    if not setup.hands:
        return "A shuffled deck"
    hands = " against ".join(map(write_cards, setup.hands))
    return f"{hands}, each shuffled" if setup.shuffle_hands else hands


def statistics_side_by_side(a: Results, b: Results) -> list[SideBySide]:
    """Only the averages get a difference: a record grows with the number of games."""
    pairs = [(a.battles, b.battles), (a.wars, b.wars), (a.double_wars, b.double_wars)]
    changes = [_change(rise(a, b, *pair)) for pair in pairs]
    changes += [("", "", "")] * 4  # For the four records.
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
        value, interval = percentage_points(change)
        return f"{value} points", interval, reading
    return (*figure(change, signed=True), reading)


def verdict(a: Results, b: Results) -> str:
    gains = [_gain("A", a), _gain("B", b)]
    sentences = [_wins(a, b), *gains, _lengths(a, b), _draws(a, b), _causes(a.setup, b.setup)]
    return " ".join(filter(None, sentences))


def _wins(a: Results, b: Results) -> str:
    """Hands are typed in to see who wins with them."""
    if not (a.setup.hands or b.setup.hands) or a.wins != b.wins:
        return ""
    changes = (_shift(a, b, result, f"Player {n}’s wins") for n, result in enumerate(a.wins, 1))
    return next(filter(None, changes), "")


def _draws(a: Results, b: Results) -> str:
    are_common = any(run.count(DRAW) > COMMON * run.games for run in (a, b))
    return _shift(a, b, DRAW, "Draws") if are_common else ""


def _shift(a: Results, b: Results, result: int, what: str) -> str:
    if not a.games or not b.games:
        return ""
    shares = a.share(result), b.share(result)
    change = share_difference(*shares)
    if not is_clear(change):
        return ""
    before, after = (figure(each, percent=True).value for each in shares)
    return f"{what} {'rise' if change.value > 0 else 'fall'} from {before} in A to {after} in B."


def _lengths(a: Results, b: Results) -> str:
    if not a.battles or not b.battles:
        empty = "either run" if not (a.battles or b.battles) else f"run {'B' if a.battles else 'A'}"
        return f"No game ended in {empty}, so there are no lengths to compare."
    return _averages(a, b) if a.all_ended and b.all_ended else _who_ends(a, b)


def _gain(letter: str, run: Results) -> str:
    gain = answers.who_gains(run)
    if not gain:
        return ""
    return f"In run {letter}, {gain[0].lower()}{gain[1:]}"


def _who_ends(a: Results, b: Results) -> str:
    """The averages cover different games here, but a median can count the endless ones too."""
    runs = [("B", b), ("A", a)] if a.all_ended else [("A", a), ("B", b)]
    sentences = [
        f"In run {letter}, {wording.left_out(run) or 'every game ended'}." for letter, run in runs
    ]
    one, two = a.median_of_all(), b.median_of_all()
    if one and two:
        sentences.append(
            f"Half of all the games ended within {counted(one, 'battle')} in A, "
            f"and within {two:,} in B."
        )
    return " ".join(sentences)


def _averages(a: Results, b: Results) -> str:
    assert a.battles and b.battles
    change = rise(a, b, a.battles, b.battles)
    lengths = f"{counted(round(a.battles.mean), 'battle')} in A, {b.battles.mean:,.0f} in B"
    if a.deterministic and b.deterministic:
        return f"Each deal can go only one way: {lengths}."
    if not change or not change.interval:
        return f"So few games show no clear difference: on average games last {lengths}."
    if not is_clear(change):
        return "There is no clear difference in how long games last."
    amount = longer_or_shorter(100 * change.value / a.battles.mean)
    differences = rule_differences(a.setup, b.setup)
    if not differences:
        return f"The rules are the same, so it is by chance that in B games were {amount}."
    if len(differences) > 1:
        return f"In B, games are {amount}."
    return f"{_only_cause(a.setup, b.setup, differences[0])} makes games {amount}."


def _causes(a: Setup, b: Setup) -> str:
    labels = [f"“{row.label}”" for row in rule_differences(a, b)]
    if len(labels) < 2:
        return ""
    return f"The runs differ in {listed(labels)}, so they cannot show what each change does."


def _only_cause(a: Setup, b: Setup, difference: SideBySide) -> str:
    choice = difference.b
    if a.rules == b.rules:
        return "B’s deal"
    if a.rules.face_down != b.rules.face_down:
        return f"{_CARDS[b.rules.face_down]} down"
    if a.rules.goal != b.rules.goal:
        return f"A goal of {choice.lower()}"
    if a.rules.players != b.rules.players:
        return f"Having {choice}"
    if a.rules.max_battles != b.rules.max_battles and b.rules.max_battles:
        return f"A limit of {choice}"
    return f"Changing “{difference.label}” to “{choice}”"


def margin(a: Results, b: Results) -> str:
    """How far a clear change of length may be from the truth."""
    change = rise(a, b, a.battles, b.battles)
    if not (a.battles and b.battles and change and is_clear(change)):
        return ""
    low, high = mean_ratio(a.battles, b.battles)
    estimate = Estimate(change.value / a.battles.mean, (low - 1, high - 1))
    interval = figure(estimate, percent=True, signed=True).interval
    if not interval:
        return ""
    return f"The change in length is an average. Its 95% interval is {interval}."


def longer_or_shorter(percent: float) -> str:
    if percent >= 100:
        return f"{1 + percent / 100:,.1f} times as long"
    # Enough decimals that it reads as neither "0% longer" nor "100% shorter".
    places = max(0, -math.floor(math.log10(min(abs(percent), 100 + percent))))
    return f"{abs(percent):,.{places}f}% {'longer' if percent > 0 else 'shorter'}"
