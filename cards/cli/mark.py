"""The `mark` command."""

import argparse
import glob
import math
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event

from cards.checker.cases import cases_for
from cards.checker.counting import read_counting
from cards.engine import WarError
from cards.engine.errors import printable, quoted
from cards.inputs.counts import read_count
from cards.inputs.setups import read_setup
from cards.marking import reports
from cards.marking.marks import Assignment, ProgramMark, mark
from cards.marking.processes import MAX_OUTPUT_BYTES, Interrupted, Limits
from cards.marking.programs import FILE, Launcher, read_commands

from .arguments import add_counting_argument, add_format_argument, add_rule_arguments, given_in
from .console import INTERRUPTED, tell

HELP = (
    "Mark War programs, on games of their own or on test deals. The programs run on this computer "
    "with your rights: they can read, change or delete whatever you can."
)
MOST_GAMES = 1000  # A log is held in memory, and one game may fill a megabyte.
GAMES_PER_TIMEOUT = 10
FORMATS = {"text": reports.as_text, "json": reports.as_json, "csv": reports.as_csv}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = '%(prog)s [--games N] [--run "python {}"] [options] FILE...'
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="A program. On a test deal, it gets each hand as an argument, top card first: "
        '"7H AC 10D". The last four whole numbers that it prints are the winner (0 for a draw), '
        "battles, wars and double wars.",
    )
    parser.add_argument(
        "--games",
        metavar="N",
        help="In place of test deals, give each program N as its argument. It logs N games, as "
        "for `referee`, and then prints their seven statistics.",
    )
    parser.add_argument(
        "--build",
        default="",
        metavar="COMMAND",
        help='Run once, first, in a copy of the folder of each program: "javac *.java".',
    )
    parser.add_argument(
        "--run",
        default=FILE,
        metavar="COMMAND",
        help="How to start a program, with {} for its file. By default, the file itself.",
    )
    parser.add_argument("--seed", metavar="S", help="Draws the deals. By default, one is chosen.")
    parser.add_argument(
        "--timeout",
        default="10",
        metavar="SECONDS",
        help="For one deal or ten games; 10 by default.",
    )
    add_counting_argument(parser)
    add_format_argument(parser, *FORMATS)
    add_rule_arguments(parser)


def run(options: argparse.Namespace) -> None:
    commands = read_commands(options.build, options.run)
    assignment, files = _read_assignment(options), _expanded(options.files)
    limits = _limits(_read_seconds(options.timeout), assignment.games or 0)
    launcher = Launcher(*commands, files, limits)
    marks: list[ProgramMark] = []
    with _noting_signals(limits.stop), suppress(Interrupted):
        for number, file in enumerate(files, 1):
            tell(f"Marking {number} of {len(files)}: {printable(file)}")
            marks.append(mark(file, assignment, launcher))
    print(FORMATS[options.format](assignment, marks), end="", flush=True)
    if len(marks) < len(files):
        tell(f"Stopped: {len(marks)} of {len(files)} programs were marked.")
        sys.exit(INTERRUPTED)


def _read_assignment(options: argparse.Namespace) -> Assignment:
    setup = read_setup(given_in(options)).setup
    rules, counting = setup.rules, read_counting(options.counting)
    games = None if options.games is None else read_count(options.games, MOST_GAMES)
    if games and rules.players != 2:
        raise WarError(f"--games is for two players, not {rules.players}.")
    cases = [] if games else cases_for(rules, seed=setup.seed)
    return Assignment(rules, counting, options.pickup is not None, setup.seed, cases, games)


def _limits(seconds: float, games: int) -> Limits:
    seconds *= max(1, games / GAMES_PER_TIMEOUT)
    return Limits(seconds, Event(), MAX_OUTPUT_BYTES * (1 + games))


def _read_seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise WarError(f"--timeout must be a number of seconds above 0, not {quoted(text)}.")


def _expanded(names: list[str]) -> list[str]:
    """The shells of Windows leave *.py for the command to expand."""
    if sys.platform == "win32":
        return [file for name in names for file in sorted(glob.glob(name)) or [name]]  # noqa: PTH207
    return names


@contextmanager
def _noting_signals(stop: Event) -> Iterator[None]:
    """Ctrl-C, `kill` and a closed terminal only ask us to stop, so the program is ended first."""
    with ExitStack() as handlers:
        for number in signal.Signals:
            asks_to_stop = number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
            if asks_to_stop and signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
                before = signal.signal(number, lambda *_: stop.set())
                handlers.callback(signal.signal, number, before)
        yield
