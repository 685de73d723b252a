"""The way to a game of Tactics: against which opponent, or against a friend."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from cards.site.http import Request
from cards.site.play.seats import Seat
from cards.site.play.session_visits import TacticsVisit
from cards.site.play.tactics import TacticsTable
from cards.site.rooms.forms import JoinForm
from cards.site.rooms.inviting import invite
from cards.site.rooms.party import Party
from cards.tactics import OPPONENTS

from .sitting_down import sit_down


@require_safe
@never_cache
def front_door(request: Request) -> HttpResponse:
    visit = TacticsVisit(request)
    return visit.page() if visit.table else _choice(visit, JoinForm())


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose(request: Request) -> HttpResponse:
    visit = TacticsVisit(request)
    if request.method != "POST":
        return _choice(visit, JoinForm())
    if (opponent := request.POST.get("opponent")) in OPPONENTS:
        return sit_down(visit, _table_against(opponent, visit.table))
    form = JoinForm(request.POST)
    if not form.is_valid():
        return _choice(visit, form)
    return invite(request, Party(None, [Seat(form.cleaned_data["name"] or "Player 1")]))


def _choice(visit: TacticsVisit, form: JoinForm) -> HttpResponse:
    return render(visit.request, "home/tactics.html", {"visit": visit, "form": form})


def _table_against(opponent: str, last: TacticsTable | None) -> TacticsTable:
    """The first lead passes on, but only from a game that was played."""
    person, computer = Seat("You"), Seat(opponent.capitalize(), opponent)
    person_leads = last is None or last.people == [1]
    if last and last.has_begun:
        person_leads = not person_leads
    return TacticsTable.begin([person, computer] if person_leads else [computer, person])
