"""The `simulate` command, which `python -m cards.simulation` shares with `manage.py`."""

import argparse
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn, TextIO

from cards.engine import WarError
from cards.engine.errors import quoted, read_whole
from cards.inputs.counts import read_count
from cards.limits import MAX_GAMES, MAX_THREADS
from cards.simulation.execution.chunk import Played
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
    with (
        _per_game_file(options.per_game, options.extra_columns) as write_rows,
        _progress_bar(simulation.n) as show_progress,
        _noting_ctrl_c() as interrupted,
        closing(simulation._chunks(interrupted, keep_rows=options.per_game is not None)) as chunks,
    ):
        for played in chunks:
            write_rows(played)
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
    words = options.hands or []
    for hands in range(2, len(words)):
        if options.players in (None, str(hands)):
            with suppress(WarError):
                games, options.hands = read_count(" ".join(words[hands:]), MAX_GAMES), words[:hands]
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


@contextmanager
def _per_game_file(name: str | None, extra: bool) -> Iterator[Callable[[Played], object]]:
    """The file is opened by the first rows, so that a run that never starts leaves it alone."""
    if name is None:
        yield lambda played: None
        return
    with ExitStack() as files:
        file = cache(lambda: files.enter_context(_begin_rows(name, extra)))
        yield lambda played: file().write(exports.games_csv(played, extra))


def _begin_rows(name: str, extra: bool) -> TextIO:
    try:
        file = Path(name).open("w", encoding="ascii", newline="")  # noqa: SIM115
    except OSError as error:
        raise WarError(f"Cannot write {quoted(name, 200)}: {error.strerror}.") from None
    file.write(exports.games_header(extra))
    return file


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
