"""A run opens on the readable engine, and leaves it once loading the kernel is the quicker way.

The wait to compile the kernel is not weighed. It comes only once, and if runs of a few thousand
games avoided it, they would stay slow for ever.
"""

from collections.abc import Iterator

from cards.engine import Setup
from cards.engine.rules import can_loop

from .execution.chunk import Chunk, Played, play_on_engine
from .tally import UNFINISHED

# Costs are counted in flips on the readable engine, so that they hold on a machine of any speed.
LOADING_COST = 290_000  # Of importing numba and reading a compiled kernel from the disk.
DEAL_COST = 30  # Of dealing a game and adding it to the tally.
LOOPING_FLIP_COST = 2  # Of a flip, together with its share of the search for a loop.
BAD_LUCK = 3_000  # Left out of the estimate, so that one long game does not decide it.
LONGEST_GAME = 100_000  # Battles. A longer game alone costs about as much as loading.


def opening_games(setup: Setup, first: int, last: int, keep_rows: bool) -> Iterator[Played]:
    """Play one game at a time, and stop early if the rest are worth loading the kernel for."""
    flip_cost = LOOPING_FLIP_COST if can_loop(setup.rules) else 1
    spent = 0
    for games, number in enumerate(range(first, last + 1), 1):
        played = play_on_engine(Chunk(setup, number, 1, keep_rows, battle_limit=LONGEST_GAME))
        if played.tally.results.counts[UNFINISHED]:
            return  # The kernel plays this game again, to its end.
        yield played
        spent += played.flips * flip_cost
        cost_of_a_game = DEAL_COST + max(0, spent - BAD_LUCK) / games
        if (last - number) * cost_of_a_game > LOADING_COST:
            return
