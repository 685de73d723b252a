"""What rooms and Tactics add to the home page, whose view knows nothing of them."""

from typing import Any

from django import template

from cards.models import Room
from cards.site.http import Request
from cards.site.rooms.inviting import recent_rooms
from cards.site.tactics import today
from cards.site.tactics.views import NEW_DEAL, TODAY

register = template.Library()


@register.simple_tag
def rooms_of(request: Request) -> list[Room]:
    return recent_rooms(request.session)


@register.simple_tag
def tactics_of(request: Request) -> dict[str, Any]:
    session = request.session
    return {
        "table": NEW_DEAL.load(session),
        "has_ending": NEW_DEAL.last_ended(session) is not None,
        "today": today.status(TODAY.load(session)),
    }
