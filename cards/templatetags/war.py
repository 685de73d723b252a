"""Filters that every template may use."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from cards import text
from cards.engine import Card
from cards.engine.notation import card_name, is_a_one, read_cards
from cards.site.links import GameLinks

register = template.Library()

CARD_THICKNESS = 0.7  # In the units of a card that is 100 by 140.


@register.filter
@cache
def card(shown: Card | str | None, ranking: str = "ace-high") -> SafeString:
    """A card, one given by its code, or for None the back of one."""
    if isinstance(shown, str):
        (shown,) = read_cards(shown)
    name, picture = "Face-down card", "back"
    if shown:
        name = card_name(shown, ranking).capitalize()
        picture = f"1{shown.suit}" if is_a_one(shown, ranking) else str(shown)
    return format_html(
        '<svg class="card" viewBox="0 0 100 140" role="img" aria-label="{}">'
        '<use href="{}#{}"/></svg>',
        *(name, static("cards.svg"), picture),
    )


@register.filter
@cache
def stack(count: int) -> SafeString:
    """A face-down stack, as thick as its cards. The foot stays put and the top rises."""
    if not count:
        shapes = format_html(
            '<rect class="empty" x="1" y="41" width="98" height="138" rx="{}"/>', 8
        )
    else:
        top = 40 - round(count * CARD_THICKNESS)
        edges = "".join(f"M0 {y}q0 8 8 8h84q8 0 8-8" for y in range(top + 134, 173, 3))
        shapes = format_html(
            '<rect class="sides" y="{0}" width="100" height="{1}" rx="8"/>'
            '<path class="edges" d="{2}"/><use href="{3}#back" y="{0}" width="100" height="140"/>',
            *(top, 180 - top, edges, static("cards.svg")),
        )
    return format_html('<svg viewBox="0 0 100 180" aria-hidden="true">{}</svg>', shapes)


@register.filter
@cache
def face(name: str, look: str = "calm") -> SafeString:
    return format_html(
        '<svg class="face" viewBox="0 0 64 64" aria-hidden="true">'
        '<use href="{0}#{1}"/><use href="{0}#{2}"/></svg>',
        *(static("faces.svg"), name, look),
    )


@register.filter
def commas(number: int) -> str:
    return f"{number:,}"


@register.filter
def counted(number: int, noun: str) -> str:
    return text.counted(number, noun)


@register.filter
def link_in(game: int | None, links: GameLinks) -> str:
    return links.to(game)
