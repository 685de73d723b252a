"""A hand written as "the rest": every card of the deck that no other hand holds."""

import re
from collections import Counter
from collections.abc import Sequence

from cards.engine.card import Hand
from cards.engine.errors import SetupError, hand_field
from cards.engine.rules import Rules, new_cards

from .rows import INVISIBLE, TypedHand, Word

_THE_REST = re.compile(r"([^:]*:)? ?(the )?rest( of the (deck|cards))?\.?", re.IGNORECASE)

# Every deck has this card. Hearts come first among suits used equally, so it never makes the
# reader repeat a suit where an ace was typed without one.
_STAND_IN = "AH"


def _as_the_rest(text: str) -> re.Match[str] | None:
    return _THE_REST.fullmatch(" ".join(INVISIBLE.sub("", text).split()))


def seat_in_file(lines: list[str], hands: list[TypedHand]) -> int | None:
    """Whose hand is "the rest", if one of a file's lines says so."""
    if (index := seat_of_the_rest(lines)) is None:
        return None
    for seat, hand in enumerate(hands):
        if hand.cards == [Word(_STAND_IN, index + 1)]:
            return seat
    raise SetupError(f'"The rest" (line {index + 1}) must be a whole hand, on one line.')


def seat_of_the_rest(texts: Sequence[str]) -> int | None:
    seats = [seat for seat, text in enumerate(texts) if _as_the_rest(text)]
    if len(seats) > 1:
        raise SetupError('Only one hand can be "the rest".', field=hand_field(seats[1] + 1))
    return seats[0] if seats else None


def with_stand_in(text: str) -> str:
    """Until the other hands are read, "the rest" is one card. It keeps any name before it."""
    rest = _as_the_rest(text)
    return f"{rest[1] or ''} {_STAND_IN}" if rest else text


def filled_in(hands: tuple[Hand, ...], seat: int, rules: Rules) -> tuple[Hand, ...]:
    """The hands with the rest of the deck, in a new deck's order, in place of the stand-in."""
    before, after = hands[:seat], hands[seat + 1 :]
    left = Counter(new_cards(rules)) - Counter(card for hand in before + after for card in hand)
    if not left:
        raise SetupError(
            f'Hand {seat + 1} is "the rest", but the other hands hold the whole deck.',
            field=hand_field(seat + 1),
        )
    return (*before, tuple(left.elements()), *after)
