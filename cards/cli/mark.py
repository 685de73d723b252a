"""The `mark` command."""

import argparse
import glob
import math
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event

from rich.console import Console
from rich.progress import Progress

from cards.checker.cases import cases_for
from cards.checker.counting import read_counting
from cards.engine import WarError
from cards.engine.errors import quoted
from cards.inputs.setups import read_setup
from cards.marking import reports
from cards.marking.marks import Assignment, ProgramMark, mark
from cards.marking.processes import Interrupted
from cards.marking.programs import FILE, Launcher, read_command

from .arguments import add_counting_argument, add_format_argument, add_rule_arguments, given_in
from .console import INTERRUPTED, tell

HELP = (
    "Run each War program on test deals, and mark it. The programs run on this computer with "
    "your rights: they can read, change or delete whatever you can."
)
FORMATS = {"text": reports.as_text, "json": reports.as_json, "csv": reports.as_csv}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = '%(prog)s [--run "python {}"] [options] FILE...'
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help='A program. It gets each hand as an argument, top card first: "7H AC 10D". The last '
        "four whole numbers that it prints are the winner (0 for a draw), battles, wars and "
        "double wars.",
    )
    parser.add_argument(
        "--run",
        default=FILE,
        metavar="COMMAND",
        help="How to start a program, with {} for its file. By default, the file itself.",
    )
    parser.add_argument("--seed", metavar="S", help="Draws the deals. By default, one is chosen.")
    parser.add_argument(
        "--timeout", default="10", metavar="SECONDS", help="For one deal; 10 by default."
    )
    add_counting_argument(parser)
    add_format_argument(parser, *FORMATS)
    add_rule_arguments(parser)


def run(options: argparse.Namespace) -> None:
    launcher = Launcher(read_command(options.run), _read_seconds(options.timeout), Event())
    assignment, files = _read_assignment(options), _expanded(options.files)
    marks: list[ProgramMark] = []
    with _noting_signals(launcher.stop), suppress(Interrupted):
        for number, file in enumerate(files, 1):
            title = f"Marking {number} of {len(files)}: {reports.printable(file)}"
            with _progress(title, len(assignment.cases)) as advance:
                marks.append(mark(file, assignment, launcher, advance))
    print(FORMATS[options.format](assignment, marks), end="", flush=True)
    if len(marks) < len(files):
        tell(f"Stopped: {len(marks)} of {len(files)} programs were marked.")
        sys.exit(INTERRUPTED)


def _read_assignment(options: argparse.Namespace) -> Assignment:
    setup = read_setup(given_in(options)).setup
    cases = cases_for(setup.rules, seed=setup.seed)
    return Assignment(setup.rules, read_counting(options.counting), setup.seed, cases)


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


@contextmanager
def _progress(title: str, deals: int) -> Iterator[Callable[[], object]]:
    tell(title)
    if not sys.stderr.isatty():
        yield lambda: None
        return
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Deals", total=deals)
        yield lambda: bar.advance(task)
