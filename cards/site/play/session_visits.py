"""Tables that the session keeps, and the two of War: alone, and on one device."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from cards.site.http import Request

from . import odds, records
from .slots import DEVICE_SLOT, SOLO_SLOT, Slot
from .visit import T, Visit
from .war import WarTable

NO_GAME = (
    "There is no game to go on with in this browser. It may have expired, or it could not be "
    "opened. Start a new one below."
)


class SessionVisit(Visit[T]):
    slot: Slot[T]

    def __init__(self, request: Request) -> None:
        self.request = request
        self.is_past = False  # Whether it shows an earlier game than the one in the slot.
        self._table = self.slot.load(request.session)

    @property
    def table(self) -> T | None:
        return self._table

    @property
    def has_ending(self) -> bool:
        return self.slot.last_ended(self.request.session) is not None

    def look_at_last_ending(self) -> None:
        self.is_past = not self.table or not self.table.is_over
        self._table = self.slot.last_ended(self.request.session)

    def change(self, act: Callable[[T], T | None]) -> None:
        def act_if_there(table: T | None) -> T | None:
            return act(table) if table else None

        self._table = self.slot.change(self.request.session, self.table, act_if_there)

    def play_again(self) -> None:
        def deal(table: T) -> T | None:
            return table.again() if table.is_over and not self.is_stale(table) else None

        self.change(deal)

    def page_with_no_table(self) -> HttpResponse:
        messages.info(self.request, NO_GAME)
        return redirect(self.set_up_at)


class SoloVisit(SessionVisit[WarTable]):
    template = "play/solo.html"
    path = "/play/"
    set_up_at = "home"
    slot = SOLO_SLOT

    @property
    def you(self) -> int:
        return records.PERSON

    @property
    def record(self) -> records.Scorecard:
        return records.load_record(self.request.session)

    @property
    def has_chance(self) -> bool:
        return self.table is not None and odds.has_chance(self.table.game)


class DeviceVisit(SessionVisit[WarTable]):
    template = "play/device.html"
    path = "/together/table/"
    set_up_at = "together"
    slot = DEVICE_SLOT

    @property
    def you(self) -> None:
        """Several people share the screen, so each is spoken of by name."""
        return None

    @property
    def mover(self) -> int:
        """Each player's button names their seat."""
        seat = self.sent("seat")
        return int(seat) if seat in ("2", "3", "4") else 1
