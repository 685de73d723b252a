"""A whole game, played once and indexed, so that any flip of it can be had at once."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from itertools import islice

from cards import limits
from cards.engine import Flip, Game, Setup
from cards.engine.loops import find_loop
from cards.engine.rules import pickup_is_fixed

STRIDE = 512  # Flips between saved positions.
SHORT_GAME = 4_000  # Flips that any request may play without waiting its turn.


class Timeline:
    def __init__(self, setup: Setup) -> None:
        game = Game(setup)
        self.setup = setup
        self.lead = bytearray([game.players[0].held])  # Player 1's cards after each battle.
        self.war_battles = array("L")
        self.biggest_war: Flip | None = None
        self._openings = array("L")  # The number of each battle's first flip.
        self._ties = array("L")  # The number of each flip that started a war.
        self._saved = [game.save()]
        for flip in game:
            self._note(flip)
            if flip.number % STRIDE == 0:
                self._saved.append(game.save())
        self.flips, self.battles = game.flips, game.battles

    def at(self, number: int, names: Sequence[str]) -> tuple[Game, Flip | None]:
        """The game just after a flip, and that flip. Flip 0 is the deal."""
        game = Game.restore(self._saved[max(0, number - 1) // STRIDE])
        for player, name in zip(game.players, names, strict=True):
            player.name = name or player.name
        flip = None
        while game.flips < number:
            flip = game.flip()
        return game, flip

    def opening_of(self, battle: int) -> int:
        return self._openings[battle - 1] if battle else 0

    def war_after(self, number: int) -> int:
        """The next flip that starts a war, or else the last flip."""
        index = bisect_right(self._ties, number)
        return self._ties[index] if index < len(self._ties) else self.flips

    def _note(self, flip: Flip) -> None:
        if not flip.depth:
            self._openings.append(flip.number)
        if flip.next_war:
            self._ties.append(flip.number)
            return
        self.lead.append(flip.held[0])
        if flip.depth:
            self.war_battles.append(flip.battle)
            if not self.biggest_war or flip.on_table > self.biggest_war.on_table:
                self.biggest_war = flip


@lru_cache(maxsize=64)
def timeline_of(setup: Setup) -> Timeline:
    with room_for(setup):
        return _made_once(setup)


# Requests that wait their turn behind the very same game find it here.
_made_once = lru_cache(maxsize=4)(Timeline)


def room_for(setup: Setup) -> AbstractContextManager[None]:
    """A long game takes seconds to work out, so long games go one at a time."""
    return nullcontext() if _is_short(setup) else limits.LONG_GAMES.enter()


def _is_short(setup: Setup) -> bool:
    game = Game(setup)
    if pickup_is_fixed(setup.rules):
        # Left to itself, the game would search for a loop of any length.
        game.loop = find_loop(game.deal, setup.rules, SHORT_GAME)
    for _ in islice(game, SHORT_GAME):
        pass
    return game.is_over
