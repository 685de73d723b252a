"""How a student's program is given a deal, and how its result is read."""

import re
import shlex
import shutil
import sys
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from cards.checker.cases import Case
from cards.checker.counting import Result
from cards.engine import WarError
from cards.engine.errors import quoted
from cards.engine.notation import write_cards

from . import processes

FILE = "{}"
# Colours and cursor movements, whose digits are no part of the result.
TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
# Not a part of 0.25, nor of a card such as 10D. A dash after a word or number is no minus sign.
WHOLE_NUMBER = re.compile(r"(?:(?<![\w-])-)?(?<!\d)(?<!\d\.)\d{1,18}(?!\w|\.\d)", re.ASCII)


@dataclass(frozen=True)
class Attempt:
    """What came of one deal: a result, or else the problem, as words that can follow "It"."""

    case: Case
    got: Result | None = None
    problem: str | None = None
    timed_out: bool = False


def read_command(text: str) -> list[str]:
    if sys.platform == "win32":
        text = text.replace("\\", "\\\\")  # There it parts folders, and escapes nothing.
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise WarError(f"--run cannot be split into words: {str(error).lower()}.") from None
    if not any(FILE in word for word in words):
        raise WarError('--run needs {} where the file goes, as in "python {}".')
    if FILE not in words[0] and not shutil.which(words[0]):
        raise WarError(f"--run starts with {quoted(words[0], 200)}, but there is no such command.")
    return words


def hands_of(case: Case) -> list[str]:
    return [write_cards(hand) for hand in case.setup.hands or ()]


def read_result(output: str) -> Result | None:
    numbers = deque(WHOLE_NUMBER.finditer(TERMINAL_CODE.sub("", output)), maxlen=4)
    return Result(*(int(number[0]) for number in numbers)) if len(numbers) == 4 else None


@dataclass(frozen=True)
class Launcher:
    command: list[str]
    seconds: float
    stop: Event

    def attempt(self, file: str, case: Case, expected: Result) -> Attempt:
        # A whole path cannot be taken for a flag, nor for a command of the same name.
        path = Path(file).absolute()
        words = [word.replace(FILE, str(path)) for word in self.command]
        try:
            path.stat()  # An interpreter would report a missing file as if it had crashed.
        except OSError as error:
            return Attempt(case, problem=f"could not be opened ({error.strerror})")
        try:
            finished = processes.run([*words, *hands_of(case)], self.seconds, self.stop)
        except OSError as error:
            return Attempt(case, problem=f"could not be started ({error.strerror}); check --run")
        return self._read(case, expected, finished)

    def _read(self, case: Case, expected: Result, finished: processes.Finished) -> Attempt:
        if finished.over_limit == "time":
            return Attempt(case, problem=f"did not end within {self.seconds:g} s", timed_out=True)
        if finished.over_limit == "output":
            return Attempt(case, problem=f"printed over {processes.MAX_OUTPUT_BYTES:,} bytes")
        got = read_result(finished.stdout)
        # After a crash, wrong numbers are more likely a part of a trace than a result.
        if finished.status != 0 and got != expected:
            return Attempt(case, problem=_crash(finished))
        if got is None:
            return Attempt(
                case, problem=f"printed fewer than four numbers{_ending(finished.stdout)}"
            )
        if not 0 <= got.winner <= case.setup.rules.players:
            problem = "did not end with the winner, battles, wars and double wars"
            return Attempt(case, problem=f"{problem}{_ending(finished.stdout)}")
        return Attempt(case, got)


def _crash(finished: processes.Finished) -> str:
    how = f"signal {-finished.status}" if finished.status < 0 else f"exit status {finished.status}"
    return f"crashed with {how}{_ending(finished.stderr)}"


def _ending(output: str) -> str:
    """The last line that is not indented, which in a stack trace is the error itself."""
    lines = [line for line in TERMINAL_CODE.sub("", output).splitlines() if line[:1].strip()]
    return f", saying {quoted(lines[-1], 120)}" if lines else ""
