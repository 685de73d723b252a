"""Opening a room, and finding one's way back to it."""

from django.http import HttpResponse
from django.shortcuts import redirect

from cards.models import Room
from cards.site.http import Request, address_of
from cards.site.sessions import SessionStore

from . import store
from .party import Party

RECENT_ROOMS = 3


def invite(request: Request, party: Party) -> HttpResponse:
    """A second tap leads to the same room. Other choices open another, and change no room."""
    session = request.session
    with session.locked():  # Or two taps at once would each open a room.
        visitor = party.seats[0].owner = session.visitor()
        for room in recent_rooms(session):
            if _already_offers(Party.restore(room.saved), party):
                return redirect(room)
        room = store.open_room(party, address_of(request), visitor)
        remember(session, room)
    return redirect(room)


def _already_offers(waiting: Party, asked: Party) -> bool:
    if waiting.table or waiting.rules != asked.rules:
        return False
    has_the_seats = all(seat in waiting.seats for seat in asked.seats)
    return has_the_seats and waiting.host_seat == asked.host_seat


def remember(session: SessionStore, room: Room) -> None:
    """Hold the session's lock. Several are kept, so that a new room hides no game in another."""
    codes = dict.fromkeys([room.code, *session.get("rooms", [])])
    session["rooms"] = list(codes)[:RECENT_ROOMS]


def recent_rooms(session: SessionStore) -> list[Room]:
    return list(store.open_rooms().filter(code__in=session.get("rooms", [])).order_by("-changed"))
