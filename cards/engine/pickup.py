"""The fixed orders in which a table can be picked up.

A table is a list of layers, the opening cards and then each war. A layer holds each seat's
cards in the order laid. These functions serve cards and bare values alike.
"""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import TypeVar

T = TypeVar("T")
Layers = Sequence[Sequence[Sequence[T]]]

IN_SEAT_ORDER = ("player1-first", "won-pile")  # A pile is shuffled only later.


def by_seat(table: Layers[T], seats: Sequence[int] | None = None) -> list[T]:
    """All of one seat's cards in the order laid, then all of the next seat's."""
    if seats is None:
        seats = range(len(table[0])) if table else ()
    cards: list[T] = []
    for seat in seats:
        for layer in table:
            cards += layer[seat]
    return cards


def fixed_order(pickup: str, table: Layers[T], winner: int, rank: Callable[[T], int]) -> list[T]:
    if pickup in IN_SEAT_ORDER:
        return by_seat(table)
    losers = list(range(len(table[0])))
    losers.remove(winner)
    match pickup:
        case "winner-first":
            return by_seat(table, [winner, *losers])
        case "loser-first":
            return by_seat(table, [*losers, winner])
        case "latest-first":
            seats = [winner, *losers]
            return [card for layer in table[::-1] for seat in seats for card in layer[seat][::-1]]
        case "high-first":
            return sorted(by_seat(table), key=rank, reverse=True)
        case "low-first":
            return sorted(by_seat(table), key=rank)
        case "as-played":
            turns = (turn for layer in table for turn in zip_longest(*layer))
            return [card for turn in turns for card in turn if card is not None]
    raise ValueError(f"{pickup} is not a fixed order")
