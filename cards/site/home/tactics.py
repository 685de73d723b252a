"""The way to a game of Tactics: against which opponent, or against a friend."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from cards.site.http import Request
from cards.site.play.choices import remember_choices
from cards.site.play.seats import Seat, free_avatar
from cards.site.play.tactics import TacticsTable, computer_seat
from cards.site.play.tactics_visits import (
    TacticsVisit,
    TodayVisit,
)
from cards.site.rooms.forms import JoinForm
from cards.site.rooms.inviting import invite
from cards.site.rooms.party import Party
from cards.tactics import OPPONENTS

from .offers import own_choices
from .sitting_down import sit_down


@require_safe
@never_cache
def front_door(request: Request) -> HttpResponse:
    visit = TacticsVisit(request)
    return visit.page() if visit.table else _choice(visit, _as_last_time(request))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose(request: Request) -> HttpResponse:
    visit = TacticsVisit(request)
    if request.method != "POST":
        return _choice(visit, _as_last_time(request))
    avatar = free_avatar((), request.POST.get("avatar") or own_choices(request).get("avatar", ""))
    if (opponent := request.POST.get("opponent")) in OPPONENTS:
        response = sit_down(visit, _table_against(opponent, avatar, visit.table))
        remember_choices(request.session, {"avatar": avatar})
        return response
    form = JoinForm(request.POST)
    if not form.is_valid():
        return _choice(visit, form)
    name = form.cleaned_data["name"]
    response = invite(request, Party(None, [Seat(name or "Player 1", avatar=avatar)]))
    remember_choices(request.session, {"name": name, "avatar": avatar})
    return response


def _as_last_time(request: Request) -> JoinForm:
    return JoinForm({"avatar": free_avatar(())} | own_choices(request))


def _choice(visit: TacticsVisit, form: JoinForm) -> HttpResponse:
    return render(
        visit.request,
        "home/tactics.html",
        {"visit": visit, "form": form, "today": TodayVisit(visit.request)},
    )


def _table_against(opponent: str, avatar: str, last: TacticsTable | None) -> TacticsTable:
    """The first lead passes on, but only from a game that was played."""
    person, computer = Seat("You", avatar=avatar), computer_seat(opponent)
    person_leads = last is None or last.people == [1]
    if last and last.has_begun:
        person_leads = not person_leads
    return TacticsTable.begin([person, computer] if person_leads else [computer, person])
