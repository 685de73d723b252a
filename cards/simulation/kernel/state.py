"""A game in progress, as a record that compiled code can work on."""

from typing import Any, TypeAlias

import numpy as np

from cards.engine.setup import MAX_CARDS, SEATS

from . import vectors
from .compiling import inlined

# Compiled code reads a record's fields as attributes, which type checkers cannot follow.
Game: TypeAlias = Any
Cards: TypeAlias = Any  # An array of card values. Suits decide nothing, so there are none.

PLAYING = 255  # The result of a game that has none yet.

# Cards are moved in whole blocks, so each row has a block to spare. What lies beyond a
# player's last card is rubbish, and harmless.
ROW = 2 * vectors.BLOCK

GAME = np.dtype(
    [
        ("cards", np.uint8, (SEATS, ROW)),  # Each seat's stack, top first, and then its pile.
        ("table", np.uint8, ROW),  # Cards on their way to a stack.
        ("number", np.int64),
        ("key", np.uint64),
        ("coin_key", np.uint64),
        ("pickup_key", np.uint64),
        ("held", np.uint32, SEATS),
        ("pile", np.uint32, SEATS),  # How many of the cards held are on the won pile.
        ("battles", np.uint32),
        ("aces", np.uint8),  # Dealt to player 1.
        ("result", np.uint8),
        ("deepest_war", np.uint8),
        ("war_depths", np.uint32, MAX_CARDS + 1),  # Battles of exactly each depth.
    ],
    align=True,
)


@inlined
def remove_top(game: Game, seat: int, count: int) -> None:
    """Moving the rest up costs less than a ring would: no read or write ever wraps round."""
    vectors.move_block(game.cards[seat], count, game.cards[seat], 0)
    game.held[seat] -= count


@inlined
def stack_size(game: Game, seat: int) -> int:
    return int(game.held[seat] - game.pile[seat])
