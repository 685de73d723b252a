"""What every table's views do: play the turn that was on the screen, and draw the table again."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh

from cards.site.http import Request

from .slots import Slot, T, Table

NO_GAME = (
    "There is no game to go on with in this browser. It may have expired, or it could not be "
    "opened. Start a new one below."
)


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
