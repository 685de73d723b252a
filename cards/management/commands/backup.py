import argparse
from pathlib import Path

from django.db import connection

from cards.engine import WarError
from cards.engine.errors import quoted
from cards.management.base import WarCommand, database


class Command(WarCommand):
    help = "Copy the site's SQLite database to a new file. The site may be running."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE")

    def run(self, options: argparse.Namespace) -> None:
        if connection.vendor != "sqlite":
            raise WarError("This site uses PostgreSQL, so back it up with pg_dump.")
        try:
            # Only its owner may read it, since it holds every visitor's session key.
            Path(options.file).touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise WarError(f"Cannot write {quoted(options.file, 200)}: {error.strerror}.") from None
        with database(migrate=False), connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [options.file])
        print(f"Copied the database to {options.file}.")
