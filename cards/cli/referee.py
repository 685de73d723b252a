"""The `referee` command."""

import argparse
import json
from collections.abc import Iterator
from textwrap import fill

from cards.checker.counting import read_counting
from cards.checker.log import Position
from cards.checker.referee import Ruling, referee
from cards.engine import WarError
from cards.engine.reader.grammar import NOTATION, Style
from cards.inputs.setups import read_setup

from . import arguments

HELP = (
    "Check your own War program battle by battle. Before every battle it prints both hands, as "
    '"@war 7H AC 10D | 2S 3S 9C", and after every game the winner (0 for a draw), battles, wars '
    'and double wars, as "@war end 1 270 16 1". Won cards may be in any order, unless --pickup '
    "names one."
)
MOST_MEGABYTES = 64  # A program in an endless game never stops printing.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="What it printed; - for standard input.")
    values = "; ".join(choice.label for choice in NOTATION.choices)
    parser.add_argument("--notation", metavar="VALUE", help=f"What the numbers mean. {values}.")
    parser.add_argument("--top-last", action="store_true", help="Each hand has its top card last.")
    arguments.add_counting_argument(parser)
    arguments.add_format_argument(parser, "text", "json")
    arguments.add_rule_arguments(parser)


def run(options: argparse.Namespace) -> None:
    rules = read_setup(arguments.given_in(options)).setup.rules
    counting = read_counting(options.counting)
    notation = NOTATION.read(options.notation) if options.notation else NOTATION.classic
    ruling = referee(
        _read_log(options.file),
        rules,
        counting,
        Style(str(notation), options.top_last),
        pickup_is_named=options.pickup is not None,
        most_lines=None,
    )
    print(json.dumps(ruling.as_json()) if options.format == "json" else "\n".join(_lines(ruling)))


def _read_log(name: str) -> bytes:
    most = MOST_MEGABYTES * 2**20
    data = arguments.read_file(name, most)
    if len(data) > most:
        raise WarError(f"The log is over {MOST_MEGABYTES} MB: give fewer games, or only its start.")
    return data


def _lines(ruling: Ruling) -> Iterator[str]:
    yield from (fill(sentence, 100) for sentence in ruling.answer)
    fault = ruling.fault
    if fault and not fault.step.is_deal:
        step = fault.step
        yield from _shown("Before the battle", step.before)
        if fault.expected:
            order = ", with the won cards in any order" if ruling.rules.pickup == "shuffled" else ""
            yield from _shown(f"What should follow{order}", fault.expected)
        if step.after:
            yield from _shown("What followed", step.after)
        else:
            yield " ".join(map(str, ["\nWhat followed: the end", *(step.end or ())]))
    elif fault and fault.step.game > 1:
        yield from _shown("That deal", fault.step.before)
    yield from _shown("The first position, as it was read, top card first", ruling.first_position)


def _shown(title: str, position: Position) -> Iterator[str]:
    yield f"\n{title}:"
    for number, held in enumerate(position, 1):
        yield fill(f"  Player {number}: {held}", 100, subsequent_indent=" " * 12)
