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
    """The same game again leads to the same room. Another opens a new one, and changes no room."""
    session = request.session
    with session.locked():  # Or two taps at once would each open a room.
        visitor = party.host_seat.owner = session.visitor()
        rooms = recent_rooms(session)
        room = next((each for each in rooms if _offers(Party.restore(each.saved), party)), None)
        if not room:
            room = store.open_room(party, address_of(request), visitor)
            remember(session, room)
            return redirect(room)

    def update_host(waiting: Party) -> None:
        if _offers(waiting, party):  # The game may have begun since the room was read.
            waiting.update_host(party.host_seat)

    store.change(room, update_host)
    return redirect(room)


def _offers(waiting: Party, asked: Party) -> bool:
    """Whether it is this host's lobby, with the rules and the computers that were asked for."""
    if waiting.table or waiting.host_seat.owner != asked.host_seat.owner:
        return False
    has_the_computers = all(seat in waiting.computers for seat in asked.computers)
    return has_the_computers and waiting.rules == asked.rules


def remember(session: SessionStore, room: Room) -> None:
    """Hold the session's lock. Several are kept, so that a new room hides no game in another."""
    codes = dict.fromkeys([room.code, *session.get("rooms", [])])
    session["rooms"] = list(codes)[:RECENT_ROOMS]


def recent_rooms(session: SessionStore) -> list[Room]:
    return list(store.open_rooms().filter(code__in=session.get("rooms", [])).order_by("-changed"))
