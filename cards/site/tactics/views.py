"""Starting and playing Tactics. The session keeps three tables, so that none displaces another."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from cards.engine.errors import read_whole
from cards.engine.notation import rank_name
from cards.site.home.forms import PersonForm
from cards.site.home.sitting_down import last_name_and_avatar, remember_choices, sit_down
from cards.site.http import Request
from cards.site.play.seats import Seat, free_avatar
from cards.site.play.slots import Slot
from cards.site.play.views import page_context, redraw, sent, show, take_turn
from cards.site.sharing import public_link
from cards.tactics import OPPONENTS, Tactics
from cards.tactics.advice import hint as advise

from . import record, today
from .lessons import lesson
from .links import Challenge, read_challenge, tactics_query
from .replay import Viewer
from .scene import tactics_scene
from .table import FRIEND, STAND_IN, YOU, YOURSELF, DealScore, TacticsTable, computer_seat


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
    viewer = Viewer(you, table.opponent)
    query = [*tactics_query(table.game, table.gave_up), *viewer.query, *skipped]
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


@require_safe
@never_cache
def front_door(request: Request) -> HttpResponse:
    table = NEW_DEAL.load(request.session)
    return show(request, NEW_DEAL, table) if table else choice_of_opponent(request)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose(request: Request) -> HttpResponse:
    opponent = request.POST.get("opponent", "")
    if opponent not in OPPONENTS:
        return choice_of_opponent(request)
    seats = [_person(request), computer_seat(opponent)]
    remember_choices(request.session, {"avatar": seats[0].avatar})
    if not _person_leads(NEW_DEAL.load(request.session)):
        seats.reverse()
    return _change_tables(request, NEW_DEAL, TacticsTable.begin(seats))


def _change_tables(request: Request, slot: Slot[TacticsTable], new: TacticsTable) -> HttpResponse:
    """Whoever agrees to leave a game for another gives it up."""

    def give_up(old: TacticsTable | None) -> TacticsTable | None:
        if not old or not old.is_waiting or request.POST.get("give-up") != old.id:
            return None
        old.give_up(old.people[0])
        return old

    slot.change(request.session, give_up)
    return sit_down(request, slot, new)


def choice_of_opponent(request: Request, form: PersonForm | None = None) -> HttpResponse:
    session = request.session
    context = {
        "form": form or PersonForm({"avatar": free_avatar(())} | last_name_and_avatar(session)),
        "ladder": record.ladder(session),
    }
    return render(request, "tactics/choose.html", context)


def _person_leads(last: TacticsTable | None) -> bool:
    """The first lead passes on, but only from a game that was played."""
    if last is None:
        return True
    led_last_time = last.people == [1]
    return not led_last_time if last.has_begun else led_last_time


def _person(request: Request) -> Seat:
    usual = last_name_and_avatar(request.session).get("avatar", "")
    return Seat("", avatar=free_avatar((), request.POST.get("avatar") or usual))


@require_safe
@never_cache
def todays_page(request: Request) -> HttpResponse:
    table = TODAY.load(request.session)
    if table and today.is_current(table):
        return show(request, TODAY, table)
    context = {"opponent": today.OPPONENT, "time_left": today.time_left()}
    return render(request, "tactics/today_door.html", context)


@require_POST
def begin_today(request: Request, friends_score: DealScore | None = None) -> HttpResponse:
    """There is one first try a day, so this never replaces today's game."""

    def add_the_score(table: TacticsTable | None) -> TacticsTable | None:
        if not friends_score or not table or table.is_over or not today.is_todays(table):
            return None
        return replace(table, friends_score=friends_score)

    if today.is_todays(TODAY.change(request.session, add_the_score)):
        return redirect(TODAY.path)
    new = replace(today.todays_table(_person(request)), friends_score=friends_score)
    return _change_tables(request, TODAY, new)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def challenge(request: Request) -> HttpResponse:
    found = read_challenge(request.GET)
    if request.method == "POST":
        return _practise(request, found, FRIEND)
    context: dict[str, object] = {"opponent": found.opponent}
    table = TODAY.load(request.session)
    is_from_an_earlier_day = table and table.is_waiting and not today.is_todays(table)
    if is_from_an_earlier_day and _would_spoil_today(request, found.game):
        context["earlier"] = table
    return render(request, "tactics/challenge.html", context)


@require_POST
def retry(request: Request) -> HttpResponse:
    found = read_challenge(request.GET)
    kept = read_whole(request.GET.get("move", "0"), 0, len(found.game.history), "The move")
    return _practise(request, found, YOURSELF, kept)


def _practise(request: Request, found: Challenge, whose: str, moves_kept: int = 0) -> HttpResponse:
    played = found.game
    if _would_spoil_today(request, played):
        return begin_today(request, DealScore.of(FRIEND, played, found.you))
    seats = [computer_seat(found.opponent)]
    seats.insert(found.you - 1, _person(request))
    table = TacticsTable.begin(seats, played.after(moves_kept))
    table.to_beat = DealScore.of(whose, played, found.you)
    return _change_tables(request, PRACTICE, table)


def _would_spoil_today(request: Request, game: Tactics) -> bool:
    """Practice on today's cards must wait until this browser's first try is over."""
    table = TODAY.load(request.session)
    has_tried = table is not None and table.is_over and today.is_todays(table)
    return game.seed == today.seed_of(today.today()) and not has_tried
