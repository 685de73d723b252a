"""Django's SQLite backend, with a write-ahead log, and still readable on a full disk.

Even a reader of such a database must first write the log's index to a file. When there is no
room for that, a read-only connection can keep the index in memory instead.
"""

import logging
import sqlite3
import threading
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

logger = logging.getLogger(__name__)

NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE, sqlite3.SQLITE_IOERR_SHMOPEN)

# A process's connections share one index, so a failing one must be gone before the next opens.
_connecting = threading.Lock()
_has_been_full = threading.Event()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        with _connecting:
            try:
                connection = self._open(conn_params)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode not in NO_ROOM:
                    raise
                if not _has_been_full.is_set():
                    logger.error("The disk is full, so nothing can be saved until there is room.")
                    _has_been_full.set()
                uri = Path(conn_params["database"]).absolute().as_uri()
                connection = self._open(conn_params | {"database": f"{uri}?mode=ro&readonly_shm=1"})
                # A change then fails at BEGIN, before Django's sessions can hide the cause.
                connection.execute("PRAGMA query_only=ON")
        if _has_been_full.is_set():
            # The index stays read-only while any connection is open, so keep none for long.
            self.close_at = 0
        return connection

    def _open(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        try:
            connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL")
        except sqlite3.Error:
            connection.close()
            raise
        return connection
