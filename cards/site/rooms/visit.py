"""One browser's visit to a room: who it is, what it may do, and the page that it gets."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.functional import cached_property
from django_htmx.http import HttpResponseClientRefresh

from cards.site.http import Request, address_of
from cards.site.play.records import is_new_to_tactics
from cards.site.play.table import Table
from cards.site.play.visit import Visit
from cards.site.sharing import public_link

from . import store
from .forms import JoinForm
from .inviting import has_sat_in
from .party import HOST, Party


class RoomVisit(Visit[Table]):
    template = "rooms/table.html"
    set_up_at = "together"

    def __init__(self, request: Request, code: str) -> None:
        self.request = request
        self.room = store.find(code.upper(), address_of(request), request.session.get("visitor"))
        self.path = self.room.get_absolute_url()

    @cached_property
    def party(self) -> Party:
        """Restored when first needed, which for a request that only waits is never."""
        return Party.restore(self.room.saved)

    @property
    def table(self) -> Table | None:
        return self.party.table

    @property
    def you(self) -> int | None:
        return self.party.number_of(self.request.session.get("visitor"))

    @property
    def is_host(self) -> bool:
        return self.you == HOST

    @property
    def tab(self) -> str:
        return self._sent("tab")

    @property
    def has_lost_seat(self) -> bool:
        return not self.you and has_sat_in(self.request.session, self.room)

    @property
    def has_stand_in(self) -> bool:
        return bool(self.you and self.party.seats[self.you - 1].has_stand_in)

    @property
    def may_finish(self) -> bool:
        return bool(self.you and self.table and self.table.is_settled)

    @property
    def late(self) -> list[tuple[int, str]]:
        """The number and name of each player whom this visitor is waiting for."""
        if not self.table or not self.you or self.you in self.table.waiting_for:
            return []
        return [(number, self.party.seats[number - 1].name) for number in self.table.waiting_for]

    @property
    def seconds_to_stand_in(self) -> float:
        """Until those who have moved may give a stand-in to those who have not."""
        assert self.table
        waited = timezone.now() - self.room.changed
        return max(0, (self.table.stand_in_after - waited).total_seconds())

    @property
    def lesson(self) -> str:
        is_learning = not self.party.last_replay and is_new_to_tactics(self.request.session)
        return self.table.lesson(self.you) if self.table and self.you and is_learning else ""

    @property
    def layout(self) -> str:
        """For the style sheet, which must know how much room the controls take."""
        if not self.you:
            return "watching"
        return "tactics" if self.party.is_tactics else "in-room"

    @property
    def stage(self) -> str:
        """While this stays the same, a page can be redrawn in place."""
        if self.table:
            return f"{self.table.id}.{self.you}"
        return f"lobby.{self.you}.{self.party.is_full}.{crc32(repr(self.party.rules).encode())}"

    @property
    def spoken_code(self) -> str:
        return f"{self.room.code[:3]} {self.room.code[3:]}"

    def change_party(self, act: Callable[[Party], object]) -> None:
        def as_this_visitor(party: Party) -> None:
            self.party = party
            if self.you:  # Whatever they do, even too late, shows that they are back.
                party.seats[self.you - 1].has_stand_in = False
            act(party)

        store.change(self.room, as_this_visitor, self.tab)

    def change(self, act: Callable[[Table], Table | None]) -> None:
        def at_the_table(party: Party) -> None:
            if party.table and (table := act(party.table)):
                party.set_table(table)

        self.change_party(at_the_table)

    def page_with_no_table(self) -> HttpResponse:
        return self.lobby(JoinForm())

    def lobby(self, form: JoinForm) -> HttpResponse:
        context = {"visit": self, "form": form, "share": public_link(self.request, self.path)}
        return render(self.request, "rooms/lobby.html", context)

    def redraw(self, **more: Any) -> HttpResponse:
        if not self.request.htmx:
            return redirect(self.path)
        if self._sent("stage") != self.stage:
            return HttpResponseClientRefresh()
        if self.table:
            response = super().redraw(**more)
        else:
            response = render(self.request, "rooms/lobby.html#seats", {"visit": self})
        response["War-Revision"] = self.room.revision
        return response

    def _sent(self, name: str) -> str:
        return (self.request.POST or self.request.GET).get(name, "")
