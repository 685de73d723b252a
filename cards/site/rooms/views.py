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
    return visit.page()


@require_safe
@at_table
def news(visit: RoomVisit) -> HttpResponse:
    """A long poll. It answers once the room differs from what the browser has seen."""
    if visit.request.GET.get("seen") != str(visit.room.revision):
        return visit.redraw()
    if not _LISTENERS.acquire(blocking=False):
        return HttpResponse(status=204, headers={"Retry-After": "1"})
    try:
        let_go_of_database()
        room = NEWS.wait(visit.room, limits.NEWS_SECONDS, visit.tab)
    finally:
        _LISTENERS.release()
    if room is visit.room:
        return HttpResponse(status=204)
    visit.room = room
    return visit.redraw()


@require_POST
@at_table
def join(visit: RoomVisit) -> HttpResponse:
    form, session = JoinForm(visit.request.POST), visit.request.session
    if form.is_valid():
        with session.locked():
            browser = session.visitor()
        try:
            visit.change_party(lambda party: party.join(browser, form.cleaned_data["name"]))
        except WarError as error:
            form.add_error("name", str(error))
        else:
            remember(session, visit.room)
            return redirect(visit.path)
    refusal = visit.page() if visit.table else visit.lobby(form)
    refusal["Content-Location"] = visit.path
    return refusal


def changes_the_party(act: Callable[[RoomVisit, Party], None]) -> Callable[..., HttpResponse]:
    """Makes a view of one change. What cannot be done is told on the page."""

    @require_POST
    @at_table
    @wraps(act)
    def view(visit: RoomVisit) -> HttpResponse:
        try:
            visit.change_party(lambda party: act(visit, party))
        except WarError as error:
            messages.warning(visit.request, str(error))
        return visit.redraw()

    return view


@changes_the_party
def start(visit: RoomVisit, party: Party) -> None:
    if visit.is_host and not party.table:
        party.start()


@changes_the_party
def add_computer(visit: RoomVisit, party: Party) -> None:
    """The button says how many seats it saw, so that a second tap adds no second computer."""
    if visit.is_host and visit.request.POST.get("seats") == str(len(party.seats)):
        party.add_computer()


@changes_the_party
def remove(visit: RoomVisit, party: Party) -> None:
    name = visit.request.POST.get("name", "")
    is_leaving = visit.you and party.seats[visit.you - 1].name == name
    if visit.is_host or is_leaving:
        party.remove(name)


@changes_the_party
def stand_in(visit: RoomVisit, party: Party) -> None:
    for number, _ in visit.late:
        if visit.request.POST.get("seat") == str(number) and not visit.seconds_to_stand_in:
            party.stand_in_for(number)


@changes_the_party
def come_back(visit: RoomVisit, party: Party) -> None:
    """Any change takes a seat back from its stand-in, so there is nothing more to do."""
