"""One program's mark: the deals that it failed, and one hint."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cards.checker.cases import Case
from cards.checker.counting import Counting, Result
from cards.engine import Rules

from .programs import Attempt, Launcher

# A program that runs out of time this often before its first result is not tried further.
MAX_TIMEOUTS = 3


@dataclass(frozen=True)
class Assignment:
    rules: Rules
    counting: Counting
    seed: int
    cases: Sequence[Case]

    def expected(self, case: Case) -> Result:
        return case.result(self.counting)


@dataclass(frozen=True)
class ProgramMark:
    program: str
    passed: int
    failures: list[Attempt]  # The hint is about the first.
    hint: str | None


def mark(
    file: str, assignment: Assignment, launcher: Launcher, advance: Callable[[], object]
) -> ProgramMark:
    attempts: list[Attempt] = []
    for case in assignment.cases:
        if _always_hangs(attempts):
            attempts.append(Attempt(case, problem=f"was not run, after {MAX_TIMEOUTS} timeouts"))
        else:
            attempts.append(launcher.attempt(file, case, assignment.expected(case)))
        advance()
    failures = [each for each in attempts if each.got != assignment.expected(each.case)]
    if not failures:
        return ProgramMark(file, len(attempts), [], None)
    hint = _what_is_seen(failures[0], assignment.expected(failures[0].case))
    return ProgramMark(file, len(attempts) - len(failures), failures, hint)


def _always_hangs(attempts: Sequence[Attempt]) -> bool:
    timeouts = sum(attempt.timed_out for attempt in attempts)
    return timeouts >= MAX_TIMEOUTS and not any(attempt.got for attempt in attempts)


def _what_is_seen(failure: Attempt, right: Result) -> str:
    if failure.got is None:
        return f"It gave no result: it {failure.problem}."
    figures = zip(("winner", "battles", "wars", "double wars"), failure.got, right, strict=True)
    wrong = [f"{noun} {got}, not {ours}" for noun, got, ours in figures if got != ours]
    return f"It gave {'; '.join(wrong)}. That deal tests this: {failure.case.tests}"
