"""Putting a new game in the session, which never replaces a waiting one without a question."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from cards.site.play.names import look_alike
from cards.site.play.seats import Seat
from cards.site.play.session_visits import SessionVisit
from cards.site.play.visit import T


def sit_down(visit: SessionVisit[T], new: T) -> HttpResponse:
    request = visit.request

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

    table = visit.slot.change(request.session, visit.table, replace)
    if table is None or table is new or is_second_tap(table):
        return redirect(visit.path)
    asked = request.POST.dict()
    for name in ("csrfmiddlewaretoken", "give-up"):
        asked.pop(name, None)
    context = {"visit": visit, "table": table, "scene": table.scene(None), "asked": asked}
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
