"""The three tables of Tactics that the session keeps, so that none displaces another."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from cards.engine.notation import rank_name
from cards.site.http import Request
from cards.site.play.slots import Slot
from cards.site.play.views import page_context, redraw, sent, show, take_turn
from cards.site.sharing import public_link
from cards.tactics.advice import hint as advise

from . import record, today
from .lessons import lesson
from .links import Challenge, tactics_query
from .scene import tactics_scene
from .table import STAND_IN, YOU, DealScore, TacticsTable


def tactics_context(request: Request, table: TacticsTable, you: int | None) -> dict[str, Any]:
    context = {"table": table, "scene": tactics_scene(table, you), "you": you}
    context["redrawn_controls"] = "tactics/_table.html#redrawn"
    if table.is_over:
        context["share"] = public_link(request, table.replay_url)
        if you:
            # A friend cannot be asked to play again, so the computer takes their seat.
            challenge = Challenge(table.game, table.opponent or STAND_IN, you)
            context["review_url"] = _review_url(table, you)
            context["retry_url"] = challenge.retry_url()
            context["challenge_link"] = public_link(request, challenge.url)
    elif you and not table.is_settled and record.KEY not in request.session:
        context["lesson"] = lesson(table.game.view(you))
    return context


def _review_url(table: TacticsTable, you: int) -> str:
    # Nobody is blamed for what a stand-in played for them.
    skipped = [("skip", str(move)) for move in table.stood_in]
    query = [*tactics_query(table.game, table.gave_up), ("you", str(you)), *skipped]
    if table.opponent:
        query.append(("opponent", table.opponent))
    return f"{reverse('tactics-review')}?{urlencode(query)}"


def _new_deal_context(request: Request, table: TacticsTable) -> dict[str, Any]:
    context = tactics_context(request, table, table.people[0])
    if table.is_over:
        context["ladder"] = record.ladder(request.session)
        context["rival"], context["nudge"] = record.next_step(table)
    return context


def _known_deal_context(request: Request, table: TacticsTable) -> dict[str, Any]:
    you = table.people[0]
    context = tactics_context(request, table, you)
    if table.is_over:
        own = DealScore.of(YOU, table.game, you)
        others = [each for each in (table.friends_score, table.to_beat) if each]
        context["scores"] = [own, *others]
        context["comparisons"] = [own.compared_with(each) for each in others]
    return context


def _todays_context(request: Request, table: TacticsTable) -> dict[str, Any]:
    context = _known_deal_context(request, table)
    if table.is_over:
        url = public_link(request, reverse("today")).url
        context["for_a_chat"] = today.result_for_a_chat(table, url)
        context["time_left"] = today.time_left() if today.is_todays(table) else ""
    return context


NEW_DEAL = Slot(
    key="tactics",
    kind=TacticsTable,
    path="/tactics/",
    set_up_at="tactics-choose",
    template="tactics/new_deal.html",
    context=_new_deal_context,
    add_to_record=record.add_to_tactics_record,
)
PRACTICE = Slot(  # A deal whose cards somebody has seen, so it is off the record.
    key="tactics-practice",
    kind=TacticsTable,
    path="/tactics/practice/",
    set_up_at="tactics-choose",
    template="tactics/practice.html",
    context=_known_deal_context,
)
TODAY = Slot(
    key="tactics-today",
    kind=TacticsTable,
    path="/tactics/today/",
    set_up_at="tactics-choose",
    template="tactics/today.html",
    context=_todays_context,
)


@require_POST
def play_card(request: Request, slot: Slot[TacticsTable]) -> HttpResponse:
    card = sent(request, "card")
    table = take_turn(request, slot, lambda table: table.play(table.people[0], card))
    return _after_a_move(request, slot, table)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def finish(request: Request, slot: Slot[TacticsTable]) -> HttpResponse:
    """Once the game is decided, the rest can be skipped. A GET asks first."""
    table = slot.load(request.session)
    if table and table.is_settled:
        if request.method != "POST":
            return render(request, "play/finish.html", page_context(request, slot, table))
        table = take_turn(request, slot, TacticsTable.finish, any_turn=True)
    return _after_a_move(request, slot, table)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def give_up(request: Request, slot: Slot[TacticsTable]) -> HttpResponse:
    """A GET asks first."""
    table = slot.load(request.session)
    if table and not table.is_over:
        if request.method != "POST":
            return render(request, "tactics/give_up.html", page_context(request, slot, table))
        table = take_turn(request, slot, lambda t: t.give_up(t.people[0]), any_turn=True)
    return _after_a_move(request, slot, table)


def _after_a_move(
    request: Request, slot: Slot[TacticsTable], table: TacticsTable | None
) -> HttpResponse:
    if slot is TODAY and table and not today.is_current(table) and not request.htmx:
        return redirect(f"{slot.path}ending/")  # The table's own address has the new day's deal.
    return redraw(request, slot, table)


@never_cache
def hint(request: Request, slot: Slot[TacticsTable]) -> HttpResponse:
    table = slot.load(request.session)
    if not table or table.is_over:
        return redraw(request, slot, table)
    advice = advise(table.game.view(table.people[0]))
    words = f"Play the {rank_name(advice.card)}. {advice.reason}"
    draw = redraw if request.htmx else show
    return draw(request, slot, table, hinted=advice.card, hint=words)
