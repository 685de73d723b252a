"""Putting a new game in the session, which never replaces a waiting one without a question."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from cards.site.play.session_visits import SessionVisit
from cards.site.play.visit import T


def sit_down(visit: SessionVisit[T], new: T) -> HttpResponse:
    request = visit.request

    def is_second_tap(old: T) -> bool:
        return not old.has_begun and old.choices == new.choices

    def must_ask(old: T) -> bool:
        return old.is_waiting and request.POST.get("give-up") != old.id

    def replace(old: T | None) -> T | None:
        if old and (is_second_tap(old) or must_ask(old)):
            return None
        return new

    table = visit.slot.change(request.session, visit.table, replace)
    if table is None or table is new or is_second_tap(table):
        return redirect(visit.path)
    asked = request.POST.dict()
    for name in ("csrfmiddlewaretoken", "give-up"):
        asked.pop(name, None)
    context = {"visit": visit, "table": table, "scene": table.scene(None), "asked": asked}
    return render(request, "home/confirm.html", context)
