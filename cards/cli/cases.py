"""The `cases` command."""

import argparse

from cards.checker import handout
from cards.inputs.setups import read_setup

from .arguments import add_format_argument, add_rule_arguments, given_in

HELP = "Print small deals that each test one rule of a War program, with the right results."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_format_argument(parser, "text", "json")
    add_rule_arguments(parser)


def run(options: argparse.Namespace) -> None:
    given = given_in(options)
    print(handout.written(options.format, read_setup(given).setup.rules, given), end="")
