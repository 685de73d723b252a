"""From a program's results on test deals to the house rule, way of counting or bug behind them.

Each suspect is played on the same deals, and one result that it could not give rules it out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

from cards.engine import Rules, Setup
from cards.engine.options import OPTION_NAMED, OPTIONS
from cards.engine.rules import chosen, pickup_is_fixed

from .bugs import BUGS
from .cases import Case
from .counting import COUNTINGS, WAYS_IN_WORDS, Counting, Result
from .explanations import FIXED_PICKUPS
from .program import NO_BUG, Bug, Program

Tried = Sequence[tuple[Case, Result | None]]

LONGEST = 120  # Battles. A suspect that plays a test deal for longer has no sure result.
# A result that is the same under all of these is taken not to depend on the pickup.
PICKUPS = ("winner-first", "loser-first", "player1-first", "high-first", "low-first", "shuffled")
MOST_NAMED = 3  # If more suspects than this fit equally well, the results point to none.

UNKNOWN = "The results point to no one rule or bug that we know, and there may be more than one."
READ_THE_HANDS = "Check that it reads hands of different sizes, and prints its result."


@dataclass(frozen=True)
class Diagnosis:
    headline: str = ""
    advice: str = ""
    case: Case | None = None  # The deal on which to see it.
    bugs: tuple[Bug, ...] = ()  # Those that the headline names.

    @property
    def sentence(self) -> str | None:
        """None if every result is right."""
        return f"{self.headline} {self.advice}" if self.case else None


class Suspect(NamedTuple):
    rules: Rules
    bug: Bug = NO_BUG
    only_seat: int | None = None


class Fit(NamedTuple):
    suspect: Suspect
    counting: Counting
    unsure: int  # Wrong results that the suspect could give, but need not.
    clauses: list[str]  # How it differs from what the student meant.


def diagnose(rules: Rules, counting: Counting, tried: Tried) -> Diagnosis:
    """`tried` has None where the program gave no result."""
    wrong = [(case, said) for case, said in tried if said != case.result(counting)]
    if not wrong:
        return Diagnosis()
    case, said = wrong[0]
    if all(said is None for _, said in tried):
        return Diagnosis("The program gave no result on any deal.", READ_THE_HANDS, case)
    right = [(case, said) for case, said in tried if (case, said) not in wrong]
    fits: list[Fit] = []
    for suspects in _suspects(rules):
        fits += [fit for each in suspects for fit in _fits(each, rules, counting, wrong, right)]
        if any(not fit.unsure and len(fit.clauses) == 1 for fit in fits):
            break  # No later suspect can be as simple.
    best = _simplest(fits)
    if not 0 < len(best) <= MOST_NAMED:
        return Diagnosis(UNKNOWN, _what_is_seen(case, said, counting), case)
    bugs = tuple(dict.fromkeys(fit.suspect.bug for fit in best if fit.suspect.bug != NO_BUG))
    return Diagnosis(_headline(best), _advice(best, bugs), case, bugs)


def _suspects(rules: Rules) -> Iterator[list[Suspect]]:
    """First any house rules or one bug, and then each bug together with one house rule."""
    if rules.players > 2:
        return
    choices: dict[str, list[Any]] = {
        option.field: [choice.value for choice in option.choices]
        for option in map(OPTION_NAMED.__getitem__, ("face-down", "short", "repeat-tie"))
    }
    choices["ranking"] = ["numbers"] if rules.ranking == "numbers" else ["ace-high", "ace-low"]
    variants = [
        replace(rules, **dict(zip(choices, values, strict=True)))
        for values in product(*choices.values())
    ]
    variants.append(replace(rules, giant_killer=not rules.giant_killer))
    if pickup_is_fixed(rules):
        variants += [
            replace(rules, pickup=order) for order in FIXED_PICKUPS if order != rules.pickup
        ]
    in_one_seat = [
        Suspect(rules, bug, seat) for bug in BUGS.values() if bug.takes for seat in (0, 1)
    ]
    yield [*map(Suspect, variants), *(Suspect(rules, bug) for bug in BUGS.values()), *in_one_seat]
    near = [variant for variant in variants if len(_rule_clauses(variant, rules)) == 1]
    yield [Suspect(variant, bug) for variant in near for bug in BUGS.values()]


def _fits(
    suspect: Suspect, rules: Rules, counting: Counting, wrong: Tried, right: Tried
) -> Iterator[Fit]:
    """The suspect under each way of counting that could give all these results."""
    theirs = suspect.rules
    if (
        suspect.bug.name == "needs-a-spare-card"
        and theirs.face_down == 1
        and theirs.short != "lose"
    ):
        return  # It then plays as the house rule by which a short player loses.
    unsure = dict.fromkeys(COUNTINGS, 0)
    unmatched = dict.fromkeys(COUNTINGS, 0)
    for number, (case, said) in enumerate([*wrong, *right]):
        games = _games(suspect, case.setup)
        is_sure = len(games) == 1 and (games[0].winner is not None or games[0].has_crashed)
        for way in list(unsure):
            is_match = any(game.result(way) == said for game in games)
            if number < len(wrong) and not is_sure:
                unsure[way] += 1
                unmatched[way] += not is_match
            elif not is_match:
                del unsure[way]
        if not unsure:
            return
    for way, count in unsure.items():
        # Being able to give any result is no evidence: it must have foretold some of them.
        if count < len(wrong) or count - unmatched[way] > max(2, unmatched[way]):
            clauses = _clauses(suspect, rules, way, counting)
            if clauses:
                yield Fit(suspect, way, count, clauses)


def _games(suspect: Suspect, setup: Setup) -> list[Program]:
    """The different ways in which the suspect may play a deal."""
    pickups = [None] if pickup_is_fixed(suspect.rules) else PICKUPS
    games = {}
    for pickup in pickups:
        game = Program(setup, suspect.bug, suspect.only_seat)
        game.rules, game.pickup = suspect.rules, pickup
        game.play(LONGEST)
        games[game.winner, game.counts.battles, game.counts.by_ties.total()] = game
        if game.counts.battles == 1:
            break  # No won card was played.
    return list(games.values())


def _simplest(fits: list[Fit]) -> list[Fit]:
    """Those that foretell the most results, with the fewest differences."""

    def doubt(fit: Fit) -> tuple[int, int, bool]:
        return fit.unsure, len(fit.clauses), fit.suspect.only_seat is not None

    least = min(map(doubt, fits), default=None)
    best = [fit for fit in fits if doubt(fit) == least]
    if all(fit.suspect.bug != NO_BUG for fit in best):
        # Nobody is told that they have a bug while house rules explain as much.
        sound = [fit for fit in fits if fit.suspect.bug == NO_BUG and fit.unsure == best[0].unsure]
        best += sorted(sound, key=doubt)[:1]
    return best


def _rule_clauses(theirs: Rules, meant: Rules) -> list[str]:
    return [
        f"the rule for “{option.label}” is “{chosen(theirs, option).label}”"
        for option in OPTIONS
        if getattr(theirs, option.field) != getattr(meant, option.field)
    ]


def _clauses(suspect: Suspect, rules: Rules, way: Counting, counting: Counting) -> list[str]:
    clauses = []
    if suspect.only_seat is not None:
        clauses.append(f"{suspect.bug.description} when player {suspect.only_seat + 1} wins")
    elif suspect.bug != NO_BUG:
        clauses.append(suspect.bug.description)
    clauses += _rule_clauses(suspect.rules, rules)
    return clauses + [WAYS_IN_WORDS[each] for each in way if each not in counting]


def _headline(best: list[Fit]) -> str:
    causes = "; or one in which ".join(", and ".join(fit.clauses) for fit in best)
    which = "Some of the results" if best[0].unsure else "The results"
    return f"{which} are those of a program in which {causes}."


def _advice(best: list[Fit], bugs: tuple[Bug, ...]) -> str:
    sentences = []
    if len(best) > 1:
        sentences.append("These deals cannot tell which.")
    elif bugs:
        sentences.append(f"That is a bug. {bugs[0].hint}")
    elif not best[0].unsure:
        sentences.append("That is a different way to play or count, and these deals show no bug.")
    if best[0].unsure:
        sentences.append("The rest may have the same cause: change this, and run the deals again.")
    return " ".join(sentences)


def _what_is_seen(case: Case, said: Result | None, counting: Counting) -> str:
    """For results that point to no one suspect, as when a program has two bugs."""
    right = case.result(counting)
    if said is None:
        seen = "the program gives no result"
    elif said.winner != right.winner:
        seen = "the winner is wrong"
    else:
        figures = zip(("battles", "wars", "double wars"), said[1:], right[1:], strict=True)
        seen = " and ".join(
            f"the count of {noun} is {theirs:,} in place of {ours:,}"
            for noun, theirs, ours in figures
            if theirs != ours
        )
    return f"On the first deal that goes wrong, {seen}. That deal tests this: {case.tests}"
