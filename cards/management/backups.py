"""What a backup is: a copy of the SQLite database, with one more table for the secret key.

A backup made before that table existed is the plain copy, and still restores.
"""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from cards.engine import WarError
from cards.management.files import database_files

VERSION = 1
TOO_NEW = "it is from a later release of War"


class BadBackup(Exception):
    """Its message is a clause that gives the cause."""


def site_database(postgresql_tool: str) -> Path:
    if connection.vendor != "sqlite":
        raise WarError(
            f"This site uses PostgreSQL, so use {postgresql_tool}, as docs/hosting.md shows."
        )
    return Path(connection.settings_dict["NAME"]).resolve()


def key_file() -> Path:
    return Path(settings.WAR_DATA_DIR) / "secret-key"


def is_site_file(file: Path, database: Path) -> bool:
    """Whether it is one of those that a restore replaces."""
    site_files = [*database_files(database), key_file()]
    return os.path.realpath(file) in map(os.path.realpath, site_files)


def write(file: Path) -> None:
    """Fill an empty file with a backup of the site."""
    connection.ensure_connection()
    with closing(sqlite3.connect(file)) as copy:
        connection.connection.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # One file, with no log beside it.
        _check(copy)
        with copy:
            # The table is there already if the site's database is a backup, copied in by hand.
            copy.execute("DROP TABLE IF EXISTS war_backup")
            copy.execute("CREATE TABLE war_backup (version INTEGER, secret_key TEXT)")
            copy.execute("INSERT INTO war_backup VALUES (?, ?)", [VERSION, settings.SECRET_KEY])


def unpack(file: Path) -> str | None:
    """Check a copy of a backup, make it a plain database, and return its key, if it has one."""
    with closing(sqlite3.connect(file)) as copy:
        copy.execute("PRAGMA journal_mode=DELETE")
        _check(copy)
        applied = set(copy.execute("SELECT app, name FROM django_migrations WHERE app = 'cards'"))
        if not applied <= MigrationLoader(None).disk_migrations.keys():
            raise BadBackup(TOO_NEW)
        if "war_backup" not in _tables(copy):
            return None
        version, key = copy.execute("SELECT MAX(version), secret_key FROM war_backup").fetchone()
        if version != VERSION:
            raise BadBackup(TOO_NEW)
        copy.execute("DROP TABLE war_backup")
        return str(key)


def _check(copy: sqlite3.Connection) -> None:
    if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise BadBackup("it is damaged")
    if not {"cards_run", "django_session", "django_migrations"} <= _tables(copy):
        raise BadBackup("it does not hold War's tables")


def _tables(copy: sqlite3.Connection) -> set[str]:
    return {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
