"""A hand written as "the rest": every card of the deck that no other hand holds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cards.engine import Rules, WarError
from cards.engine.deck import new_cards
from cards.engine.notation import write_cards

from . import TypedDeal, as_text, read_hands
from .rows import INVISIBLE

_THE_REST = re.compile(r"([^:]*:)? ?(the )?rest( of the (deck|cards))?\.?", re.IGNORECASE)

# Every deck has this card. Hearts come first among suits used equally, so it never makes the
# reader repeat a suit where an ace was typed without one.
_STAND_IN = "AH"


def _as_the_rest(text: str) -> re.Match[str] | None:
    return _THE_REST.fullmatch(" ".join(INVISIBLE.sub("", text).split()))


def hands_with_the_rest(hands: Sequence[str], file: bytes | str | None) -> list[str]:
    """The hands' texts if one of them is "the rest", or else none. A file has one on each line."""
    if file is not None:
        hands = [line for line in INVISIBLE.sub("", as_text(file)).splitlines() if line.strip()]
    return list(hands) if any(map(_as_the_rest, hands)) else []


def with_stand_in(hands: Sequence[str]) -> list[str]:
    """Texts that the reader can take: "the rest" is one card for now, and keeps any name."""
    matches = [_as_the_rest(hand) for hand in hands]
    if sum(map(bool, matches)) > 1:
        raise WarError('Only one hand can be "the rest".')
    pairs = zip(hands, matches, strict=True)
    return [f"{rest[1] or ''} {_STAND_IN}" if rest else hand for hand, rest in pairs]


def filled_in(deal: TypedDeal, texts: Sequence[str], rules: Rules) -> TypedDeal:
    """The deal with the rest of the deck, in a new deck's order, in place of the stand-in."""
    hands = list(deal.hands)
    seat = next(seat for seat, text in enumerate(texts) if _as_the_rest(text))
    hands[seat] = ()
    left = Counter(new_cards(rules)) - Counter(card for hand in hands for card in hand)
    if not left:
        raise WarError(f'Hand {seat + 1} is "the rest", but the other hands hold the whole deck.')
    hands[seat] = tuple(left.elements())
    return replace(read_hands([write_cards(hand) for hand in hands], rules), labels=deal.labels)
