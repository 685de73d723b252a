"""The games that a browser can go back to."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.contrib.sessions.backends.base import SessionBase

from cards.site.play.seats import Seat
from cards.site.play.slots import Slot


class Listed(NamedTuple):
    title: str
    path: str
    seats: list[Seat]
    is_over: bool


def own_games(session: SessionBase, titles: Mapping[Slot[Any], str]) -> list[Listed]:
    """Each that is unfinished, and the last of each kind to end."""
    games = []
    for slot, title in titles.items():
        table = slot.load(session)
        if table and not table.is_over:
            games.append(Listed(title, slot.path, table.seats, is_over=False))
        if ended := slot.last_ended(session):
            games.append(Listed(title, f"{slot.path}ending/", ended.seats, is_over=True))
    return games
