"""The locks that keep the site's processes apart. Each is let go when its process dies."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.db import connection
from filelock import FileLock, ReadWriteLock, Timeout

from cards.engine import WarError
from cards.management.files import OWNER_ONLY, close_to_the_world

MIGRATION_LOCK = 0x574153  # Any number that nothing else in PostgreSQL locks.
MIGRATION_SECONDS = 600

_held: dict[Path, ReadWriteLock] = {}  # Until this process ends.


def mark_in_use(database: Path) -> None:
    """Any number of processes may use an SQLite database, but none during a restore."""
    if database in _held:
        return
    try:
        lock = _in_use(database)
        lock.acquire_read()
        _held[database] = lock
    except Timeout:
        raise sqlite3.OperationalError("a backup is being restored") from None
    except OSError as error:
        # A full disk has no room for a restore either, and the next connection tries again.
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise sqlite3.OperationalError(error.strerror or error) from error


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    try:
        with _in_use(database).write_lock():
            yield
    except Timeout:
        raise WarError("The site is running; stop every process of it first.") from None


@contextmanager
def migration_turn() -> Iterator[None]:
    """Processes that start together must migrate one by one, or each would make the tables."""
    if connection.vendor == "sqlite":
        file = Path(f"{connection.settings_dict['NAME']}-lock")
        try:
            with FileLock(_private(file), MIGRATION_SECONDS):
                yield
        except OSError as error:
            raise sqlite3.OperationalError(error.strerror or error) from error
        return
    lock = connection.copy()
    del lock.settings_dict["OPTIONS"]["pool"]  # A pooled connection would stay open, and locked.
    with closing(lock), lock.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def _in_use(database: Path) -> ReadWriteLock:
    return ReadWriteLock(_private(database.with_name(f".{database.name}-in-use")), timeout=1)


def _private(file: Path) -> Path:
    """Whoever can read a lock's file can hold it, and stall every start."""
    with suppress(FileExistsError):
        file.touch(OWNER_ONLY, exist_ok=False)
    close_to_the_world(file)
    return file
