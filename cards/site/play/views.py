"""The views of a table: each plays the turn that was on the screen, and draws the table again."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from cards.site.http import Request
from cards.site.links import story_url
from cards.site.sharing import public_link

from . import odds
from .record import add_to_record, load_record
from .scene import war_scene
from .slots import Slot, T, Table
from .table import WarTable

NO_GAME = (
    "There is no game to go on with in this browser. It may have expired, or it could not be "
    "opened. Start a new one below."
)


def war_context(request: Request, table: WarTable, you: int | None = None) -> dict[str, Any]:
    """`you` is the viewer's number. With None, everyone is spoken of by name."""
    context = {"table": table, "scene": war_scene(table, you), "you": you, "may_finish": True}
    if table.is_over:
        labels = [seat.label for seat in table.seats]
        context["share"] = public_link(request, table.replay_url)
        context["review_url"] = story_url(table.game.setup, labels, you)
    return context


def _solo_context(request: Request, table: WarTable) -> dict[str, Any]:
    context = war_context(request, table, you=1)
    if table.is_over:
        context["record"] = load_record(request.session)
    return context


SOLO = Slot(
    key="game",
    kind=WarTable,
    path="/play/",
    set_up_at="home",
    template="play/solo.html",
    context=_solo_context,
    add_to_record=add_to_record,
)
DEVICE = Slot(
    key="together",
    kind=WarTable,
    path="/together/table/",
    set_up_at="together",
    template="play/device.html",
    context=war_context,
)


@require_safe
@never_cache
def page(request: Request, slot: Slot[T]) -> HttpResponse:
    return show(request, slot, slot.load(request.session))


@require_safe
@never_cache
def last_ending(request: Request, slot: Slot[T]) -> HttpResponse:
    latest = slot.load(request.session)
    is_past = not latest or not latest.is_over
    return show(request, slot, slot.last_ended(request.session), is_past=is_past)


@require_POST
def flip(request: Request, slot: Slot[WarTable]) -> HttpResponse:
    # On one device, each player's button names their seat.
    seat = sent(request, "seat")
    number = int(seat) if slot is DEVICE and seat in ("2", "3", "4") else 1
    table = take_turn(request, slot, lambda table: table.play(number))
    return redraw(request, slot, table)


@require_POST
def next_war(request: Request, slot: Slot[WarTable]) -> HttpResponse:
    return redraw(request, slot, take_turn(request, slot, WarTable.next_war))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def finish(request: Request, slot: Slot[WarTable]) -> HttpResponse:
    """The menu's button leads to the question, and the question's button finishes the game."""
    if request.method == "POST":
        return redraw(request, slot, take_turn(request, slot, WarTable.finish, any_turn=True))
    table = slot.load(request.session)
    if not table or table.is_over:
        return redraw(request, slot, table)
    return render(request, "play/finish.html", page_context(request, slot, table))


@require_POST
def again(request: Request, slot: Slot[T]) -> HttpResponse:
    return _deal_again(request, slot, lambda table: table.again())


@require_POST
def swap_hands(request: Request, slot: Slot[WarTable]) -> HttpResponse:
    def deal(table: WarTable) -> WarTable | None:
        # Swapping them back would be the first game again, card for card.
        return None if table.game.setup.swapped else table.again(swapped=True)

    return _deal_again(request, slot, deal)


def _deal_again(request: Request, slot: Slot[T], deal: Callable[[T], T | None]) -> HttpResponse:
    """Leave the ending that is on the screen, for the table that `deal` makes from it."""

    def unless_stale(table: T | None) -> T | None:
        if not table or not table.is_over or is_stale(request, table):
            return None
        return deal(table)

    slot.change(request.session, unless_stale)
    return redirect(slot.path)


@require_safe
@never_cache
def chance(request: Request, slot: Slot[WarTable]) -> HttpResponse:
    table = slot.load(request.session)
    return render(request, "play/solo.html#chance", {"answer": odds.chance(table) if table else ""})


def sent(request: Request, name: str) -> str:
    return (request.POST or request.GET).get(name, "")


def game_on_screen(request: Request) -> str:
    """The id of the table that the asking page shows."""
    return sent(request, "turn").partition(".")[0]


def is_stale(request: Request, table: Table) -> bool:
    """A tap plays the turn that was on the screen, or nothing."""
    return sent(request, "turn") != table.turn


def is_going_on(request: Request, table: Table) -> bool:
    """A "yes" holds for the game that was asked about, whatever has been played meanwhile."""
    return not table.is_over and game_on_screen(request) == table.id


def take_turn(
    request: Request, slot: Slot[T], act: Callable[[T], None], *, any_turn: bool = False
) -> T | None:
    """A stale request, from a second tab or one sent twice, changes nothing."""

    def unless_stale(table: T | None) -> T | None:
        if not table or not is_going_on(request, table):
            return None
        if is_stale(request, table) and not any_turn:
            return None
        act(table)
        return table

    return slot.change(request.session, unless_stale)


def show(request: Request, slot: Slot[T], table: T | None, **more: Any) -> HttpResponse:
    """The table's whole page."""
    if not table:
        messages.info(request, NO_GAME)
        return redirect(slot.set_up_at)
    return render(request, slot.template, page_context(request, slot, table) | more)


def redraw(request: Request, slot: Slot[T], table: T | None, **more: Any) -> HttpResponse:
    """The answer to a move: for htmx, only the parts of the page that a move can change."""
    if not request.htmx:
        return redirect(slot.path)
    if not table or game_on_screen(request) not in ("", table.id):
        return HttpResponseClientRefresh()  # That page was made for other rules and players.
    response = render(request, "play/table.html#move", page_context(request, slot, table) | more)
    response["War-Revision"] = table.progress
    return response


def page_context(request: Request, slot: Slot[T], table: T) -> dict[str, Any]:
    return slot.context(request, table) | {"way": slot, "revision": table.progress}
