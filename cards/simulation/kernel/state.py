"""A game in progress, as a record that compiled code can work on.

The players who are still in have the first *places*, in seat order. So the last two of four
are at places 0 and 1, and play on as fast as any other two.
"""

from typing import Any, TypeAlias

import numpy as np

from cards.engine.rules import MAX_CARDS

from ..execution.families import CROWDS, ORDERS, PILES
from . import vectors
from .compiling import inlined
from .plan import SEATS, Pickup

# Compiled code reads a record's fields as attributes, which type checkers cannot follow.
Game: TypeAlias = Any
Cards: TypeAlias = Any  # An array of ranks. Suits decide nothing, so there are none.

PLAYING = -1  # The result of a game that has none yet.

# Cards are moved in whole blocks, so each row has a block to spare. What lies beyond a
# player's last card is rubbish, and harmless.
ROW = 2 * vectors.BLOCK

CACHE_LINE = 64
COINS_AT_HAND = 512

_FIELDS = np.dtype(
    [
        ("cards", np.uint8, (SEATS, ROW)),  # Each place's stack, top first, and then its pile.
        ("table", np.uint8, ROW),  # Cards on their way to a stack.
        ("held", np.int64, SEATS),
        ("battles", np.int64),
        ("pause", np.int64),  # The battle to stop at, for more coins or for good.
        ("pickup_key", np.uint64),
        ("players", np.int64),  # How many are still in.
        ("coins", np.uint8, COINS_AT_HAND // 8 + 8),  # A bit for each battle, and a word to spare.
        ("pile", np.int64, SEATS),  # How many of the cards held are on the won pile.
        ("pile_keys", np.uint64, SEATS),  # By seat.
        ("seats", np.int64, SEATS),  # Of the player at each place.
        ("pickups", np.int64, SEATS),
        ("number", np.int64),
        ("key", np.uint64),
        ("coin_key", np.uint64),
        ("aces", np.int64),  # Dealt to player 1.
        ("strength", np.int64),  # Likewise.
        ("result", np.int64),
        ("deepest_war", np.int64),  # The shortcut for single wars leaves this alone.
        ("war_depths", np.uint32, MAX_CARDS),  # Battles of each depth, from 1.
        # These serve only within a battle that is fought card by card.
        ("giving_up", np.int64),  # The group of those too short of cards for a war.
        ("laid", np.int64, SEATS),
        ("laid_before", np.uint8, (MAX_CARDS + 2, SEATS)),  # `laid`, as each flip began.
    ],
    align=True,
)
# Padded, so that in an array of games every row begins on a cache line.
GAME = np.dtype([*_FIELDS.descr, ("padding", np.uint8, -_FIELDS.itemsize % CACHE_LINE)], align=True)


@inlined
def remove_top(game: Game, place: int, count: int) -> None:
    """Moving the rest up costs less than a ring would: no read or write ever wraps round."""
    vectors.move_block(game.cards[place], count, game.cards[place], 0)
    game.held[place] -= count


@inlined
def add_won(game: Game, place: int, count: int) -> None:
    """Count in the cards that have been written after the player's last card."""
    game.held[place] += count
    if PILES and game.pickups[place] == Pickup.WON_PILE:
        game.pile[place] += count


@inlined
def stack_size(game: Game, place: int) -> int:
    return int(game.held[place] - game.pile[place] if PILES else game.held[place])


@inlined
def players_in(game: Game) -> int:
    return int(game.players) if CROWDS else 2


@inlined
def pickup_at(game: Game, place: int) -> int:
    return int(game.pickups[place]) if ORDERS else Pickup.SHUFFLED.value
