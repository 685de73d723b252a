"""The `simulate` command, which `python -m cards.simulation` shares with `manage.py`."""

import argparse
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn, TextIO

from cards.engine import WarError
from cards.engine.errors import quoted, read_whole
from cards.inputs.counts import read_count
from cards.limits import MAX_GAMES, MAX_THREADS
from cards.simulation.execution.engines import KERNEL
from cards.simulation.reporting import exports
from cards.simulation.reporting.report import text_report
from cards.simulation.results import Results
from cards.simulation.simulation import Simulation

from .arguments import add_format_argument, add_setup_arguments, read_options
from .console import INTERRUPTED, tell

HELP = "Play many games and report the statistics."
FORMATS = {"text": text_report, "json": exports.summary_json, "csv": exports.summary_csv}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s N [--seed S] [--preset NAME] [options]"
    games = parser.add_argument(
        "games", nargs="+", metavar="N", help="How many games, such as 1000, 10k or 2.5M."
    )
    games.required = False  # After --hands, argparse takes it for one more hand.
    add_setup_arguments(parser)
    add_format_argument(parser, *FORMATS)
    parser.add_argument("--per-game", metavar="FILE", help="Write a CSV row for each game.")
    parser.add_argument(
        "--extra-columns", action="store_true", help="Add flips, aces_1 and strength_1 to the rows."
    )
    parser.add_argument("--threads", metavar="T", help="One for each core, unless given.")
    parser.add_argument("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")


def run(options: argparse.Namespace) -> None:
    simulation = _read_simulation(options)
    warnings.showwarning = lambda message, *_, **__: tell(str(message))
    keep_rows, rows_file = options.per_game is not None, None
    with (
        ExitStack() as files,
        _progress_bar(simulation.n) as show_progress,
        _noting_ctrl_c() as interrupted,
        closing(simulation.chunks(interrupted, keep_rows=keep_rows)) as chunks,
    ):
        for played in chunks:
            if keep_rows:
                if not rows_file:  # Only now, so that a run that never starts leaves it alone.
                    rows_file = files.enter_context(_open_for_rows(options.per_game))
                    rows_file.write(exports.games_header(options.extra_columns))
                rows_file.write(exports.games_csv(played, options.extra_columns))
            show_progress(simulation.tally.games)
    print(FORMATS[options.format](Results(simulation.setup, simulation.tally)), end="", flush=True)
    if interrupted.is_set():
        _exit_interrupted(simulation.tally.games, simulation.n)


def _exit_interrupted(played: int, asked: int) -> NoReturn:
    if played:
        tell(f"Stopped: these are games 1 to {played:,} of {asked:,}.")
    else:
        tell("Stopped before any game had finished.")
    if KERNEL.loading:
        os._exit(INTERRUPTED)  # An orderly exit would take LLVM apart while it is still in use.
    sys.exit(INTERRUPTED)


def _read_simulation(options: argparse.Namespace) -> Simulation:
    games = _read_games(options)
    threads = _read_threads(options.threads)
    _check_per_game(options.per_game, options.deal)
    if options.extra_columns and options.per_game is None:
        raise WarError("--extra-columns are for the rows of --per-game FILE, so give that too.")
    cluster = os.environ.get("WAR_CLUSTER", "") if options.cluster is None else options.cluster
    setup = read_options(options).setup
    return Simulation(games, setup, threads=threads, cluster=cluster.strip())


def _read_games(options: argparse.Namespace) -> int:
    if options.games:
        return read_count(" ".join(options.games), MAX_GAMES)  # A shell splits 1 000 000 in three.
    # In `--hands A B 1000`, argparse took N for a hand. It is the longest count at their end.
    words = options.hands or []
    for hands in range(2, len(words)):
        if options.players in (None, str(hands)):
            with suppress(WarError):
                games = read_count(" ".join(words[hands:]), MAX_GAMES)
                options.hands = words[:hands]
                return games
    raise WarError("The following arguments are required: N.")


def _read_threads(given: str | None) -> int | None:
    if given is not None:
        return read_whole(given, 1, MAX_THREADS, "The number of threads")
    setting = os.environ.get("WAR_THREADS", "").strip()
    return read_whole(setting, 1, MAX_THREADS, "WAR_THREADS") if setting else None


def _check_per_game(name: str | None, deal: str | None) -> None:
    if name == "-":
        raise WarError("Give --per-game the name of a file, as standard output holds the report.")
    with suppress(OSError):  # Such as a file that is not there yet.
        if name and deal and Path(name).samefile(deal):
            raise WarError("The rows would overwrite the deal: give --per-game another file.")


def _open_for_rows(name: str) -> TextIO:
    try:
        return Path(name).open("w", encoding="ascii", newline="")
    except OSError as error:
        raise WarError(f"Cannot write {quoted(name, 200)}: {error.strerror}.") from None


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty() or not find_spec("rich"):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(f"Playing {games:,} games", total=games)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def _noting_ctrl_c() -> Iterator[threading.Event]:
    """The first Ctrl-C stops between chunks, so the tally is exact. A second stops at once."""
    pressed = threading.Event()

    def note(*_: object) -> None:
        pressed.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, note)
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)
