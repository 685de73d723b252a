import argparse

from cards.management.base import WarCommand
from cards.simulation import command


class Command(WarCommand):
    help = command.HELP

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        command.add_arguments(parser)

    def run(self, options: argparse.Namespace) -> None:
        command.simulate(options)
