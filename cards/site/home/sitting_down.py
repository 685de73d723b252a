"""Putting a new game in the session, which never replaces a waiting one without a question."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from cards.site.http import Request
from cards.site.play.seats import Seat, look_alike
from cards.site.play.slots import Slot, T
from cards.site.play.turns import page_context


def sit_down(request: Request, slot: Slot[T], new: T) -> HttpResponse:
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
