"""The ways to a table of Tactics: a new deal, today's, a friend's, or one's own again."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from cards.engine.errors import read_whole
from cards.site.home.forms import PersonForm
from cards.site.home.sitting_down import last_name_and_avatar, remember_choices, sit_down
from cards.site.http import Request
from cards.site.play.seats import Seat, free_avatar
from cards.site.play.slots import Slot
from cards.site.play.views import show
from cards.tactics import OPPONENTS, Tactics

from . import today
from .links import Challenge, read_challenge
from .record import ladder
from .table import FRIEND, YOURSELF, DealScore, TacticsTable, computer_seat
from .views import NEW_DEAL, PRACTICE, TODAY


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
        "ladder": ladder(session),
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
    if (
        table
        and table.is_waiting
        and _would_spoil_today(request, found.game)
        and not today.is_todays(table)
    ):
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
