"""A room: its lobby, its table, and the news that keeps every browser in it up to date."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from cards import limits
from cards.engine import WarError
from cards.forms.play import JoinForm
from cards.jobs.middleware import cheap
from cards.table import rooms
from cards.table.duel import Duel
from cards.table.news import NEWS
from cards.table.party import HOST
from cards.table.state import Table
from cards.web.links import replay_url
from cards.web.sessions import let_go_of_database
from cards.web.tactics_links import tactics_url

from .http import Request, address_of
from .inviting import remember
from .play import may_move
from .visit import Visit

_LISTENERS = threading.BoundedSemaphore(limits.LISTENERS)  # Each holds a thread.


def in_room(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @never_cache
    @wraps(view)
    def with_visit(request: Request, code: str, **kwargs: Any) -> HttpResponse:
        try:
            room = rooms.find(code.upper(), address_of(request), request.session.get("visitor"))
        except rooms.NoSuchRoom as error:
            if request.htmx:
                raise
            context = {"title": error.title, "message": str(error), "code": code[:20]}
            return render(request, "room/wrong_code.html", context, status=error.status)
        return view(Visit(request, room), **kwargs)

    return with_visit


def change(act: Callable[[Visit], None]) -> Callable[..., HttpResponse]:
    """A view that changes the room under its lock. What cannot be done is told on the page."""

    @cheap
    @require_POST
    @in_room
    @wraps(act)
    def view(visit: Visit) -> HttpResponse:
        try:
            with rooms.changing(visit.room, visit.tab) as visit.party:
                act(visit)
        except WarError as error:
            messages.warning(visit.request, str(error))
        return visit.redrawn()

    return view


@cheap
@require_safe
def by_code(request: Request) -> HttpResponse:
    code = rooms.read_code(request.GET.get("code", ""))
    return redirect("room", code) if code else redirect("home")


@cheap
@require_safe
@in_room
def page(visit: Visit) -> HttpResponse:
    session = visit.request.session
    if "visitor" not in session and not visit.party.table:
        # A token that first came with the reply to Join would be lost with it, and the seat too.
        with session.locked():
            session.visitor()
    return visit.page()


@cheap
@require_safe
@in_room
def news(visit: Visit) -> HttpResponse:
    """Answers once the room differs from what the browser has seen, or after a while with 204."""
    seen = visit.request.GET.get("seen")
    if seen != str(visit.room.revision):
        return visit.redrawn()
    if not _LISTENERS.acquire(blocking=False):
        return HttpResponse(status=204, headers={"Retry-After": "1"})
    try:
        let_go_of_database()
        room = NEWS.wait(visit.room, limits.NEWS_SECONDS, visit.tab)
    finally:
        _LISTENERS.release()
    if room is visit.room:
        return HttpResponse(status=204)
    return Visit(visit.request, room).redrawn()


@cheap
@require_POST
@in_room
def join(visit: Visit) -> HttpResponse:
    form, session = JoinForm(visit.request.POST), visit.request.session
    if not form.is_valid():
        return visit.page(form)
    with session.locked():
        browser = session.visitor()
    try:
        with rooms.changing(visit.room) as visit.party:
            visit.party.join(browser, form.cleaned_data["name"])
    except WarError as error:
        form.add_error("name", str(error))
        return visit.page(form)
    remember(session, visit.room)
    return redirect(visit.room)


@require_POST
@in_room
def start(visit: Visit) -> HttpResponse:
    """The host starts the first game, and anyone seated a rematch."""
    party = visit.party
    if party.table.is_over and visit.you if party.table else visit.you == HOST:
        try:
            table = party.next_table()
        except WarError as error:
            messages.warning(visit.request, str(error))
            return redirect(visit.room)
        _set_table(visit, table, _replay_of(party.table) if party.table else "")
    return redirect(visit.room)


@require_POST
@in_room
def finish(visit: Visit) -> HttpResponse:
    if visit.may_finish and isinstance(table := visit.party.table, Table):
        table.finish()
        _set_table(visit, table, visit.party.last_replay)
    return visit.redrawn()


def _set_table(visit: Visit, table: Table | Duel, last_replay: str) -> None:
    """For a table that took a moment to make, and so was made outside the lock."""
    revision = visit.room.revision
    with rooms.changing(visit.room) as visit.party:
        if visit.room.revision == revision:  # Or someone has come, gone or moved meanwhile.
            visit.party.table, visit.party.seats = table, table.seats
            visit.party.last_replay = last_replay


def _replay_of(table: Table | Duel) -> str:
    return tactics_url(table.game) if isinstance(table, Duel) else replay_url(table.game.setup)


@change
def add_computer(visit: Visit) -> None:
    if visit.you == HOST and visit.request.POST.get("seats") == str(len(visit.party.seats)):
        visit.party.add_computer()


@change
def remove(visit: Visit) -> None:
    """The host may remove anyone else, and a guest may leave."""
    name = visit.request.POST.get("name", "")
    if visit.you == HOST or (visit.you and visit.party.seats[visit.you - 1].name == name):
        visit.party.remove(name)


@change
def move(visit: Visit) -> None:
    """Even a stale move shows that the seat's owner is back."""
    table, you, asked = visit.party.table, visit.you, visit.request.POST
    if not table or not you:
        return
    visit.party.seats[you - 1].has_stand_in = False
    if not may_move(visit.request, table):
        return
    if isinstance(table, Duel):
        table.play(you, asked.get("card", ""))
        table.go_on()
    else:
        table.turn_card(you)


@change
def come_back(visit: Visit) -> None:
    if visit.you:
        visit.party.seats[visit.you - 1].has_stand_in = False


@change
def stand_in(visit: Visit) -> None:
    for number, _ in visit.late:
        if visit.request.POST.get("seat") == str(number) and not visit.patience_left:
            visit.party.stand_in_for(number)
