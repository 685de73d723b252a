"""The `explain` command."""

import argparse
import json
from collections.abc import Iterator
from textwrap import fill

from cards import limits
from cards.checker.answers import Answer, OpenPoint, from_averages, from_one_deal
from cards.checker.one_deal import OneDeal
from cards.checker.questions import (
    NOUNS,
    Question,
    known_rules,
    read_average,
    read_game_count,
    read_winner,
)
from cards.engine import WarError
from cards.engine.notation import write_cards
from cards.inputs.counts import read_count
from cards.simulation.reporting.wording import game_command

from .arguments import add_format_argument, add_setup_arguments, given_in, read_options

HELP = (
    "Say why your own War program's numbers differ, from its averages or from one deal. "
    "A rule flag means: I know this rule of mine."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", metavar="N", help="The figures are averages over N games.")
    parser.add_argument(
        "--battles", required=True, metavar="B", help="The battles, just as printed."
    )
    parser.add_argument("--wars", metavar="W", help="The wars, if your program counts them.")
    parser.add_argument("--double-wars", metavar="D", help="The double wars, likewise.")
    parser.add_argument("--winner", metavar="PLAYER", help="With a deal: 1, 2 and so on, or draw.")
    add_format_argument(parser, "text", "json")
    add_setup_arguments(parser)


def run(options: argparse.Namespace) -> None:
    question = _read_question(options)
    if question.games:
        answer = from_averages(question)
    else:
        search = OneDeal(question)
        search.play(limits.CHECK_STEPS)
        answer = from_one_deal(search)
    print(json.dumps(answer.as_json()) if options.format == "json" else "\n".join(_lines(answer)))


def _read_question(options: argparse.Namespace) -> Question:
    setup = read_options(options).setup
    if (options.games is None) == (setup.hands is None):
        raise WarError("Give either --games for averages, or --hands or --deal for one game.")
    if options.winner is not None and not setup.hands:
        raise WarError("--winner is for one game, and cannot go with --games.")
    read = read_game_count if setup.hands else read_average
    texts = {name: getattr(options, name) for name in NOUNS}
    return Question(
        setup,
        known_rules(given_in(options)),
        {name: read(text, name) for name, text in texts.items() if text is not None},
        games=None if setup.hands else read_count(options.games, limits.MAX_GAMES),
        winner=None if options.winner is None else read_winner(options.winner),
    )


def _lines(answer: Answer) -> Iterator[str]:
    yield from (answer.asked, "", _wrapped(answer.headline), *map(_wrapped, answer.remarks))
    if answer.causes:
        yield "\nCommon causes:"
        yield from (_wrapped(cause, "  - ") for cause in answer.causes)
    if answer.findings:
        rest = "classic" if answer.question.rest_is_classic else "as you gave it, or classic"
        yield f"\n{'What fits' if answer.fits else 'The nearest'} (all else is {rest}):"
    for number, finding in enumerate(answer.findings, 1):
        yield _wrapped(f"{finding.words} {finding.remark}", f"  {number}. ")
        if finding.game:
            yield f"     {game_command(finding.game)} --trace"
    if answer.unlisted:
        yield f"  And {answer.unlisted:,} more, which --format json lists."
    for point in answer.open_points:
        yield from _open_point_lines(point)
    if any(point.deal for point in answer.open_points):
        yield "\nThese results suppose that the rest of the first explanation is right."


def _open_point_lines(point: OpenPoint) -> Iterator[str]:
    yield f"\n{_wrapped(f'{point.title} is still open. {point.advice}')}"
    for number, hand in enumerate(point.deal.deal() if point.deal else (), 1):
        yield f"  Player {number}: {write_cards(hand)}"
    for result, meaning in point.results:
        yield _wrapped(f"{meaning[:-1]}: {result[:1].lower()}{result[1:]}", "  - ")


def _wrapped(text: str, bullet: str = "") -> str:
    return fill(text, 100, initial_indent=bullet, subsequent_indent=" " * len(bullet))
