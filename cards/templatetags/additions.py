"""What rooms and Tactics add to the home page, whose view knows nothing of them."""

from collections.abc import Iterator
from contextlib import suppress

from django import template

from cards.engine import WarError
from cards.site.home.games import Listed, own_games
from cards.site.http import Request
from cards.site.rooms.inviting import recent_rooms
from cards.site.rooms.party import Party
from cards.site.tactics import today
from cards.site.tactics.views import NEW_DEAL, PRACTICE, TODAY

register = template.Library()

TACTICS = {NEW_DEAL: "Tactics", TODAY: "The day’s deal", PRACTICE: "Challenge or practice"}


@register.simple_tag
def all_games(request: Request, of_war: list[Listed]) -> dict[str, list[Listed]]:
    games = [*of_war, *own_games(request.session, TACTICS), *_in_rooms(request)]
    return {
        "unfinished": [game for game in games if not game.is_over],
        "ended": [game for game in games if game.is_over],
    }


def _in_rooms(request: Request) -> Iterator[Listed]:
    for room in recent_rooms(request.session):
        with suppress(WarError):  # A damaged room says so on its own page.
            party = Party.restore(room.saved)
            is_over = bool(party.table and party.table.is_over)
            yield Listed(f"Room {room.code}", room.get_absolute_url(), party.seats, is_over)


@register.simple_tag
def todays_status(request: Request) -> str:
    return today.status(TODAY.load(request.session))
