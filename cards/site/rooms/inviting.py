"""Opening a room, and finding one's way back to it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from cards.models import Room
from cards.site.errors import log_refusal
from cards.site.home.forms import PersonForm, TogetherForm
from cards.site.home.sitting_down import remember_choices
from cards.site.http import Request, address_of
from cards.site.play.seats import Seat, free_avatar
from cards.site.refusals import Refusal
from cards.site.sessions import SessionStore
from cards.site.tactics.starting import choice_of_opponent

from . import store
from .party import Party

RECENT_ROOMS = 20


@require_POST
def invite_to_war(request: Request) -> HttpResponse:
    form, status = TogetherForm(request.POST.dict()), 200
    if form.is_valid():
        try:
            response = _invite(request, Party(form.rules_for_a_room(), form.first_seats()))
        except Refusal as refusal:
            log_refusal(request, refusal)
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            remember_choices(request.session, form.filled_in(), "together")
            return response
    return render(request, "home/together.html", {"form": form}, status=status)


@require_POST
def invite_to_tactics(request: Request) -> HttpResponse:
    form = PersonForm(request.POST)
    if not form.is_valid():
        return choice_of_opponent(request, form)
    name, avatar = form.cleaned_data["name"], free_avatar((), form.cleaned_data["avatar"])
    response = _invite(request, Party(None, [Seat(name or "Player 1", avatar=avatar)]))
    remember_choices(request.session, form.given())
    return response


def _invite(request: Request, party: Party) -> HttpResponse:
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
    has_the_computers = all(seat in waiting.seats for seat in asked.seats if seat.is_computer)
    return has_the_computers and waiting.rules == asked.rules


def remember(session: SessionStore, room: Room) -> None:
    """Hold the session's lock. Several are kept, so that a new room hides no game in another."""
    codes = dict.fromkeys([room.code, *session.get("rooms", [])])
    session["rooms"] = list(codes)[:RECENT_ROOMS]


def recent_rooms(session: SessionStore) -> list[Room]:
    if "rooms" not in session:  # Even an empty query would slow the home page.
        return []
    return list(store.open_rooms().filter(code__in=session["rooms"]).order_by("-changed"))
