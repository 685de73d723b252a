"""The command-line options that the commands share."""

import argparse
import sys
from pathlib import Path

from cards.checker.counting import WAYS
from cards.engine import WarError
from cards.engine.errors import quoted
from cards.engine.options import OPTIONS, PRESETS, ForEachPlayer, spell
from cards.engine.reader.grammar import NOTATION, SPLIT
from cards.inputs.setups import NAMES, TypedSetup, deal_warnings, read_setup
from cards.limits import MAX_DEAL_BYTES

from .console import tell


def add_setup_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", metavar="S", help="The same seed gives the same games.")
    add_rule_arguments(parser)
    _add_deal_arguments(parser)


def add_format_argument(parser: argparse.ArgumentParser, *formats: str) -> None:
    parser.add_argument("--format", type=str.lower, choices=formats, default="text")


def add_counting_argument(parser: argparse.ArgumentParser) -> None:
    """Its text is for `read_counting`."""
    ways = "; ".join(", ".join(ways) for ways in WAYS.values())
    parser.add_argument(
        "--counting",
        default="",
        metavar="WAYS",
        help=f"How the program counts, such as flips,ties. The first of each is ours: {ways}.",
    )


def add_rule_arguments(parser: argparse.ArgumentParser) -> None:
    """The preset and the players, which most people want, are listed before the house rules."""
    house_rules = parser.add_argument_group("house rules", "An option overrides the preset.")
    parser.add_argument(
        "--preset", default="classic", metavar="NAME", help=f"One of {', '.join(PRESETS)}."
    )
    for option in OPTIONS:
        flag = f"--{option.name}"
        rules = parser if option.name == "players" else house_rules
        if option.is_switch:
            rules.add_argument(flag, action=argparse.BooleanOptionalAction, help=option.help)
        elif len(option.choices) > 1:
            values = ", ".join(spell(choice.value) for choice in option.choices)
            each = " Or one each: high-first,shuffled." if isinstance(option, ForEachPlayer) else ""
            rules.add_argument(flag, metavar="VALUE", help=f"{option.help} One of {values}.{each}")
        else:
            rules.add_argument(flag, metavar="N", help=option.help)


def _add_deal_arguments(parser: argparse.ArgumentParser) -> None:
    deal = parser.add_argument_group("your own deal", "Hands are written top card first.")
    deal.add_argument("--hands", nargs="+", metavar="HAND", help='Two to four: "AS 10H" "2C KD".')
    deal.add_argument("--deal", metavar="FILE", help="A file of the hands; - for standard input.")
    for option in (NOTATION, SPLIT):
        values = "; ".join(choice.label for choice in option.choices)
        deal.add_argument(f"--{option.name}", metavar="VALUE", help=f"{option.help} {values}.")
    deal.add_argument(
        "--top-last", action="store_true", help="Each hand, or the deck, has its top card last."
    )
    deal.add_argument(
        "--shuffle-hands", action="store_true", help="Shuffle each hand before each game."
    )


def given_in(options: argparse.Namespace) -> dict[str, str]:
    values = {name: getattr(options, name.replace("-", "_"), None) for name in NAMES}
    return {name: spell(value) for name, value in values.items() if value is not None}


def read_options(options: argparse.Namespace, *, shows_names: bool = False) -> TypedSetup:
    """`shows_names` is for a command whose result has the hands' labels in it."""
    if options.hands and options.deal is not None:
        raise WarError("Give either --hands or --deal, not both.")
    file = None if options.deal is None else read_file(options.deal, MAX_DEAL_BYTES)
    typed = read_setup(given_in(options), options.hands or (), file)
    for warning in typed.notes.warnings + deal_warnings(typed.setup):
        tell(f"Warning: {warning}")
    if not shows_names:
        for sentence in typed.notes.about_names:
            tell(sentence)
    return typed


def read_file(name: str, limit: int) -> bytes:
    """At most one byte past the limit, which is enough to refuse it however large the file is."""
    if name == "-" and sys.stdin is None:
        raise WarError("There is no standard input to read from.")
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise WarError(f"Cannot read {quoted(name, 200)}: {error.strerror}.") from None
