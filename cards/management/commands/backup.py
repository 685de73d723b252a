import argparse
from pathlib import Path

from django.db import DatabaseError, connection

from cards.engine import WarError
from cards.engine.errors import quoted
from cards.management.base import WarCommand


class Command(WarCommand):
    help = "Copy the site's SQLite database to a new file. The site may be running."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE")

    def run(self, options: argparse.Namespace) -> None:
        if connection.vendor != "sqlite":
            raise WarError("This site uses PostgreSQL, so back it up with pg_dump.")
        source, copy = Path(connection.settings_dict["NAME"]), Path(options.file).absolute()
        if not source.exists():  # Or a wrong setting would give a faithful copy of nothing.
            raise WarError(f"There is no database at {source}; check WAR_DATA_DIR.")
        try:
            # Only its owner may read it, since it holds every visitor's session key.
            copy.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise WarError(f"Cannot write {quoted(options.file, 200)}: {error.strerror}.") from None
        try:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(copy)])
        except DatabaseError as error:
            copy.unlink()  # Half a copy must not pass for a backup.
            raise WarError(f"The database could not be copied ({error}).") from None
        print(f"Copied {source} to {options.file}.")
