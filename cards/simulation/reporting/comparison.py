"""How run B differs from run A, in rules, in figures, and in a verdict that can stand alone."""

import math
from typing import NamedTuple

from cards.engine import Card, Setup
from cards.engine.describing import why_idle
from cards.engine.notation import write_cards
from cards.engine.options import OPTIONS
from cards.engine.rules import chosen, new_cards
from cards.text import counted, listed

from ..results import Results
from ..statistics import Distribution, Estimate, is_clear, mean_difference, share_difference
from ..tally import WINS
from . import answers, wording
from .wording import NOTHING, figure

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
    rows = [(o.label, chosen(a.rules, o).label, chosen(b.rules, o).label) for o in OPTIONS]
    if a.shuffle_hands != b.shuffle_hands or _also_in_deck(a, b) != _also_in_deck(b, a):
        rows.append(("Deal", _deal(a), _deal(b)))
    return [SideBySide(label, one, two) for label, one, two in rows if one != two]


def _also_in_deck(setup: Setup, other: Setup) -> list[list[Card]]:
    """The hands, less cards that the other deck lacks: those differ by a rule, not by the deal."""
    deck = new_cards(other.rules)
    return [[card for card in hand if card in deck] for hand in setup.hands or ()]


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
    value, interval = figure(change, percent=percent, signed=True)
    return f"{value} points" if percent else value, interval, reading


def verdict(a: Results, b: Results) -> str:
    if not a.games or not b.games:
        return "One of the runs has no games, so there is nothing to compare."
    sentences = [*_standing_out("A", a), *_standing_out("B", b)]
    if idle := _idle_change(a.setup, b.setup):
        return " ".join([idle, *sentences])  # Whatever else differs is chance.
    lengths = _averages(a, b) if a.all_ended and b.all_ended else _medians(a, b)
    return " ".join(filter(None, [_wins(a, b), *sentences, lengths, _causes(a.setup, b.setup)]))


def _standing_out(letter: str, run: Results) -> list[str]:
    clauses = (answers.who_gains(run).removesuffix("."), wording.without_a_winner(run))
    return [f"In run {letter}, {each[0].lower()}{each[1:]}." for each in clauses if each]


def _idle_change(a: Setup, b: Setup) -> str:
    """Where the runs differ in just one rule, and that cannot act on their typed deal."""
    if a.hands == b.hands and len(rule_differences(a, b)) == 1:
        for option in OPTIONS:
            before, after = chosen(a.rules, option), chosen(b.rules, option)
            if before != after and (reason := why_idle(a, option, after.value)):
                return f"“{option.label}” changes nothing here, because {reason}."
    return ""


def _wins(a: Results, b: Results) -> str:
    """Hands are typed in to see who wins with them."""
    if not (a.setup.hands or b.setup.hands) or a.wins != b.wins:
        return ""
    for number, win in enumerate(a.wins, 1):
        if is_clear(change := share_difference(a.share(win), b.share(win))):
            before, after = (figure(run.share(win), percent=True).value for run in (a, b))
            verb = "rise" if change.value > 0 else "fall"
            return f"Player {number}’s wins {verb} from {before} in A to {after} in B."
    return ""


def _medians(a: Results, b: Results) -> str:
    """The averages cover different games here, but a median can count the endless ones too."""
    one, two = a.median_of_all(), b.median_of_all()
    if not one or not two:
        return ""
    return f"Half of all games ended within {counted(one, 'battle')} in A, and within {two:,} in B."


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
    if a.setup.rules == b.setup.rules:
        return f"B’s deal makes games {amount}."
    return f"Changing “{differences[0].label}” to “{differences[0].b}” makes games {amount}."


def _causes(a: Setup, b: Setup) -> str:
    labels = [f"“{row.label}”" for row in rule_differences(a, b)]
    if len(labels) < 2:
        return ""
    return f"The runs differ in {listed(labels)}, so they cannot show what each change does."


def longer_or_shorter(percent: float) -> str:
    if percent >= 100:
        return f"{1 + percent / 100:,.1f} times as long"
    # Enough decimals that it reads as neither "0% longer" nor "100% shorter".
    places = max(0, -math.floor(math.log10(min(abs(percent), 100 + percent))))
    return f"{abs(percent):,.{places}f}% {'longer' if percent > 0 else 'shorter'}"
