"""A table's views. They serve either game, in the session or in a room."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from cards.engine.notation import rank_name
from cards.site.http import Request
from cards.tactics.hints import hint as advise

from . import odds
from .session_visits import SessionVisit, SoloVisit
from .table import Table
from .tactics_visits import ComputerTacticsVisit, TodayVisit
from .visit import T, Visit
from .war import WarTable


def at_table(view: Callable[[Any], HttpResponse]) -> Callable[..., HttpResponse]:
    """Hands the view a `Visit`, of the class that its URL pattern gives."""

    @never_cache
    @wraps(view)
    def with_visit(
        request: Request, visit: Callable[..., Visit[Any]], **where: str
    ) -> HttpResponse:
        return view(visit(request, **where))

    return with_visit


@require_safe
@at_table
def page(visit: Visit[Table]) -> HttpResponse:
    return visit.page()


@require_safe
@at_table
def todays_page(visit: TodayVisit) -> HttpResponse:
    if visit.table and visit.is_current(visit.table):
        return visit.page()
    return visit.page_with_no_table()


@require_safe
@at_table
def last_ending(visit: SessionVisit[Table]) -> HttpResponse:
    visit.look_at_last_ending()
    return visit.page()


@require_POST
@at_table
def move(visit: Visit[Table]) -> HttpResponse:
    def play(table: Table) -> None:
        if visit.mover:
            table.play(visit.mover, visit.request.POST.get("card", ""))

    return _take_turn(visit, play)


@require_POST
@at_table
def next_war(visit: Visit[WarTable]) -> HttpResponse:
    return _take_turn(visit, WarTable.next_war)


@require_http_methods(["GET", "HEAD", "POST"])
@at_table
def finish(visit: Visit[Table]) -> HttpResponse:
    """The menu's button leads to the question, and the question's button finishes the game."""
    if not visit.table or visit.table.is_over or not visit.may_finish:
        return visit.redraw()
    if visit.request.method == "POST":
        # Others go on moving in a room, which matters only while moves can change the result.
        answer = _end_game if visit.table.is_settled else _take_turn
        return answer(visit, lambda table: table.finish())
    context = {"visit": visit, "table": visit.table, "scene": visit.scene}
    return render(visit.request, "play/finish.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@at_table
def give_up(visit: Visit[Table]) -> HttpResponse:
    """The menu's button leads to the question, and the question's button gives up."""
    you = visit.you
    if not visit.table or visit.table.is_over or not you:
        return visit.redraw()
    if visit.request.method == "POST":
        return _end_game(visit, lambda table: table.give_up(you))
    return render(visit.request, "play/give_up.html", {"visit": visit, "table": visit.table})


def _end_game(visit: Visit[T], act: Callable[[T], None]) -> HttpResponse:
    """The answer holds for the game that was asked about, whatever has been played meanwhile."""

    def unless_another(table: T) -> T | None:
        if table.is_over or visit.game_on_screen != table.id:
            return None
        act(table)
        return table

    visit.change(unless_another)
    return visit.redraw()


def _take_turn(visit: Visit[T], act: Callable[[T], None]) -> HttpResponse:
    """A stale request, from a second tab or one sent twice, only gets the table redrawn."""

    def unless_stale(table: T) -> T | None:
        if table.is_over or visit.is_stale(table):
            return None
        act(table)
        return table

    visit.change(unless_stale)
    return visit.redraw()


@require_POST
@at_table
def again(visit: Visit[Table]) -> HttpResponse:
    visit.play_again()
    return redirect(visit.path)


@require_POST
@at_table
def swap_hands(visit: SoloVisit) -> HttpResponse:
    def deal(table: WarTable) -> WarTable | None:
        # Swapping them back would be the first game again, card for card.
        if table.is_over and not table.game.setup.swapped and not visit.is_stale(table):
            return table.again(swapped=True)
        return None

    visit.change(deal)
    return redirect(visit.path)


@require_safe
@at_table
def chance(visit: SoloVisit) -> HttpResponse:
    answer = odds.chance(visit.table) if visit.table else ""
    return render(visit.request, "play/solo.html#chance", {"answer": answer})


@at_table
def hint(visit: ComputerTacticsVisit) -> HttpResponse:
    if not visit.table or not visit.you or visit.table.is_over:
        return visit.redraw()
    advice = advise(visit.table.game.view(visit.you))
    words = f"Play the {rank_name(advice.card)}. {advice.reason or ''}"
    draw = visit.redraw if visit.request.htmx else visit.page
    return draw(hinted=advice.card, hint=words)
