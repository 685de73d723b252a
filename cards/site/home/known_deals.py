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
    """There is one first try a day, so this never replaces today's game, nor an unfinished one."""
    visit = TodayVisit(request)

    def deal(old: TacticsTable | None) -> TacticsTable | None:
        if old and TodayVisit.is_current(old):
            return None
        return today.todays_table(_person(request))

    visit.slot.change(request.session, visit.table, deal)
    return redirect(visit.path)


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
    game = Tactics.replay(played.write_moves()[:moves_kept], seed=played.seed, game=played.game)
    seats = [computer_seat(found.opponent)]
    seats.insert(found.you - 1, _person(request))
    table = TacticsTable.begin(seats, game)
    table.mark = marks.Mark.of(whose, played, found.you)
    return sit_down(PracticeVisit(request), table)


def _person(request: Request) -> Seat:
    return Seat("You", avatar=free_avatar((), own_choices(request).get("avatar", "")))
