"""A browser's games, for the home page, whose view knows nothing of rooms or Tactics."""

from contextlib import suppress
from typing import Any, NamedTuple

from django import template

from cards.engine import WarError
from cards.site.http import Request
from cards.site.play.seats import Seat
from cards.site.play.slots import Slot
from cards.site.play.views import DEVICE, SOLO
from cards.site.rooms.party import Party
from cards.site.rooms.store import recent_rooms
from cards.site.tactics import today
from cards.site.tactics.views import NEW_DEAL, PRACTICE, TODAY

register = template.Library()

TITLES: dict[Slot[Any], str] = {
    SOLO: "Against the computer",
    DEVICE: "Together on this device",
    NEW_DEAL: "Tactics",
    TODAY: "The day’s deal",  # It may be yesterday's.
    PRACTICE: "Challenge or practice",
}


class Listed(NamedTuple):
    title: str
    path: str
    seats: list[Seat]


@register.simple_tag
def all_games(request: Request) -> dict[str, list[Listed]]:
    """Each that is unfinished, and the last of each kind to end."""
    unfinished, ended = [], []
    for slot, title in TITLES.items():
        table = slot.load(request.session)
        if table and not table.is_over:
            unfinished.append(Listed(title, slot.path, table.seats))
        if last := slot.last_ended(request.session):
            ended.append(Listed(title, f"{slot.path}ending/", last.seats))
    for room in recent_rooms(request.session):
        with suppress(WarError):  # A damaged room says so on its own page.
            party = Party.restore(room.saved)
            games = ended if party.table and party.table.is_over else unfinished
            games.append(Listed(f"Room {room.code}", room.get_absolute_url(), party.seats))
    return {"unfinished": unfinished, "ended": ended}


@register.simple_tag
def todays_status(request: Request) -> str:
    return today.status(TODAY.load(request.session))
