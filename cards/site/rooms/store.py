"""Rooms in the database: opening one, finding it by its code or its visitor, and changing it."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.db import DatabaseError
from django.db.models import QuerySet
from django.utils import timezone

from cards import limits
from cards.models import Room
from cards.site.network import address_key, has_place
from cards.site.refusals import Refusal
from cards.site.sessions import SessionStore, turn_to_write, writing

from .news import NEWS
from .party import Party

# No two of these look or sound alike, and with no vowel they spell nothing. Six make 64 million.
CODE_LETTERS = "2345679CFHJKLMQRSWXY"
CODE_LENGTH = 6
RECENT_ROOMS = 20


class NoSuchRoom(Refusal):
    status, title = 404, "There is no such room"
    template = "rooms/wrong_code.html"


def open_rooms() -> QuerySet[Room]:
    return Room.objects.filter(expires__gt=timezone.now())


def open_room(party: Party, address: str, visitor: str) -> Room:
    """Past a limit the new room is refused. No room is ever closed to make space for another."""
    room = Room(address=address_key(address), visitor=visitor, **_values(party.save()))
    room.host_seen = room.changed
    with writing():
        if open_rooms().filter(visitor=visitor).count() >= limits.ROOMS_PER_VISITOR:
            raise Refusal("You have a lot of rooms open. Use one, or ask a friend to invite you.")
        if open_rooms().filter(address=room.address).count() >= limits.ROOMS_PER_ADDRESS:
            raise Refusal("Your network has a lot of rooms open. Use one of those, or try later.")
        if not has_place(open_rooms(), limits.ROOMS_IN_ALL, room.address):
            raise Refusal("All the site’s rooms are in use. Please try again later.")
        while not room.code or Room.objects.filter(code=room.code).exists():
            room.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        room.save(force_insert=True)
    return room


def read_code(text: str) -> str:
    """A code as it is typed, in any case and with any spaces, or the whole link."""
    typed = text[-200:].rpartition("/room/")[2].partition("?")[0]
    return "".join(char for char in typed.upper() if char.isascii() and char.isalnum())


def find(code: str, address: str, browser: str | None) -> Room:
    """After too many wrong codes even a right one is refused, or guessing would still pay."""
    room, guesses = _open_room(code), f"wrong-codes.{address_key(address)}"
    is_barred = cache.get(guesses, 0) >= limits.WRONG_CODES_A_MINUTE
    if is_barred and not (room and Party.restore(room.saved).seat_of(browser)):
        raise Refusal("Your network has tried a lot of wrong codes. Please try again in a minute.")
    if not room:
        cache.add(guesses, 0, timeout=60)
        with suppress(ValueError):  # The minute has just run out.
            cache.incr(guesses)
        hours = limits.ROOM_LIFE // timedelta(hours=1)
        message = f"Check the code. A room closes {hours} hours after its last move."
        raise NoSuchRoom(message)
    return room


def _open_room(code: str) -> Room | None:
    """Each move has everyone in the room ask for it again, too often to build the query anew."""
    found = Room.objects.raw("SELECT * FROM cards_room WHERE code = %s", [code])
    return next((room for room in found if room.expires > timezone.now()), None)


def remember(session: SessionStore, room: Room) -> None:
    """Hold the session's lock. Several are kept, so that a new room hides no game in another."""
    codes = dict.fromkeys([room.code, *session.get("rooms", [])])
    session["rooms"] = list(codes)[:RECENT_ROOMS]


def recent_rooms(session: SessionStore) -> list[Room]:
    if "rooms" not in session:  # Even an empty query would slow the home page.
        return []
    return list(open_rooms().filter(code__in=session["rooms"]).order_by("-changed"))


def change(room: Room, act: Callable[[Party], object], tab: str = "") -> Party:
    """Save what `act` does to the party, and tell everyone in the room but the tab that asked.

    No lock is held meanwhile. If another request has changed the room, `act` is called again.
    """
    while True:
        party = Party.restore(room.saved)
        act(party)
        saved = party.save()
        if saved == room.saved:
            return party
        unchanged = Room.objects.filter(code=room.code, revision=room.revision)
        values = _values(saved) | {"revision": room.revision + 1}
        with turn_to_write():
            is_saved = unchanged.update(**values)
        if is_saved:
            for name, value in values.items():
                setattr(room, name, value)
            NEWS.announce(room, tab)
            return party
        room.refresh_from_db()


def note_host_is_here(room: Room) -> None:
    """It is no news to anyone, so the revision stays."""
    room.host_seen = timezone.now()
    with suppress(DatabaseError), turn_to_write():  # A lobby still opens when the disk is full.
        Room.objects.filter(code=room.code).update(host_seen=room.host_seen)


def _values(saved: dict[str, Any]) -> dict[str, Any]:
    now = timezone.now()
    life = limits.ROOM_LIFE if "table" in saved else limits.LOBBY_LIFE
    return {"saved": saved, "changed": now, "expires": now + life}
