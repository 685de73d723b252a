"""The tables that the Django session keeps: one of each kind, and the last of each to end."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.contrib.sessions.backends.base import SessionBase

from cards.engine import WarError
from cards.site.sessions import SessionStore

from .records import add_to_record, add_to_tactics_record
from .table import Table
from .tactics import TacticsTable
from .war import WarTable

logger = logging.getLogger(__name__)

T = TypeVar("T", bound=Table)


@dataclass(frozen=True)
class Slot(Generic[T]):
    """One kind of game's place in the session, so that no kind displaces another."""

    key: str
    kind: type[T]
    add_to_record: Callable[[SessionBase, T], None] | None = None

    def load(self, session: SessionBase) -> T | None:
        return self._open(session, self.key)

    def last_ended(self, session: SessionBase) -> T | None:
        table = self.load(session)
        if table and table.is_over:
            return table
        return self._open(session, f"{self.key}-ended")

    def change(
        self, session: SessionStore, old: T | None, act: Callable[[T | None], T | None]
    ) -> T | None:
        """Keep what `act` makes of the table just loaded, if anything. Returns the table now.

        No lock is held meanwhile. If another request has changed the session, `act` is called
        again.
        """
        while True:
            had_ended = bool(old and old.is_over)
            new = act(old)
            if new is None:
                return old
            if had_ended:
                session[f"{self.key}-ended"] = session[self.key]
            self._store(session, new)
            if session.save_unless_changed():
                return new
            old = self.load(session)

    def _store(self, session: SessionBase, table: T) -> None:
        session[self.key] = table.save()
        if table.is_over and self.add_to_record:
            self.add_to_record(session, table)

    def _open(self, session: SessionBase, key: str) -> T | None:
        if key not in session:
            return None
        try:
            return self.kind.restore(session[key])
        except WarError as error:
            logger.warning("A visitor's game could not be opened: %s", error)
            return None


SOLO_SLOT = Slot("game", WarTable, add_to_record)
DEVICE_SLOT = Slot("together", WarTable)
TACTICS_SLOT = Slot("tactics", TacticsTable, add_to_tactics_record)
TODAY_SLOT = Slot("tactics-today", TacticsTable)
PRACTICE_SLOT = Slot("tactics-practice", TacticsTable)
