"""The `explain` command."""

import argparse
import json
from collections.abc import Iterator
from textwrap import fill

from cards import limits
from cards.checker.answers import Answer, explain
from cards.checker.counting import read_counting
from cards.checker.questions import (
    EXTREMES,
    NOUNS,
    Question,
    known_rules,
    read_average,
    read_game_count,
    read_winner,
)
from cards.engine import WarError
from cards.inputs.counts import read_count
from cards.simulation.reporting.wording import as_flags, game_command

from .arguments import (
    add_counting_argument,
    add_format_argument,
    add_setup_arguments,
    given_in,
    read_options,
)

HELP = (
    "Say which rules fit your own War program's averages, or its result on one deal. "
    "A rule flag means: I mean to play this rule."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", metavar="N", help="The figures are averages over N games.")
    parser.add_argument(
        "--battles", required=True, metavar="B", help="The battles, just as printed."
    )
    parser.add_argument("--wars", metavar="W", help="The wars, if your program counts them.")
    parser.add_argument("--double-wars", metavar="D", help="The double wars, likewise.")
    for label in EXTREMES.values():
        flag = f"--{label.replace(' ', '-')}"
        parser.add_argument(flag, metavar="N", help=f"With --games: the {label} in one game.")
    parser.add_argument("--winner", metavar="PLAYER", help="With a deal: 1, 2 and so on, or draw.")
    add_counting_argument(parser)
    add_format_argument(parser, "text", "json")
    add_setup_arguments(parser)


def run(options: argparse.Namespace) -> None:
    answer = explain(_read_question(options))
    print(json.dumps(answer.as_json()) if options.format == "json" else "\n".join(_lines(answer)))


def _read_question(options: argparse.Namespace) -> Question:
    setup = read_options(options).setup
    if (options.games is None) == (setup.hands is None):
        raise WarError("Give either --games for averages, or --hands or --deal for one game.")
    if options.winner is not None and not setup.hands:
        raise WarError("--winner is for one game, and cannot go with --games.")
    extremes = {name: getattr(options, name) for name in EXTREMES}
    extremes = {name: text for name, text in extremes.items() if text is not None}
    if extremes and setup.hands:
        raise WarError("The most and the fewest are for many games, and need --games.")
    read = read_game_count if setup.hands else read_average
    texts = {name: getattr(options, name) for name in NOUNS}
    return Question(
        setup,
        known_rules(given_in(options)),
        {name: read(text, name) for name, text in texts.items() if text is not None},
        games=None if setup.hands else read_count(options.games, limits.MAX_GAMES),
        winner=None if options.winner is None else read_winner(options.winner),
        extremes={name: read_game_count(text, name) for name, text in extremes.items()},
        counting=read_counting(options.counting),
    )


def _lines(answer: Answer) -> Iterator[str]:
    yield from (answer.asked, "", _wrapped(answer.headline), *map(_wrapped, answer.remarks))
    if answer.findings:
        yield f"\n{answer.findings_title} (all else is as you gave it, or classic):"
    for finding in answer.findings:
        yield _wrapped(f"{finding.words} {finding.remark}", "  - ")
        if finding.game:
            yield f"    {game_command(finding.game)} --trace"
    yield "\nTo have every battle checked, make your program print a log:"
    yield " ".join(["  war referee", *as_flags(answer.question.spelled), "FILE"])


def _wrapped(text: str, bullet: str = "") -> str:
    return fill(text, 100, initial_indent=bullet, subsequent_indent=" " * len(bullet))
