"""Django's PostgreSQL backend, with a pool that notices at once when the server stops or is back.

Left to itself, the pool connects in threads of its own, so a caller waits out its whole time
limit and never learns the cause. And after a restart it sleeps between one dead connection and
the next, for twice as long each time.
"""

import atexit
import threading
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

_server_answers = threading.Event()  # Unset at the start, and after any failure.
_trying_server = threading.Lock()  # One at a time, since the pool does not count these tries.


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.pool is None:
            return super().get_new_connection(conn_params)
        connection = self._borrow(self.pool, conn_params)
        try:
            self.pool.check_connection(connection)
        except psycopg.OperationalError:
            _server_answers.clear()
            self.pool.putconn(connection)
            self.pool.check()  # Where one has died, the others probably have too.
            return self._borrow(self.pool, conn_params)
        return connection

    def _borrow(self, pool: ConnectionPool, conn_params: dict[str, Any]) -> Any:
        if not _server_answers.is_set():
            _try_server(conn_params, pool.timeout)
        try:
            return super().get_new_connection(conn_params)
        except psycopg.OperationalError:
            _server_answers.clear()
            raise


def _try_server(conn_params: dict[str, Any], timeout: float) -> None:
    """Connect without the pool, so that a failure is raised here, with its cause."""
    if not _trying_server.acquire(timeout=timeout):
        raise psycopg.OperationalError("the server does not answer")
    try:
        if not _server_answers.is_set():
            psycopg.connect(**conn_params).close()
            _server_answers.set()
    finally:
        _trying_server.release()


@atexit.register
def _close_pools() -> None:
    """A pool left to the garbage collector cannot stop its threads once Python is exiting."""
    for pool in DatabaseWrapper._connection_pools.values():  # type: ignore[attr-defined]
        pool.close(timeout=0.1)
