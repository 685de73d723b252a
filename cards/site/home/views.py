"""The home page, and the ways from it to a game of War."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from cards.site.forms.query import note_what_is_ignored
from cards.site.http import Request
from cards.site.play.choices import remember_choices
from cards.site.play.session_visits import DeviceVisit, SoloVisit
from cards.site.play.tactics_visits import (
    TacticsVisit,
    TodayVisit,
)
from cards.site.play.war import WarTable
from cards.site.refusals import Refusal
from cards.site.rooms.inviting import invite, recent_rooms
from cards.site.rooms.party import Party

from .forms import PlayForm, TogetherForm
from .offers import solo_choices, together_choices, with_link, without_rules
from .sitting_down import sit_down


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    solo = SoloVisit(request)
    form = PlayForm(with_link(request, solo_choices(request)))
    note_what_is_ignored(request, form)
    return _home(solo, form)


def _home(solo: SoloVisit, form: PlayForm) -> HttpResponse:
    request = solo.request
    context = {
        "form": form,
        "solo": solo,
        "device": DeviceVisit(request),
        "tactics": TacticsVisit(request),
        "today": TodayVisit(request),
        "rooms": recent_rooms(request.session),
    }
    return render(request, "home/home.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: Request) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    solo, data = SoloVisit(request), request.POST.dict()
    is_from_a_run = "name" not in data  # "Play these rules", on a run's page, has no names.
    if is_from_a_run:
        data |= without_rules(solo_choices(request))
    form = PlayForm(data)
    if not form.is_valid():
        return _home(solo, form)
    response = sit_down(solo, WarTable.begin(form.setup, form.seats()))
    if not is_from_a_run:
        remember_choices(request.session, form.filled_in(), "solo")
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def together(request: Request) -> HttpResponse:
    if request.method != "POST":
        form = TogetherForm(with_link(request, together_choices(request)))
        note_what_is_ignored(request, form)
        return _together(request, form)
    form = TogetherForm(request.POST.dict())
    if not form.is_valid():
        return _together(request, form)
    if "invite" in request.POST:
        try:
            response = invite(request, Party(form.rules_for_a_room(), form.first_seats()))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            return _together(request, form, refusal.status)
    else:
        response = sit_down(DeviceVisit(request), WarTable.begin(form.setup, form.seats()))
    remember_choices(request.session, form.filled_in(), "together")
    return response


def _together(request: Request, form: TogetherForm, status: int = 200) -> HttpResponse:
    return render(request, "home/together.html", {"form": form}, status=status)
