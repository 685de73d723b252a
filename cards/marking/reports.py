"""A class's marks as text, JSON or CSV."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from typing import Any

from cards.engine.describing import rules_in_brief
from cards.engine.errors import printable
from cards.engine.notation import write_cards
from cards.text import counted

from .marks import Assignment, Failure, ProgramMark


def as_text(assignment: Assignment, marks: Sequence[ProgramMark]) -> str:
    total = assignment.total
    if assignment.games:
        task = f"The log of {counted(assignment.games, 'game')}, and seven statistics"
    else:
        task = f"{counted(total, 'deal')}, seed {assignment.seed}"
    lines = [f"{rules_in_brief(assignment.rules)}. {task}.", ""]
    for mark in marks:
        verdict = "FAIL" if mark.failures else "ok"
        lines.append(f"{verdict:4} {mark.passed:2} of {total}  {printable(mark.program)}")
        if mark.failures:
            lines += (f"     {line}" for line in _failure_lines(mark))
    return "".join(f"{line}\n" for line in lines)


def _failure_lines(mark: ProgramMark) -> Iterator[str]:
    failure = mark.failures[0]
    if failure.expected:
        yield f"Tests:    {failure.tests}"
        yield "Deal:     " + " ".join(f'"{write_cards(hand)}"' for hand in failure.deal)
        yield f"Expected: {failure.expected}"
        yield f"Got:      {failure.got or f'It {failure.problem}.'}"
    yield f"Hint:     {mark.hint}"


def as_json(assignment: Assignment, marks: Sequence[ProgramMark]) -> str:
    items = [
        {
            "program": mark.program,
            "passed": mark.passed,
            "total": assignment.total,
            "explanation": mark.hint,
            "failures": [_failure_item(failure) for failure in mark.failures],
            "seed": assignment.seed,
        }
        for mark in marks
    ]
    return json.dumps(items, indent=2) + "\n"


def _failure_item(failure: Failure) -> dict[str, Any]:
    return {
        "tests": failure.tests,
        "deal": [list(map(str, hand)) for hand in failure.deal],
        "expected": failure.expected._asdict() if failure.expected else None,
        "got": failure.got._asdict() if failure.got else None,
        "problem": f"It {failure.problem}." if failure.problem else None,
    }


def as_csv(assignment: Assignment, marks: Sequence[ProgramMark]) -> str:
    file = io.StringIO()
    file.write("program,passed,total,explanation,seed\n")
    # All text is quoted, since some spreadsheets would also start a new cell at a semicolon.
    writer = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    total = assignment.total
    for mark in marks:
        writer.writerow([_cell(mark.program), mark.passed, total, mark.hint, assignment.seed])
    # Excel reads a file as UTF-8 only if it starts with this mark.
    return file.getvalue() if file.getvalue().isascii() else f"\N{BOM}{file.getvalue()}"


def _cell(name: str) -> str:
    """An apostrophe stops a spreadsheet from taking the name for a formula."""
    text = printable(name)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
