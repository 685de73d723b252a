"""What a room adds to a table's views: its lobby, stand-ins, and the news of others' moves."""

import threading
from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from cards import limits
from cards.engine import WarError
from cards.site.http import Request
from cards.site.play.choices import last_name_and_avatar, remember_choices
from cards.site.play.views import at_table
from cards.site.sessions import let_go_of_database

from . import store
from .forms import JoinForm
from .inviting import remember
from .news import NEWS
from .party import Party
from .visit import RoomVisit

_LISTENERS = threading.BoundedSemaphore(limits.LISTENERS)  # Each holds a thread.


@require_safe
def by_code(request: Request) -> HttpResponse:
    code = store.read_code(request.GET.get("code", ""))
    return redirect("room", code) if code else redirect("home")


@require_safe
@at_table
def page(visit: RoomVisit) -> HttpResponse:
    session = visit.request.session
    if "visitor" not in session and not visit.table:
        # A token that first came with the reply to Join would be lost with it, and the seat too.
        with session.locked():
            session.visitor()
    _note_who_is_here(visit)
    return visit.page()


def _note_who_is_here(visit: RoomVisit) -> None:
    if not visit.table and visit.is_host:
        store.note_host_is_here(visit.room)


@require_safe
@at_table
def news(visit: RoomVisit) -> HttpResponse:
    """A long poll. It answers once the room differs from what the browser has seen."""
    seconds: float = limits.NEWS_SECONDS
    if "table" not in visit.room.saved:
        # The lobby changes by itself when its host has gone, or is back.
        _note_who_is_here(visit)
        if visit.sent("stage") != visit.stage:
            return visit.redraw()
        seconds = min(seconds, limits.LOBBY_NEWS_SECONDS)
        seconds = min(seconds, visit.seconds_until_host_is_gone or seconds)
    if visit.sent("seen") != str(visit.room.revision):
        return visit.redraw()
    if not _LISTENERS.acquire(blocking=False):
        return HttpResponse(status=204, headers={"Retry-After": "1"})
    try:
        let_go_of_database()
        room = NEWS.wait(visit.room, seconds, visit.sent("tab"))
    finally:
        _LISTENERS.release()
    if room is visit.room:
        return HttpResponse(status=204)
    visit.look_again(room)
    return visit.redraw()


@require_POST
@at_table
def join(visit: RoomVisit) -> HttpResponse:
    form, session = JoinForm(visit.request.POST), visit.request.session

    def take_a_seat(party: Party) -> None:
        usual = last_name_and_avatar(session).get("avatar", "")
        party.join(browser, form.cleaned_data["name"], form.cleaned_data["avatar"] or usual)

    if form.is_valid():
        with session.locked():
            browser = session.visitor()
        try:
            visit.change_party(take_a_seat)
        except WarError as error:
            form.add_error("name", str(error))
        else:
            with session.locked():
                remember(session, visit.room)
            remember_choices(session, form.given())
            return redirect(visit.path)
    refusal = visit.page() if visit.table else visit.lobby(form)
    refusal["Content-Location"] = visit.path
    return refusal


def changes_the_lobby(act: Callable[[RoomVisit, Party], None]) -> Callable[..., HttpResponse]:
    """Makes a view of a change before the game begins. What cannot be done is told on the page."""

    @require_POST
    @at_table
    @wraps(act)
    def view(visit: RoomVisit) -> HttpResponse:
        def unless_begun(party: Party) -> None:
            if not party.table:
                act(visit, party)

        try:
            visit.change_party(unless_begun)
        except WarError as error:
            messages.warning(visit.request, str(error))
        return visit.redraw()

    return view


@changes_the_lobby
def start(visit: RoomVisit, party: Party) -> None:
    if visit.may_start:
        party.start(without_host=not visit.is_host)


@changes_the_lobby
def add_computer(visit: RoomVisit, party: Party) -> None:
    """The button says how many seats it saw, so that a second tap adds no second computer."""
    if visit.may_start and visit.sent("seats") == str(len(party.seats)):
        party.add_computer()


@changes_the_lobby
def remove(visit: RoomVisit, party: Party) -> None:
    if visit.seat and visit.seat.name == visit.sent("name"):
        party.leave(visit.seat)
    elif visit.is_host:
        party.remove(visit.sent("name"))


@changes_the_lobby
def let_back_in(visit: RoomVisit, party: Party) -> None:
    if visit.is_host:
        party.let_back_in(visit.sent("name"))


@changes_the_lobby
def hand_over(visit: RoomVisit, party: Party) -> None:
    if visit.is_host:
        party.hand_over(visit.sent("name"))


@require_POST
@at_table
def stand_in(visit: RoomVisit) -> HttpResponse:
    def play_for_the_late(party: Party) -> None:
        for number, _ in visit.late:
            if visit.sent("seat") == str(number) and not visit.seconds_to_stand_in:
                party.stand_in_for(number)

    visit.change_party(play_for_the_late)
    return visit.redraw()


@require_POST
@at_table
def come_back(visit: RoomVisit) -> HttpResponse:
    visit.change_party(visit.take_seat_back)
    return visit.redraw()
