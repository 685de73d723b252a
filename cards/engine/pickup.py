"""The fixed orders in which a table can be picked up.

A table is a list of layers, the opening pair and then each war. A layer holds each seat's
cards in the order laid. These functions serve cards and bare values alike.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")
Layers = Sequence[Sequence[Sequence[T]]]


def by_seat(table: Layers[T], seats: Sequence[int] = (0, 1)) -> list[T]:
    """All of one seat's cards in the order laid, then all of the next seat's."""
    cards: list[T] = []
    for seat in seats:
        for layer in table:
            cards += layer[seat]
    return cards


def fixed_order(pickup: str, table: Layers[T], winner: int, value: Callable[[T], int]) -> list[T]:
    loser = 1 - winner
    match pickup:
        case "winner-first":
            return by_seat(table, (winner, loser))
        case "loser-first":
            return by_seat(table, (loser, winner))
        case "latest-first":
            return [card for layer in table for card in by_seat([layer], (loser, winner))][::-1]
        case "high-first":
            return sorted(by_seat(table), key=value, reverse=True)
        case "player1-first" | "won-pile":  # A pile is shuffled only later.
            return by_seat(table)
    raise ValueError(f"{pickup} is not a fixed order")
