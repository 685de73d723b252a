"""A lock that keeps a restore apart from every process that uses the SQLite database.

The lock is an empty database of its own. SQLite lets in many readers or one writer, on every
system, and its locks die with their process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from cards.engine import WarError
from cards.management.files import keep_database_private

_held: dict[Path, sqlite3.Connection] = {}


def mark_in_use(database: Path) -> None:
    """Share the lock until this process ends."""
    if database in _held:
        return
    lock = _open_lock(database)
    try:
        lock.executescript("BEGIN; SELECT * FROM sqlite_master")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise sqlite3.OperationalError("a backup is being restored") from None
        raise
    _held[database] = lock


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    with closing(_open_lock(database)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode=MEMORY; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise WarError("The site is running; stop every process of it first.") from None
        yield


def _open_lock(database: Path) -> sqlite3.Connection:
    file = database.with_name(f".{database.name}-in-use")
    keep_database_private(file)
    return sqlite3.connect(file, timeout=1, check_same_thread=False)
