"""Cards as we write and say them. What people type is read by `cards.engine.reader`."""

from collections.abc import Iterable, Sequence
from typing import Any

from .card import A_JOKER, ACE, JACK, JOKER, KING, QUEEN, SUITED_CARDS, Card, Hand, Suit
from .errors import WarError, quoted
from .records import Layer

_BY_CODE = {str(card): card for card in [*SUITED_CARDS, A_JOKER]}
_SPOKEN = {JACK: "jack", QUEEN: "queen", KING: "king", ACE: "ace", JOKER: "joker"}


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def read_cards(text: str) -> Hand:
    """The strict inverse of `write_cards`: "AS 10H JOKER"."""
    try:
        return tuple(_BY_CODE[code] for code in text.split())
    except KeyError as error:
        raise WarError(f"{quoted(error.args[0])} is not a card.") from None


def save_table(table: Sequence[Layer]) -> list[list[str]]:
    return [[write_cards(laid) for laid in layer] for layer in table]


def restore_table(saved: Any, seats: int) -> list[Layer]:
    table = [tuple(map(read_cards, layer)) for layer in saved]
    if any(len(layer) != seats for layer in table):
        raise ValueError("not a table")
    return table


def is_a_one(card: Card, ranking: str) -> bool:
    return card.value == ACE and ranking == "numbers"


def rank_name(card: Card, ranking: str = "ace-high") -> str:
    return "1" if is_a_one(card, ranking) else _SPOKEN.get(card.value, str(card.value))


def card_name(card: Card, ranking: str = "ace-high") -> str:
    if card.suit is None:
        return rank_name(card)
    return f"{rank_name(card, ranking)} of {Suit(card.suit).name.lower()}"
