"""A playing card."""

from dataclasses import dataclass
from enum import StrEnum

from .errors import WarError

JACK, QUEEN, KING, ACE, JOKER = 11, 12, 13, 14, 15

RANKS = {value: str(value) for value in range(2, JACK)} | {
    JACK: "J",
    QUEEN: "Q",
    KING: "K",
    ACE: "A",
    JOKER: "JOKER",
}


class Suit(StrEnum):
    # The order is that of a new deck, so it is part of what every seed deals.
    HEARTS = "H"
    SPADES = "S"
    CLUBS = "C"
    DIAMONDS = "D"


@dataclass(frozen=True, slots=True)
class Card:
    """A value from 2 to 14 (the ace) and a suit. A joker has the value 15 and no suit."""

    value: int
    suit: Suit | None

    def __post_init__(self) -> None:
        suits = [None] if self.value == JOKER else list(Suit)
        if self.value not in RANKS or self.suit not in suits:
            raise WarError(f"No card has the value {self.value!r} and the suit {self.suit!r}.")

    def __str__(self) -> str:
        return RANKS[self.value] + (self.suit or "")


Hand = tuple[Card, ...]

SUITED_CARDS = [Card(value, suit) for value in range(2, JOKER) for suit in Suit]
A_JOKER = Card(JOKER, None)
