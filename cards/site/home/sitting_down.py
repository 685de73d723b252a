"""What the session keeps when someone sits down to play: their new game, and their choices."""

from collections.abc import Mapping

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpResponse
from django.shortcuts import redirect, render

from cards.engine.setup import require_version
from cards.site.forms import as_form_data
from cards.site.http import Request
from cards.site.play.seats import Seat, look_alike
from cards.site.play.slots import Slot, T
from cards.site.play.views import DEVICE, page_context
from cards.site.sessions import SessionStore

from .forms import RULE_FIELDS

VERSION = 1
OWN_FIELDS = ("name", "avatar")  # Every form has these, so one form can offer another's.


def sit_down(request: Request, slot: Slot[T], new: T) -> HttpResponse:
    """A game that is waiting is never replaced without a question."""

    def is_second_tap(old: T) -> bool:
        return not old.has_begun and old.choices == new.choices

    def must_ask(old: T) -> bool:
        return old.is_waiting and request.POST.get("give-up") != old.id

    def replace(old: T | None) -> T | None:
        if old and is_second_tap(old):
            # The deal stays, but somebody may have gone back to pick another face.
            for seat, asked_for in zip(old.seats, new.seats, strict=True):
                seat.avatar = asked_for.avatar
            return old
        if old and must_ask(old):
            return None
        _carry_wins(old.seats if old else [], new.seats)
        return new

    table = slot.change(request.session, replace)
    if table is None or table is new or is_second_tap(table):
        return redirect(slot.path)
    asked = request.POST.dict()
    for name in ("csrfmiddlewaretoken", "give-up"):
        asked.pop(name, None)
    context = page_context(request, slot, table) | {"asked": asked}
    return render(request, "home/confirm.html", context)


def _carry_wins(old_seats: list[Seat], new_seats: list[Seat]) -> None:
    """Whoever plays on keeps their wins, in any seat. With only new people, nobody does."""
    before = [_same_player(seat, old_seats) for seat in new_seats]
    a_person_plays_on = any(old and not old.is_computer for old in before)
    for seat, old in zip(new_seats, before, strict=True):
        seat.wins = old.wins if old and a_person_plays_on else 0


def _same_player(seat: Seat, others: list[Seat]) -> Seat | None:
    """A person is known by their name, and a computer by its face."""
    for other in others:
        if other.face == seat.face and (seat.is_computer or look_alike(other.name, seat.name)):
            return other
    return None


def last_choices(session: SessionBase, page: str) -> dict[str, str]:
    last, own = _load(session).get(page, {}), last_name_and_avatar(session)
    if page == "together" and DEVICE.key in session:
        # A company is remembered whole: whoever played alone last may have another seat in it.
        return own | last
    return last | own


def last_name_and_avatar(session: SessionBase) -> dict[str, str]:
    """The latest, whichever page they were given on."""
    return _load(session).get("own", {})


def with_link(request: Request, remembered: dict[str, str]) -> dict[str, str]:
    """A link that gives any rule means a whole game, so no remembered rule is mixed into it."""
    linked = as_form_data(request.GET)
    if any(linked.get(field) for field in RULE_FIELDS):
        remembered = without_rules(remembered)
    return remembered | linked


def without_rules(choices: dict[str, str]) -> dict[str, str]:
    return {field: text for field, text in choices.items() if field not in RULE_FIELDS}


def remember_choices(session: SessionStore, filled_in: Mapping[str, str], page: str = "") -> None:
    """With no `page`, only the visitor's own name and face are kept."""
    with session.locked():
        pages = _load(session)
        own = {field: filled_in[field] for field in OWN_FIELDS if field in filled_in}
        pages["own"] = pages.get("own", {}) | own
        if page:
            pages[page] = dict(filled_in)
        session["choices"] = {"version": VERSION, "pages": pages}


def _load(session: SessionBase) -> dict[str, dict[str, str]]:
    try:
        require_version(session["choices"]["version"], VERSION)
        return {
            page: {field: str(text) for field, text in dict(fields).items()}
            for page, fields in dict(session["choices"]["pages"]).items()
        }
    except (LookupError, TypeError, ValueError):
        return {}
