"""A table that the session keeps: against the computer, or for several on one device."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from cards.engine.describing import house_rules_in_words
from cards.jobs.middleware import cheap
from cards.table import odds
from cards.table.keeping import AGAINST_COMPUTERS, ON_ONE_DEVICE, YOU, Kept, Shelf, load_record
from cards.table.scene import scene
from cards.table.state import Table
from cards.web.links import replay_url, story_url
from cards.web.sharing import public_link

from .http import Request, go_to

NO_GAME = (
    "There is no game to go on with in this browser. It may have expired, or it could not be "
    "opened. Start a new one below."
)


@dataclass(frozen=True)
class Mode:
    name: str  # Of its template.
    title: str
    path: str
    set_up_at: str
    shelf: Shelf[Table]
    you: int | None  # Several people are spoken of by name.


SOLO = Mode("solo", "against the computer", "/play/", "home", AGAINST_COMPUTERS, YOU)
DEVICE = Mode("device", "on this device", "/together/table/", "together", ON_ONE_DEVICE, None)


@cheap
@require_safe
@never_cache
def page(request: Request, mode: Mode, *, ended: bool = False) -> HttpResponse:
    table = (mode.shelf.last_ended if ended else mode.shelf.load)(request.session)
    if not table:
        messages.info(request, NO_GAME)
        return redirect(mode.set_up_at)
    context = _context(request, mode, table) | about_the_rules(table)
    context["has_chance"] = mode.you and odds.has_chance(table.game)
    current = mode.shelf.load(request.session) if ended else table
    context["is_past"] = not current or current.id != table.id
    return render(request, f"table/{mode.name}.html", context)


@cheap
@require_POST
def flip(request: Request, mode: Mode) -> HttpResponse:
    with request.session.locked():
        table = mode.shelf.load(request.session)
        if table and may_move(request, table):
            numbers = {str(player.number): player.number for player in table.game.players}
            table.turn_card(numbers.get(request.POST.get("seat", ""), YOU))
            mode.shelf.store(request.session, table)
    return _redraw(request, mode, table)


@require_POST
def jump(request: Request, mode: Mode, ahead: Callable[[Table], None]) -> HttpResponse:
    table = mode.shelf.load(request.session)
    if table and may_move(request, table):
        turn = table.turn
        ahead(table)  # This can take seconds, so it is done outside the lock.
        table = mode.shelf.replace(request.session, turn, table)
    return _redraw(request, mode, table)


@require_POST
def again(request: Request, mode: Mode, *, swapped: bool) -> HttpResponse:
    old = mode.shelf.load(request.session)
    has_ended = old and old.is_over and old.turn == request.POST.get("turn")
    if old and has_ended and not (swapped and old.game.setup.swapped):
        mode.shelf.replace(request.session, old.turn, old.again(swapped=swapped))
    return redirect(mode.path)


def may_move(request: Request, table: Kept) -> bool:
    """A stale move, from a second tab or one sent twice, only gets the table redrawn."""
    return request.POST.get("turn") == table.turn and not table.is_over


def _redraw(request: Request, mode: Mode, table: Table | None) -> HttpResponse:
    if not table or not request.htmx:
        return go_to(request, mode.path)
    return render(request, "table/_move.html", _context(request, mode, table))


def _context(request: Request, mode: Mode, table: Table) -> dict[str, Any]:
    context = table_context(request, table, mode.you) | {"mode": mode, "path": mode.path}
    if table.is_over and mode.you:
        context["record"] = load_record(request.session)
    return context


def table_context(request: Request, table: Table, you: int | None) -> dict[str, Any]:
    context = {"kind": "table", "table": table, "scene": scene(table, you), "you": you}
    if table.is_over:
        context["share"] = public_link(request, replay_url(table.game.setup))
        context["story"] = story_url(table.game.setup, [seat.name for seat in table.seats], you)
    return context


def about_the_rules(table: Table) -> dict[str, Any]:
    return {"house_rules": house_rules_in_words(table.game.setup.rules)}


@require_safe
@never_cache
def chance(request: Request) -> HttpResponse:
    table = AGAINST_COMPUTERS.load(request.session)
    return render(request, "table/_chance.html", {"answer": table and odds.chance(table)})
