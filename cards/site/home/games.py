"""The games that a browser can go back to."""

from collections.abc import Mapping
from typing import Any

from django.contrib.sessions.backends.base import SessionBase

from cards.site.play.slots import Slot


def own_games(session: SessionBase, titles: Mapping[Slot[Any], str]) -> dict[str, list[Any]]:
    """Those that are `unfinished`, and the last of each kind that `ended`."""
    games: dict[str, list[Any]] = {"unfinished": [], "ended": []}
    for slot, title in titles.items():
        table = slot.load(session)
        if table and not table.is_over:
            games["unfinished"].append({"title": title, "path": slot.path, "seats": table.seats})
        if slot.last_ended(session):
            games["ended"].append({"title": title, "path": f"{slot.path}ending/"})
    return games
