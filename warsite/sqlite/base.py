"""Django's SQLite backend: private, with a write-ahead log, and still readable on a full disk.

Even a reader of such a database must first write the log's index to a file. When there is no
room for that, a read-only connection can keep the index in memory instead. But a process's
connections share one index, so none of them can write until every read-only one has closed.
"""

import logging
import sqlite3
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakSet

from django.db.backends.sqlite3 import base

from cards.management.files import OWNER_ONLY, draft_in, keep_database_private
from cards.management.locks import mark_in_use

logger = logging.getLogger(__name__)

NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE, sqlite3.SQLITE_IOERR_SHMOPEN)
INDEX_BYTES = 32 * 1024
HANDOVER_SECONDS = 3  # The runner, which keeps its connection longest, lets go every second.

_connecting = threading.Condition()  # A failing connection must be gone before the next opens.
_read_only: WeakSet["DatabaseWrapper"] = WeakSet()


class DatabaseWrapper(base.DatabaseWrapper):
    _cursors: WeakSet[sqlite3.Cursor]

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        self._cursors = WeakSet()
        file = Path(conn_params["database"]).resolve()
        with _connecting:
            mark_in_use(file)
            keep_database_private(file)
            # A try that fails would empty the index, under a reader in another process.
            has_room = _has_room(file.parent)
            if _read_only and has_room:
                # On a busy site they would overlap for ever, unless newcomers stand back.
                _connecting.wait_for(lambda: not _read_only, HANDOVER_SECONDS)
            if has_room and not _read_only:
                try:
                    return self._open(conn_params)
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode not in NO_ROOM:
                        raise
            return self._open_read_only(file, conn_params)

    def create_cursor(self, name: str | None = None) -> Any:
        cursor = super().create_cursor(name)
        self._cursors.add(cursor)
        return cursor

    def _close(self) -> None:
        if self.connection is None:
            return
        # SQLite keeps a closed connection alive while it has a cursor, and the cursor of a failed
        # statement lives on in the traceback until the garbage collector happens to come by.
        for cursor in list(self._cursors):
            cursor.close()
        with _connecting:
            super()._close()  # type: ignore[misc]
            _read_only.discard(self)
            _connecting.notify_all()

    def _open(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        try:
            connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _open_read_only(self, file: Path, conn_params: dict[str, Any]) -> sqlite3.Connection:
        _log_full_disk_once()
        for ending in ("-wal", "-shm"):  # A reader cannot make these, but empty ones need no room.
            with suppress(OSError):
                Path(f"{file}{ending}").touch(OWNER_ONLY, exist_ok=False)
        uri = f"{file.as_uri()}?mode=ro&readonly_shm=1"
        connection = self._open(conn_params | {"database": uri})
        # A change then fails at BEGIN, before Django's sessions can hide the cause.
        connection.execute("PRAGMA query_only=ON")
        _read_only.add(self)
        self.close_at = 0  # At the end of this request.
        return connection


def _has_room(folder: Path) -> bool:
    """It writes a file to find out, since a quota does not show in the disk's free space."""
    try:
        with draft_in(folder) as file:
            file.write_bytes(bytes(INDEX_BYTES))
    except OSError:
        return False
    return True


@cache
def _log_full_disk_once() -> None:
    logger.error("The disk is full, so nothing can be saved until there is room.")
