"""Opening a room, its lobby, its table, and the news of others' moves."""

import threading
from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from cards import limits
from cards.engine import WarError
from cards.site.errors import log_refusal
from cards.site.home.forms import PersonForm, TogetherForm
from cards.site.home.sitting_down import last_name_and_avatar, remember_choices
from cards.site.http import Request, address_of, browser_token, with_browser_cookie
from cards.site.play.seats import Seat, free_avatar
from cards.site.play.table import WarTable
from cards.site.play.views import game_on_screen, is_going_on, is_stale
from cards.site.refusals import Refusal
from cards.site.sessions import let_go_of_database
from cards.site.tactics.table import TacticsTable
from cards.site.tactics.views import choice_of_opponent

from . import store
from .news import NEWS
from .party import Party
from .visit import Visit

_LISTENERS = threading.BoundedSemaphore(limits.LISTENERS)  # Each holds a thread.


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
        rooms = store.recent_rooms(session)
        room = next((each for each in rooms if _offers(Party.restore(each.saved), party)), None)
        if not room:
            room = store.open_room(party, address_of(request), visitor)
            store.remember(session, room)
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


def in_room(view: Callable[[Visit], HttpResponse]) -> Callable[..., HttpResponse]:
    """Hands the view a `Visit` to the room whose code is in the address."""

    @never_cache
    @wraps(view)
    def with_visit(request: Request, code: str) -> HttpResponse:
        return view(Visit(request, code))

    return with_visit


@require_safe
def by_code(request: Request) -> HttpResponse:
    code = store.read_code(request.GET.get("code", ""))
    return redirect("room", code) if code else redirect("together")


@require_safe
@in_room
def page(visit: Visit) -> HttpResponse:
    if not visit.table and visit.is_host:
        store.note_host_is_here(visit.room)
    return with_browser_cookie(visit.request, visit.page())


@require_safe
@in_room
def news(visit: Visit) -> HttpResponse:
    """A long poll. It answers once the room differs from what the browser has seen."""
    seconds: float = limits.NEWS_SECONDS
    if "table" not in visit.room.saved:
        # The lobby changes by itself when its host has gone, or is back.
        if visit.is_host:
            store.note_host_is_here(visit.room)
        if bool(visit.sent("host-is-gone")) != visit.host_is_gone:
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
    visit.room, visit.party = room, Party.restore(room.saved)
    return visit.redraw()


@require_POST
@in_room
def join(visit: Visit) -> HttpResponse:
    form, session = PersonForm(visit.request.POST), visit.request.session

    def take_a_seat(party: Party) -> None:
        usual = last_name_and_avatar(session).get("avatar", "")
        party.join(browser, form.cleaned_data["name"], form.cleaned_data["avatar"] or usual)

    if form.is_valid():
        with session.locked():
            browser = visit.browser = session.visitor(browser_token(visit.request))
        try:
            visit.change(take_a_seat)
        except WarError as error:
            form.add_error("name", str(error))
        else:
            with session.locked():
                store.remember(session, visit.room)
            remember_choices(session, form.given())
            return redirect(visit.path)
    return visit.page() if visit.table else visit.lobby(form)


def changes_the_lobby(act: Callable[[Visit, Party], None]) -> Callable[..., HttpResponse]:
    """Makes a view of a change before the game begins. What cannot be done is told on the page."""

    @require_POST
    @in_room
    @wraps(act)
    def view(visit: Visit) -> HttpResponse:
        def unless_begun(party: Party) -> None:
            if not party.table:
                act(visit, party)

        try:
            visit.change(unless_begun)
        except WarError as error:
            messages.warning(visit.request, str(error))
        return visit.redraw()

    return view


@changes_the_lobby
def start(visit: Visit, party: Party) -> None:
    if visit.may_start:
        party.start(without_host=not visit.is_host)


@changes_the_lobby
def add_computer(visit: Visit, party: Party) -> None:
    """The button says how many seats it saw, so that a second tap adds no second computer."""
    if visit.may_start and visit.sent("seats") == str(len(party.seats)):
        party.add_computer()


@changes_the_lobby
def remove(visit: Visit, party: Party) -> None:
    if visit.seat and visit.seat.name == visit.sent("name"):
        party.leave(visit.seat)
    elif visit.is_host:
        party.remove(visit.sent("name"))


@changes_the_lobby
def let_back_in(visit: Visit, party: Party) -> None:
    if visit.is_host:
        party.let_back_in(visit.sent("name"))


@changes_the_lobby
def hand_over(visit: Visit, party: Party) -> None:
    if visit.is_host:
        party.hand_over(visit.sent("name"))


@require_POST
@in_room
def move(visit: Visit) -> HttpResponse:
    def play(party: Party) -> None:
        table, you = party.table, visit.you
        if not table or not you or table.is_over or is_stale(visit.request, table):
            return
        if isinstance(table, WarTable):
            table.play(you)
        else:
            table.play(you, visit.sent("card"))

    visit.change(play)
    return visit.redraw()


@require_http_methods(["GET", "HEAD", "POST"])
@in_room
def finish(visit: Visit) -> HttpResponse:
    """A GET asks first."""

    def skip_to_the_end(party: Party) -> None:
        if party.table and visit.may_finish and is_going_on(visit.request, party.table):
            party.table.finish()

    if visit.request.method == "POST":
        visit.change(skip_to_the_end)
    elif visit.may_finish:
        return render(visit.request, "play/finish.html", visit.context())
    return visit.redraw()


@require_http_methods(["GET", "HEAD", "POST"])
@in_room
def give_up(visit: Visit) -> HttpResponse:
    """A GET asks first."""

    def lose(party: Party) -> None:
        table = party.table
        if isinstance(table, TacticsTable) and visit.you and is_going_on(visit.request, table):
            table.give_up(visit.you)

    if visit.request.method == "POST":
        visit.change(lose)
    elif isinstance(visit.table, TacticsTable) and visit.you and not visit.table.is_over:
        return render(visit.request, "tactics/give_up.html", visit.context())
    return visit.redraw()


@require_POST
@in_room
def again(visit: Visit) -> HttpResponse:
    def leave_the_ending(party: Party) -> None:
        seat, table = visit.seat, party.table
        if not seat or not table:
            return
        if table.is_over and not seat.at_ending and not is_stale(visit.request, table):
            party.deal_again()
        seat = visit.seat  # A new deal has new seats.
        if seat and seat.at_ending == game_on_screen(visit.request):
            seat.at_ending = ""

    visit.change(leave_the_ending)
    return redirect(visit.path)


@require_POST
@in_room
def stand_in(visit: Visit) -> HttpResponse:
    """The computer plays for the player who is named, and never for the one who asks."""

    def play_for_the_late(party: Party) -> None:
        seat = visit.late
        if (
            party.table
            and seat
            and seat.name == visit.sent("name")
            and not visit.seconds_to_stand_in
        ):
            seat.has_stand_in = True
            party.table.let_computers_move()

    visit.change(play_for_the_late)
    return visit.redraw()
