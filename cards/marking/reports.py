"""A class's marks as text, JSON or CSV."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from typing import Any

from cards.checker.counting import Result
from cards.engine.describing import rules_in_brief
from cards.text import counted

from .marks import Assignment, ProgramMark
from .programs import Attempt, hands_of


def printable(name: str) -> str:
    """Students choose their files' names, which may hold line breaks and terminal controls."""
    return "".join(char if char.isprintable() else "?" for char in name)


def as_text(assignment: Assignment, marks: Sequence[ProgramMark]) -> str:
    total = len(assignment.cases)
    lines = [
        f"{rules_in_brief(assignment.rules)}. {counted(total, 'deal')}, seed {assignment.seed}.",
        "",
    ]
    for mark in marks:
        verdict = "FAIL" if mark.failures else "ok"
        lines.append(f"{verdict:4} {mark.passed:2} of {total}  {printable(mark.program)}")
        if mark.failures:
            lines += (f"     {line}" for line in _failure_lines(assignment, mark))
    return "".join(f"{line}\n" for line in lines)


def _failure_lines(assignment: Assignment, mark: ProgramMark) -> Iterator[str]:
    failure = mark.failures[0]
    yield f"Tests:    {failure.case.tests}"
    yield "Deal:     " + " ".join(f'"{hand}"' for hand in hands_of(failure.case))
    yield f"Expected: {_figures(assignment.expected(failure.case))}"
    yield f"Got:      {_figures(failure.got) if failure.got else f'it {failure.problem}'}"
    yield f"Hint:     {mark.hint}"


def _figures(result: Result) -> str:
    return "winner {}, battles {}, wars {}, double wars {}".format(*result)


def as_json(assignment: Assignment, marks: Sequence[ProgramMark]) -> str:
    items = [
        {
            "program": mark.program,
            "passed": mark.passed,
            "total": len(assignment.cases),
            "explanation": mark.hint,
            "failures": [_failure_item(assignment, failure) for failure in mark.failures],
            "seed": assignment.seed,
        }
        for mark in marks
    ]
    return json.dumps(items, indent=2) + "\n"


def _failure_item(assignment: Assignment, failure: Attempt) -> dict[str, Any]:
    return {
        "tests": failure.case.tests,
        "deal": [hand.split() for hand in hands_of(failure.case)],
        "expected": assignment.expected(failure.case)._asdict(),
        "got": failure.got._asdict() if failure.got else None,
        "problem": f"It {failure.problem}." if failure.problem else None,
    }


def as_csv(assignment: Assignment, marks: Sequence[ProgramMark]) -> str:
    file = io.StringIO()
    file.write("program,passed,total,explanation,seed\n")
    # All text is quoted, since some spreadsheets would also start a new cell at a semicolon.
    writer = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    total = len(assignment.cases)
    for mark in marks:
        writer.writerow([_cell(mark.program), mark.passed, total, mark.hint, assignment.seed])
    return file.getvalue()


def _cell(name: str) -> str:
    """An apostrophe stops a spreadsheet from taking the name for a formula."""
    text = printable(name)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
