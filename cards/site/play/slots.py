"""The tables that the Django session keeps: one for each way of playing, and the last to end."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

from django.contrib.sessions.backends.base import SessionBase

from cards.engine import WarError
from cards.site.http import Request
from cards.site.sessions import SessionStore

from .seats import Seat

logger = logging.getLogger(__name__)


class Table(Protocol):
    """What a slot needs of a table, so that another game can be kept as `WarTable` is."""

    id: str
    seats: list[Seat]

    @property
    def turn(self) -> str:
        """Names the move that is due. A request that brings any other turn is stale."""

    @property
    def progress(self) -> int:
        """Goes up with each card that is turned, so a page can tell the later of two answers."""

    @property
    def has_begun(self) -> bool: ...

    @property
    def is_over(self) -> bool: ...

    @property
    def is_waiting(self) -> bool:
        """Whether its players must be asked before a new game takes its place."""

    @property
    def choices(self) -> object:
        """Equal for two tables that were asked for in the same way."""

    def again(self) -> Self: ...

    def save(self) -> dict[str, Any]: ...

    @classmethod
    def restore(cls, saved: Any) -> Self: ...


T = TypeVar("T", bound=Table)


@dataclass(frozen=True)
class Slot(Generic[T]):
    """A way of playing: where the session keeps its table, and how that table is shown."""

    key: str
    kind: type[T]
    path: str
    set_up_at: str  # The name of the page that starts such a game.
    template: str
    context: Callable[[Request, T], dict[str, Any]]
    add_to_record: Callable[[SessionBase, T], None] | None = None

    def load(self, session: SessionBase) -> T | None:
        return self._open(session, self.key)

    def last_ended(self, session: SessionBase) -> T | None:
        table = self.load(session)
        if table and table.is_over:
            return table
        return self._open(session, f"{self.key}-ended")

    def change(self, session: SessionStore, act: Callable[[T | None], T | None]) -> T | None:
        """Keep the table that `act` returns, if it returns one. Returns the table that is kept.

        No lock is held meanwhile. If another request has changed the session, `act` is called
        again.
        """
        while True:
            old = self.load(session)
            had_ended = bool(old and old.is_over)
            new = act(old)
            if new is None:
                return old
            if had_ended:
                session[f"{self.key}-ended"] = session[self.key]
            session[self.key] = new.save()
            if new.is_over and self.add_to_record:
                self.add_to_record(session, new)
            if session.save_unless_changed():
                return new

    def _open(self, session: SessionBase, key: str) -> T | None:
        if key not in session:
            return None
        try:
            return self.kind.restore(session[key])
        except WarError as error:
            logger.warning("A visitor's game could not be opened: %s", error)
            return None
