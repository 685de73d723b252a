"""What our commands share: short help, and one plain sentence for each mistake."""

import argparse
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from django.core.management import BaseCommand, CommandParser, call_command
from django.db import DatabaseError, connection

from cards import __version__
from cards.cli.console import refuse, run_plainly
from cards.engine import WarError
from cards.management.files import keep_database_private

MIGRATION_LOCK = 0x574153  # Any number that nothing else in PostgreSQL locks.
MIGRATION_SECONDS = 600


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
        with _sqlite_turn() if connection.vendor == "sqlite" else _postgresql_turn():
            call_command("migrate", verbosity=0, interactive=False)
        yield
    except (DatabaseError, sqlite3.Error) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise WarError(
            f"The database cannot be used ({cause}); check WAR_DATA_DIR or DATABASE_URL."
        ) from error


@contextmanager
def _sqlite_turn() -> Iterator[None]:
    """Processes that start together must migrate one by one, or each would make the tables."""
    # An empty database is a file lock that works on every system and dies with its process.
    file = f"{connection.settings_dict['NAME']}-lock"
    keep_database_private(Path(file))  # Whoever can read it can hold it, and stall every start.
    with closing(sqlite3.connect(file, timeout=MIGRATION_SECONDS)) as lock:
        lock.executescript("PRAGMA journal_mode=MEMORY; BEGIN EXCLUSIVE")
        yield


@contextmanager
def _postgresql_turn() -> Iterator[None]:
    lock = connection.copy()
    del lock.settings_dict["OPTIONS"]["pool"]  # A pooled connection would stay open, and locked.
    with closing(lock), lock.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield
