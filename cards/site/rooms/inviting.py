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
    """A second tap, or Back and other choices, leads to the room where friends already wait."""
    session = request.session
    with session.locked():
        visitor = session.visitor()
    party.seats[0].owner = visitor

    def take_over(waiting: Party) -> None:
        waiting.change_to(party)

    for room in recent_rooms(session):
        if store.change(room, take_over).seats[0] is party.seats[0]:
            return redirect(room)
    room = store.open_room(party, address_of(request), visitor)
    remember(session, room)
    return redirect(room)


def remember(session: SessionStore, room: Room) -> None:
    """Several are kept, so that a new room does not hide a game that is going on in another."""
    with session.locked():
        codes = dict.fromkeys([room.code, *session.get("rooms", [])])
        session["rooms"] = list(codes)[:RECENT_ROOMS]


def has_sat_in(session: SessionStore, room: Room) -> bool:
    return room.code in session.get("rooms", [])


def recent_rooms(session: SessionStore) -> list[Room]:
    return list(store.open_rooms().filter(code__in=session.get("rooms", [])).order_by("-changed"))
