"""What the checker's links have in common."""

from string import ascii_letters

from django.urls import reverse
from django.utils.http import urlencode

from cards.engine import Rules, Setup, WarError
from cards.engine.card import Hand
from cards.engine.rules import new_cards
from cards.site import links
from cards.site.envelope import checked

VERSION = 1

# Links hold these letters for ever. They follow a new deck, and the last is a joker.
CARD_OF = dict(zip(ascii_letters + "0", new_cards(Rules(jokers=True)), strict=False))


def read_letters(text: str) -> tuple[Hand, ...]:
    if not set(text) <= {*CARD_OF, "-"}:
        raise WarError("A hand has a sign that stands for no card.")
    return tuple(tuple(CARD_OF[letter] for letter in hand) for hand in text.split("-"))


def game_links(setup: Setup) -> dict[str, str]:
    trace = f"{reverse('trace-txt')}?{urlencode(checked(links.game_query(setup)))}"
    return {"replay": links.replay_url(setup), "trace": trace}
