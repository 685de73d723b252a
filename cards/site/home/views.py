"""The home page, and the ways from it to a game of War."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from cards.site.forms.query import as_form_data, note_what_is_ignored
from cards.site.http import Request
from cards.site.play.seats import COMPUTERS
from cards.site.play.session_visits import DeviceVisit, SoloVisit, TacticsVisit
from cards.site.play.war import WarTable
from cards.site.refusals import Refusal
from cards.site.rooms.inviting import invite, recent_rooms
from cards.site.rooms.party import Party

from .forms import PlayForm, TogetherForm
from .sitting_down import sit_down


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    solo = SoloVisit(request)
    form = PlayForm(_last_names(solo.table) | as_form_data(request.GET))
    note_what_is_ignored(request, form)
    return _home(solo, form)


def _home(solo: SoloVisit, form: PlayForm) -> HttpResponse:
    request = solo.request
    context = {
        "form": form,
        "solo": solo,
        "device": DeviceVisit(request),
        "tactics": TacticsVisit(request),
        "rooms": recent_rooms(request.session),
    }
    return render(request, "home/home.html", context)


def _last_names(table: WarTable | None) -> dict[str, Any]:
    if not table:
        return {}
    names = {"name": table.seats[0].name, "computer": table.seats[1].name}
    unnamed = ("You", "Computer", *COMPUTERS.values())
    return {field: name for field, name in names.items() if name not in unnamed}


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: Request) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    solo, data = SoloVisit(request), request.POST.dict()
    if "name" not in data:  # "Play these rules", on a run's page, has no names.
        data |= _last_names(solo.table)
    form = PlayForm(data)
    if not form.is_valid():
        return _home(solo, form)
    return sit_down(solo, WarTable.begin(form.setup, form.seats()))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def together(request: Request) -> HttpResponse:
    if request.method != "POST":
        form = TogetherForm(_last_company(request) | as_form_data(request.GET))
        note_what_is_ignored(request, form)
        return _together(request, form)
    form = TogetherForm(request.POST.dict())
    if not form.is_valid():
        return _together(request, form)
    if "invite" not in request.POST:
        return sit_down(DeviceVisit(request), WarTable.begin(form.setup, form.seats()))
    try:
        return invite(request, Party(form.rules_for_a_room(), form.first_seats()))
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return _together(request, form, refusal.status)


def _together(request: Request, form: TogetherForm, status: int = 200) -> HttpResponse:
    return render(request, "home/together.html", {"form": form}, status=status)


def _last_company(request: Request) -> dict[str, Any]:
    """The same people are likely to play again."""
    table, data = DeviceVisit(request).table, _last_names(SoloVisit(request).table)
    for number, seat in enumerate(table.seats if table else (), 1):
        data |= {"players": str(number), f"computer_{number}": bool(seat.face)}
        if not seat.face and seat.name != f"Player {number}":
            data["name" if number == 1 else f"name_{number}"] = seat.name
    return data
