"""The front door, and the ways from it to a table."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from cards.forms.play import PlayForm, TogetherForm
from cards.forms.rules import as_shown
from cards.jobs.middleware import cheap
from cards.table.keeping import AGAINST_COMPUTERS, ON_ONE_DEVICE, TACTICS, load_record
from cards.table.party import Party
from cards.table.seats import COMPUTERS
from cards.table.sides import sides
from cards.table.state import Table
from cards.web.refusals import Refusal

from .http import Request
from .inviting import invite, recent_rooms
from .play import DEVICE, SOLO, Mode


@cheap
@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    return _home(request, PlayForm(_last_names(request) | as_shown(request.GET.dict())))


def _home(request: Request, form: PlayForm) -> HttpResponse:
    session, duel = request.session, TACTICS.load(request.session)
    tables = [(mode, mode.shelf.load(session)) for mode in (SOLO, DEVICE)]
    context = {
        "form": form,
        "waiting": [(mode, _standing(each)) for mode, each in tables if each and not each.is_over],
        "endings": [mode for mode in (SOLO, DEVICE) if mode.shelf.last_ended(session)],
        "tactics_door": "tactics-choose" if duel and duel.is_over else "tactics",
        "has_tactics_ending": TACTICS.last_ended(session),
        "rooms": recent_rooms(session),
        "record": load_record(session),
    }
    return render(request, "home.html", context)


def _standing(table: Table) -> dict[str, Any]:
    """Counted as the table counts, so without the cards laid for a war."""
    return {"id": table.id, "battles": table.game.battles, "sides": sides(table)}


def _last_names(request: Request) -> dict[str, Any]:
    table = AGAINST_COMPUTERS.load(request.session)
    names = zip(("name", "computer"), table.seats if table else (), strict=False)
    unnamed = ("You", "Computer", *COMPUTERS.values())
    return {field: seat.name for field, seat in names if seat.name not in unnamed}


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: Request) -> HttpResponse:
    if request.method != "POST":  # A question or an error leaves this address in the bar.
        return redirect("home")
    names = {} if "name" in request.POST else _last_names(request)  # "Play these rules" has none.
    form = PlayForm(request.POST.dict() | names)
    return _sit_down(request, form, SOLO) if form.is_valid() else _home(request, form)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def together(request: Request) -> HttpResponse:
    posted = request.method == "POST"
    form = TogetherForm(request.POST.dict() if posted else _last_company(request))
    status = 200
    if posted and form.is_valid():
        if "invite" not in request.POST:
            return _sit_down(request, form, DEVICE)
        try:
            return invite(request, Party(form.rules_for_a_room(), form.first_seats()))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    return render(request, "together.html", {"form": form}, status=status)


def _last_company(request: Request) -> dict[str, Any]:
    """The same people are likely to play again."""
    table, data = ON_ONE_DEVICE.load(request.session), _last_names(request)
    for number, seat in enumerate(table.seats if table else (), 1):
        data |= {"players": str(number), f"computer_{number}": bool(seat.face)}
        if not seat.face and seat.name != f"Player {number}":
            data["name" if number == 1 else f"name_{number}"] = seat.name
    return data | as_shown(request.GET.dict())


def _sit_down(request: Request, form: PlayForm | TogetherForm, mode: Mode) -> HttpResponse:
    new = Table.begin(form.setup, form.seats())
    with request.session.locked():
        old = mode.shelf.load(request.session)
        if not old or old.is_over or request.POST.get("give-up") == old.id:
            mode.shelf.begin(request.session, new, old)
        elif old.has_begun or _choices(old) != _choices(new):  # Otherwise it is a second tap.
            context = {"form": form, "path": mode.path, "game": _standing(old)}
            return render(request, "table/confirm.html", context)
    return redirect(mode.path)


def _choices(table: Table) -> object:
    return table.game.setup.rules, [(seat.name, seat.face) for seat in table.seats]
