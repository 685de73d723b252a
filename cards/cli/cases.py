"""The `cases` command."""

import argparse

from cards.checker.cases import handout
from cards.checker.counting import read_counting
from cards.inputs.setups import read_setup

from .arguments import add_counting_argument, add_format_argument, add_rule_arguments, given_in

HELP = "Print deals that each test one rule of a War program, with the right results."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_format_argument(parser, "text", "json")
    add_counting_argument(parser)
    add_rule_arguments(parser)


def run(options: argparse.Namespace) -> None:
    rules = read_setup(given_in(options)).setup.rules
    print(handout(options.format, rules, read_counting(options.counting)), end="")
