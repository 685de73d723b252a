"""`python -m cards.simulation 1000`: the `simulate` command, with no Django."""

import argparse
from typing import NoReturn

from . import command
from .arguments import refuse, run_plainly


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        refuse(message)


parser = Parser("python -m cards.simulation", description=command.HELP, allow_abbrev=False)
command.add_arguments(parser)
run_plainly(lambda: command.simulate(parser.parse_args()))
