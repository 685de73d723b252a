"""Django's database sessions, with ways to change one that lose no update.

Plain sessions are read at one moment and saved at another, so of two requests at once the
later save undoes the earlier. So a view writes the session inside `locked()`, or else keeps its
change with `save_unless_changed()`.
"""

import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.db import connection, transaction
from django.utils import timezone

_SELECT = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
_UPDATE = (
    "UPDATE django_session SET session_data = %s, expire_date = %s "
    "WHERE session_key = %s AND session_data = %s"
)

_SQLITE_WRITER = threading.RLock()


def turn_to_write() -> AbstractContextManager[object]:
    """SQLite waits for its one write lock by ever longer sleeps, so in a crowd the unlucky wait
    for seconds. A queue within the process hands the lock straight on."""
    return _SQLITE_WRITER if connection.vendor == "sqlite" else nullcontext()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that will write."""
    with turn_to_write(), transaction.atomic():
        yield


def let_go_of_database() -> None:
    """Call it before a long wait, to hand this thread's connection back to the pool."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


class SessionStore(db.SessionStore):
    """Sessions are signed with this class's name, so renaming it would lose everybody's games."""

    _is_saved = False  # The middleware still sees `modified`, and so renews the cookie.
    _as_read = ""

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Lock the session's row, read it afresh, and save any change before letting go."""
        self._is_saved = self.modified = False
        try:
            with writing():
                self._session_cache = self.load(lock=True)
                yield
                if self.modified:
                    self._write()
        except BaseException:
            self.modified = False  # Or the middleware would save it after all, unlocked.
            raise
        self._is_saved = True

    def save_unless_changed(self) -> bool:
        """If another request has saved it since it was read, read it afresh and return False."""
        with turn_to_write():
            self._is_saved = self._write()
        if not self._is_saved:
            self._session_cache, self.modified = self.load(), False
        return self._is_saved

    def save(self, must_create: bool = False) -> None:
        """Once one of the safe ways has saved it, the middleware's own save would be unsafe."""
        if must_create or not self._is_saved:
            super().save(must_create)

    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can hold anything, even a NUL, which PostgreSQL refuses to look for."""
        return bool(key and re.fullmatch(r"[a-z0-9]{8,40}", key))

    def visitor(self, token: str | None = None) -> str:
        """What marks a visitor's runs and seats. It is made on first use: hold the lock."""
        return str(self.setdefault("visitor", token or secrets.token_hex(16)))

    # These two run on every flip. The ORM would add a fifth to a flip's time, so they are SQL.

    def load(self, *, lock: bool = False) -> dict[str, Any]:
        suffix = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
        with connection.cursor() as cursor:
            cursor.execute(_SELECT + suffix, [self.session_key, _moment(timezone.now())])
            row = cursor.fetchone()
        if row is None:
            self._session_key = None  # A key that we do not know must never be adopted.
            return {}
        self._as_read = row[0]
        return self.decode(self._as_read)

    def _write(self) -> bool:
        if not self.session_key:
            self.create()
            return True
        data, expiry = self.encode(dict(self.items())), _moment(self.get_expiry_date())
        with connection.cursor() as cursor:
            cursor.execute(_UPDATE, [data, expiry, self.session_key, self._as_read])
            self._as_read = data
            return bool(cursor.rowcount)


def _moment(when: datetime) -> str | None:
    return connection.ops.adapt_datetimefield_value(when)
