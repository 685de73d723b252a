"""Django's database sessions, with a way to change one that loses no update.

Plain sessions are read at one moment and saved at another, so of two requests at once the
later save undoes the earlier. Every view that writes the session does so inside `locked()`.
"""

import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.db import connection, transaction
from django.utils import timezone

_SELECT = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
_UPDATE = "UPDATE django_session SET session_data = %s, expire_date = %s WHERE session_key = %s"

_SQLITE_WRITER = threading.Lock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that will write."""
    # SQLite waits for its one write lock by ever longer sleeps, so in a crowd the unlucky wait
    # for seconds. A queue within the process hands the lock straight on.
    with _SQLITE_WRITER if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


def let_go_of_database() -> None:
    """Call it before a long wait, to hand this thread's connection back to the pool."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


class SessionStore(db.SessionStore):
    _saved_under_lock = False

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Lock the session's row, read it afresh, and save any change before letting go."""
        self._saved_under_lock = self.modified = False
        try:
            with writing():
                self._session_cache = self.load(lock=True)
                yield
                if self.modified and self.session_key:
                    self._update()
                elif self.modified:
                    self.save()
        except BaseException:
            self.modified = False  # Or the middleware would save it after all, unlocked.
            raise
        # The middleware will still see `modified`, and so slide the cookie's expiry.
        self._saved_under_lock = True

    def save(self, must_create: bool = False) -> None:
        if not self._saved_under_lock:
            super().save(must_create)

    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can hold anything, even a NUL, which PostgreSQL refuses to look for."""
        return bool(key and re.fullmatch(r"[a-z0-9]{8,40}", key))

    def visitor(self) -> str:
        """What marks a visitor's runs and seats. It is made on first use: hold the lock."""
        return str(self.setdefault("visitor", secrets.token_hex(16)))

    # These two run on every flip, with all other players waiting. The ORM would take a quarter of
    # a flip's time over them, so they are plain SQL.

    def load(self, *, lock: bool = False) -> dict[str, Any]:
        suffix = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
        with connection.cursor() as cursor:
            cursor.execute(_SELECT + suffix, [self.session_key, _moment(timezone.now())])
            row = cursor.fetchone()
        if row is None:
            self._session_key = None  # A key that we do not know must never be adopted.
        return self.decode(row[0]) if row else {}

    def _update(self) -> None:
        values = [
            self.encode(dict(self.items())),
            _moment(self.get_expiry_date()),
            self.session_key,
        ]
        with connection.cursor() as cursor:
            cursor.execute(_UPDATE, values)


def _moment(when: datetime) -> str | None:
    return connection.ops.adapt_datetimefield_value(when)
