"""What rooms and Tactics add to the home page, whose view knows nothing of them."""

from typing import Any

from django import template

from cards.models import Room
from cards.site.home.games import own_games
from cards.site.http import Request
from cards.site.rooms.inviting import recent_rooms
from cards.site.tactics import today
from cards.site.tactics.views import NEW_DEAL, PRACTICE, TODAY

register = template.Library()


@register.simple_tag
def rooms_of(request: Request) -> list[Room]:
    return recent_rooms(request.session)


@register.simple_tag
def tactics_of(request: Request) -> dict[str, Any]:
    titles = {
        NEW_DEAL: "Tactics",
        TODAY: "Tactics: the deal of the day",
        PRACTICE: "Tactics: a challenge or practice",
    }
    games = own_games(request.session, titles)
    return games | {"today": today.status(TODAY.load(request.session))}
