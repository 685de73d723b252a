"""Waiting for a room to change, with no broker.

A change made in this process wakes its listeners at once. For those made in others, one thread
looks at the rooms that have listeners several times a second, so no listener holds a connection.
"""

import logging
import threading
import time
from collections import deque
from dataclasses import dataclass, field

from django.db import DatabaseError, connection

from cards.models import Room

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 0.1
RECENT_CHANGES = 32  # Kept for a listener who read the room just before one, and is on the way.
RECENT_SECONDS = 2  # An older change may have been undone, by restoring a backup.


@dataclass(eq=False)
class _Listener:
    room: Room  # As last seen, and then as changed.
    tab: str
    woken: threading.Event = field(default_factory=threading.Event)

    def hear(self, room: Room, tab: str) -> None:
        """The tab that made a change is left waiting, since its reply shows it."""
        if room.code == self.room.code and room.revision > self.room.revision:
            self.room = room
            if not tab or tab != self.tab:
                self.woken.set()


class News:
    def __init__(self) -> None:
        self._listeners: set[_Listener] = set()
        self._latest: deque[tuple[float, Room, str]] = deque(maxlen=RECENT_CHANGES)
        self._lock = threading.Lock()
        self._is_looking = False

    def wait(self, room: Room, seconds: float, tab: str = "") -> Room:
        """The room once another tab has changed it, or as it is when the time runs out."""
        listener = _Listener(room, tab)
        with self._lock:
            self._listeners.add(listener)
            for moment, changed_room, changing_tab in self._latest:
                if time.monotonic() - moment < RECENT_SECONDS:
                    listener.hear(changed_room, changing_tab)
            if not self._is_looking:
                self._is_looking = True
                threading.Thread(target=self._look, name="war-rooms", daemon=True).start()
        listener.woken.wait(seconds)
        with self._lock:
            self._listeners.remove(listener)
        return listener.room

    def announce(self, room: Room, tab: str = "") -> None:
        with self._lock:
            self._latest.append((time.monotonic(), room, tab))
            for listener in self._listeners:
                listener.hear(room, tab)

    def _look(self) -> None:
        while seen := self._revisions_seen():
            try:
                self._announce_changes(seen)
            except DatabaseError as error:
                logger.warning("Rooms could not be read: %s", error)
                time.sleep(1)
            connection.close_if_unusable_or_obsolete()
            time.sleep(LOOK_EVERY_SECONDS)
        connection.close()

    def _revisions_seen(self) -> set[tuple[str, int]]:
        with self._lock:
            self._is_looking = bool(self._listeners)
            return {(each.room.code, each.room.revision) for each in self._listeners}

    def _announce_changes(self, seen: set[tuple[str, int]]) -> None:
        rooms = Room.objects.filter(code__in={code for code, _ in seen})
        revisions = dict(rooms.values_list("code", "revision"))
        if changed := {code for code, revision in seen if revisions.get(code, 0) > revision}:
            for room in Room.objects.filter(code__in=changed):
                self.announce(room)


NEWS = News()
