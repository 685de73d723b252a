import argparse
import os
import sqlite3
from pathlib import Path

from django.db import DatabaseError

from cards.engine import WarError
from cards.engine.errors import quoted
from cards.management import backups
from cards.management.base import WarCommand
from cards.management.files import draft_in, publish


class Command(WarCommand):
    help = "Save the site's SQLite database and secret key in a new file. The site may be running."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE")

    def run(self, options: argparse.Namespace) -> None:
        source, file = backups.site_database("pg_dump"), Path(options.file).absolute()
        name = quoted(options.file, 200)
        if not source.exists():  # A wrong setting must not give an empty backup.
            raise WarError(f"There is no database at {source}; check WAR_DATA_DIR.")
        if file.is_dir() or options.file.endswith(("/", os.sep)):
            raise WarError(f"The name {name} is a folder's; give the name of a new file.")
        if file.exists():
            raise WarError(f"The file {name} exists already; choose another name.")
        if backups.is_site_file(file, source):
            raise WarError(f"The site needs the name {name} for itself; choose another.")
        try:
            with draft_in(file.parent) as draft:
                backups.write(draft)
                publish(draft, file)
        except OSError as error:
            raise WarError(f"Cannot write {name}: {error.strerror}.") from None
        except (backups.BadBackup, DatabaseError, sqlite3.Error) as error:
            raise WarError(f"The database could not be copied ({error}).") from None
        print(f"Saved {source} and the secret key in {name}. Keep it private.")
