"""The ways to a deal of Tactics that somebody has played: today's, a friend's, or one's own."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from cards.engine.errors import read_whole
from cards.site.http import Request
from cards.site.play import marks, today
from cards.site.play.challenges import Challenge
from cards.site.play.seats import Seat, free_avatar
from cards.site.play.tactics import TacticsTable, computer_seat
from cards.site.play.tactics_visits import PracticeVisit, TodayVisit
from cards.site.replay.link_reader import read_challenge
from cards.tactics import Tactics

from .offers import own_choices
from .sitting_down import sit_down


@require_POST
def begin_today(request: Request) -> HttpResponse:
    _sit_down_today(request)
    return redirect(TodayVisit.path)


def _sit_down_today(request: Request, friends_mark: marks.Mark | None = None) -> None:
    """There is one first try a day, so this never replaces today's game, nor an unfinished one."""
    visit = TodayVisit(request)

    def deal(old: TacticsTable | None) -> TacticsTable | None:
        table = old
        if not table or not TodayVisit.is_current(table):
            table = today.todays_table(_person(request))
        elif table.is_over or table.day != today.today():
            return None
        if friends_mark:
            table.friends_mark = friends_mark
        return table

    visit.slot.change(request.session, visit.table, deal)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def challenge(request: Request) -> HttpResponse:
    found = read_challenge(request.GET)
    if request.method == "POST":
        return _practise(request, found, marks.FRIEND)
    return render(request, "home/challenge.html", {"opponent": found.opponent})


@require_POST
def retry(request: Request) -> HttpResponse:
    found = read_challenge(request.GET)
    kept = read_whole(request.GET.get("move", "0"), 0, len(found.game.history), "The move")
    return _practise(request, found, marks.YOURSELF, kept)


def _practise(request: Request, found: Challenge, whose: str, moves_kept: int = 0) -> HttpResponse:
    played = found.game
    if _would_spoil_today(request, played):
        _sit_down_today(request, marks.Mark.of(marks.FRIEND, played, found.you))
        return redirect(TodayVisit.path)
    seats = [computer_seat(found.opponent)]
    seats.insert(found.you - 1, _person(request))
    table = TacticsTable.begin(seats, played.after(moves_kept))
    table.mark = marks.Mark.of(whose, played, found.you)
    return sit_down(PracticeVisit(request), table)


def _would_spoil_today(request: Request, game: Tactics) -> bool:
    """Practice on today's cards must wait until this browser's first try is over."""
    visit = TodayVisit(request)
    has_tried = visit.is_todays and visit.table is not None and visit.table.is_over
    return game.seed == today.seed_of(today.today()) and not has_tried


def _person(request: Request) -> Seat:
    return Seat("You", avatar=free_avatar((), own_choices(request).get("avatar", "")))
