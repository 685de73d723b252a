"""What a backup is: a copy of the SQLite database, with one more table for the secret key, and a
checksum of the whole file in its header.

Version 1 had no checksum. A backup from before that is the plain copy. Both still restore.
"""

import os
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from cards.engine import WarError
from cards.management.files import database_files

VERSION = 2
CHECKSUM_AT = 60  # These four bytes are the "user version", which SQLite leaves to programs.
NO_CHECKSUM = bytes(4)
DAMAGED = "it is damaged or cut short"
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
    seal(file)


def seal(file: Path) -> None:
    _, due = _checksums(file)
    with file.open("rb+") as opened:
        opened.seek(CHECKSUM_AT)
        opened.write(due)


def _checksums(file: Path) -> tuple[bytes, bytes]:
    """The one in the file, and the one that all its other bytes give."""
    with file.open("rb") as opened:
        crc, found = zlib.crc32(opened.read(CHECKSUM_AT)), opened.read(4)
        while block := opened.read(2**20):
            crc = zlib.crc32(block, crc)
    return found, (crc or 1).to_bytes(4)


def unpack(file: Path) -> str | None:
    """Check a copy of a backup, make it a plain database, and return its key, if it has one."""
    size, (found, due) = file.stat().st_size, _checksums(file)
    if found not in (NO_CHECKSUM, due):
        raise BadBackup(f"{DAMAGED}, or is not a database")
    with closing(sqlite3.connect(file)) as copy:
        # SQLite would read a last page that is cut short as if it ended in zeros.
        if size % copy.execute("PRAGMA page_size").fetchone()[0]:
            raise BadBackup(DAMAGED)
        copy.executescript("PRAGMA journal_mode=DELETE; PRAGMA user_version=0")
        _check(copy)
        applied = set(copy.execute("SELECT app, name FROM django_migrations WHERE app = 'cards'"))
        if not applied <= MigrationLoader(None).disk_migrations.keys():
            raise BadBackup(TOO_NEW)
        if "war_backup" not in _tables(copy):
            return None
        version, key = copy.execute("SELECT MAX(version), secret_key FROM war_backup").fetchone()
        if version not in (1, VERSION):
            raise BadBackup(TOO_NEW)
        if version == VERSION and found != due:
            raise BadBackup(DAMAGED)
        copy.execute("DROP TABLE war_backup")
        return str(key)


def _check(copy: sqlite3.Connection) -> None:
    if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise BadBackup(DAMAGED)
    if not {"cards_run", "django_session", "django_migrations"} <= _tables(copy):
        raise BadBackup("it does not hold War's tables")


def _tables(copy: sqlite3.Connection) -> set[str]:
    return {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
