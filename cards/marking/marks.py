"""One program's mark, on test deals or on games of its own: what it failed, and one hint."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cards.checker.cases import Case
from cards.checker.counting import Counting, Counts, Result, play_and_count
from cards.checker.log import all_cards
from cards.checker.referee import Ruling, referee
from cards.engine import Game, Rules, WarError
from cards.engine.card import Hand
from cards.engine.notation import write_cards
from cards.engine.reader.grammar import Style
from cards.text import counted, listed

from .output import last_words, not_printed, read_result
from .processes import Finished
from .programs import CannotRun, Launcher

# A program that is stopped at a limit this often before its first result is not tried further.
MAX_STOPS = 3
LOG = "The log follows the rules."
STATISTICS = ["average battles", "average wars", "average double wars"]
STATISTICS += ["most battles", "fewest battles", "most wars", "fewest wars"]


@dataclass(frozen=True)
class Assignment:
    rules: Rules
    counting: Counting
    pickup_is_named: bool
    seed: int
    cases: Sequence[Case]
    games: int | None  # The program deals so many games itself, and there are no cases.

    @property
    def total(self) -> int:
        return len(self.cases) or 1 + len(STATISTICS)


class Failure(NamedTuple):
    tests: str
    problem: str | None  # Words that can follow "It". Without one, there is a wrong result.
    deal: Sequence[Hand] = ()
    expected: Result | None = None
    got: Result | None = None


class ProgramMark(NamedTuple):
    program: str
    passed: int
    failures: list[Failure]
    hint: str | None  # About the first failure.


Verdict = tuple[list[Failure], str | None]  # And the hint.


def mark(file: str, assignment: Assignment, launcher: Launcher) -> ProgramMark:
    judge = _on_own_games if assignment.games else _on_test_deals
    try:
        with launcher.prepared(file) as copy:
            failures, hint = judge(copy, assignment, launcher)
    except CannotRun as error:
        failures, hint = _all_failed(assignment, str(error)), f"It {error}."
    return ProgramMark(file, assignment.total - len(failures), failures, hint)


def _all_failed(assignment: Assignment, problem: str) -> list[Failure]:
    if assignment.games:
        return [Failure(LOG, problem), *(_unprinted(name, problem) for name in STATISTICS)]
    return [_failed(case, assignment.counting, problem) for case in assignment.cases]


def _failed(case: Case, counting: Counting, problem: str | None) -> Failure:
    return Failure(case.tests, problem, case.setup.deal(), case.result(counting))


def _on_test_deals(copy: Path, assignment: Assignment, launcher: Launcher) -> Verdict:
    failures: list[Failure] = []
    counting, hint, stops, has_answered = assignment.counting, None, 0, False
    for case in assignment.cases:
        if stops >= MAX_STOPS and not has_answered:
            failures.append(_failed(case, counting, f"was not run, after {stops} stops at a limit"))
            continue
        finished = launcher.start(copy, *map(write_cards, case.setup.deal()))
        got = None if finished.over_limit else read_result(finished.stdout)
        stops += bool(finished.over_limit)
        has_answered |= bool(got)
        if not (got and _is_right(got, case, counting)):
            # After a crash, wrong numbers are more likely a part of a trace than a result.
            problem = _trouble(finished) or _no_result(got, finished.stdout, assignment.rules)
            failures.append(_failed(case, counting, problem)._replace(got=None if problem else got))
        elif _doubles_a_card(_objection(finished.stdout, case, assignment)):
            failures.append(_failed(case, counting, "doubled a card"))
        if failures and not hint:
            ruling = _objection(finished.stdout, case, assignment)
            hint = " ".join([_what_is_seen(failures[0]), *(ruling.answer if ruling else ())])
    return failures, hint


def _either_way(counts: Counts) -> list[Counts]:
    """Sound programs differ on whether a tie counts if no card can be laid for its war."""
    return [
        counts,
        replace(counts, by_ties=counts.by_wars),
        replace(counts, by_wars=counts.by_ties),
    ]


def _is_right(got: Result, case: Case, counting: Counting) -> bool:
    counts, winner = play_and_count(Game(case.setup)), case.result().winner
    right = [Result(winner, **each.counted(counting)) for each in _either_way(counts)]
    return all(figure in allowed for figure, *allowed in zip(got, *right, strict=True))


def _trouble(finished: Finished) -> str | None:
    if finished.over_limit or not finished.status:
        return finished.over_limit
    how = f"signal {-finished.status}" if finished.status < 0 else f"exit status {finished.status}"
    return f"crashed with {how}{last_words(finished.stderr)}"


def _no_result(got: Result | None, output: str, rules: Rules) -> str | None:
    if got is None:
        return f"printed fewer than four numbers{last_words(output)}"
    if not 0 <= got.winner <= rules.players:
        return f"did not end with the winner, battles, wars and double wars{last_words(output)}"
    return None


def _what_is_seen(failure: Failure) -> str:
    if not (failure.got and failure.expected):
        return f"It {failure.problem}."
    names = ("winner", "battles", "wars", "double wars")
    figures = zip(names, failure.got, failure.expected, strict=True)
    wrong = [f"{noun} {got}, not {ours}" for noun, got, ours in figures if got != ours]
    return f"It gave {'; '.join(wrong)}. That deal tests this: {failure.tests}"


def _objection(output: str, case: Case, assignment: Assignment) -> Ruling | None:
    one, two, *_ = case.setup.deal()
    try:
        ruling = _refereed(output, assignment, (one, two))
    except WarError:  # On a test deal, a program need print no log.
        return None
    return ruling if ruling.verdict in ("wrong", "other-rules") else None


def _doubles_a_card(ruling: Ruling | None) -> bool:
    """That can leave a result right. A log's other faults may lie only in how it is printed."""
    if not (ruling and ruling.fault and ruling.fault.step.after):
        return False
    before, after = ruling.fault.step.before, ruling.fault.step.after
    return bool(Counter(all_cards(after)) - Counter(all_cards(before)))


def _refereed(log: str, assignment: Assignment, dealt: tuple[Hand, Hand] | None = None) -> Ruling:
    """By whichever way to count a last tie suits the log better."""
    judge = partial(
        referee, log, pickup_is_named=assignment.pickup_is_named, dealt=dealt, most_lines=None
    )
    ruling = judge(assignment.rules, assignment.counting, Style())
    if {assignment.counting.wars, ruling.counting.wars} == {"wars", "ties"}:
        other_way = assignment.counting._replace(wars=ruling.counting.wars)
        return judge(assignment.rules, other_way, Style())
    return ruling


def _on_own_games(copy: Path, assignment: Assignment, launcher: Launcher) -> Verdict:
    """Without a right log there are no right statistics to look for, so it earns nothing."""
    finished = launcher.start(copy, str(assignment.games))
    trouble = _trouble(finished)

    def nothing(problem: str, *words: str) -> Verdict:
        hint = " ".join([f"It {trouble or problem}.", *words])
        return _all_failed(assignment, trouble or problem), hint

    try:
        ruling = _refereed(finished.stdout, assignment)
    except WarError as error:
        return nothing("printed no log that can be read", str(error))
    if trouble and ruling.verdict == "unfinished" and ruling.breaks_off:
        return nothing(trouble, ruling.answer[0])
    if ruling.verdict in ("wrong", "other-rules") or ruling.breaks_off or not ruling.results:
        return nothing("did not log whole games by the rules", *ruling.answer)
    # A game that loops or was given up may count among those asked for, or be dealt again.
    if finished.over_limit or assignment.games not in (ruling.games, len(ruling.results)):
        return nothing(f"logged {counted(ruling.games, 'game')}, not {assignment.games}")
    return _on_statistics(ruling, finished)


def _on_statistics(ruling: Ruling, finished: Finished) -> Verdict:
    ways = zip(*map(_either_way, ruling.results), strict=True)
    right = [dict(zip(STATISTICS, _seven(way, ruling.counting), strict=True)) for way in ways]
    missing = min((not_printed(figures, finished.stdout) for figures in right), key=len)
    if not missing:
        return [], None
    shown = {name: f"{name} ({round(float(value), 4):.10g})" for name, value in missing.items()}
    failures = [_unprinted(name, f"did not print the {shown[name]}") for name in missing]
    hint = f"The log is right, but it did not print the {listed(list(shown.values()))}."
    if len(ruling.results) < ruling.games:
        hint += " Games that loop or were given up are left out of the statistics."
    if problem := _trouble(finished):
        hint += f" It {problem}."
    return failures, hint


def _seven(games: Sequence[Counts], counting: Counting) -> Iterator[Decimal]:
    battles, wars, doubles = zip(*(game.counted(counting).values() for game in games), strict=True)
    yield from (Decimal(sum(counts)) / len(games) for counts in (battles, wars, doubles))
    yield from map(Decimal, (max(battles), min(battles), max(wars), min(wars)))


def _unprinted(statistic: str, problem: str) -> Failure:
    return Failure(f"It prints the {statistic} of the logged games.", problem)
