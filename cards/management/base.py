"""What our commands share: short help, and one plain sentence for each mistake."""

import argparse
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from django.core.management import BaseCommand, CommandParser, call_command
from django.db import DatabaseError

from cards import __version__
from cards.cli.console import refuse, run_plainly
from cards.engine import WarError
from cards.management.locks import migration_turn


class WarCommand(BaseCommand):
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        parser.error = refuse  # type: ignore[method-assign]
        return parser

    def get_version(self) -> str:
        return f"war {__version__}"

    def handle(self, *args: Any, **options: Any) -> None:
        run_plainly(lambda: self.run(argparse.Namespace(**options)))

    def run(self, options: argparse.Namespace) -> None:
        raise NotImplementedError


def library_command(module: ModuleType) -> type[WarCommand]:
    """A module of `cards.cli` as a Django command. Django lists only those that have a file."""

    class Command(WarCommand):
        help = module.HELP

        def add_arguments(self, parser: argparse.ArgumentParser) -> None:
            module.add_arguments(parser)

        def run(self, options: argparse.Namespace) -> None:
            module.run(options)

    return Command


@contextmanager
def database() -> Iterator[None]:
    """Bring the database up to date, and turn any failure of it into a sentence."""
    try:
        with migration_turn():
            call_command("migrate", verbosity=0, interactive=False)
        yield
    except (DatabaseError, sqlite3.Error) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise WarError(
            f"The database cannot be used ({cause}); check WAR_DATA_DIR or DATABASE_URL."
        ) from error
