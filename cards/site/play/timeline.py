"""A whole game, played once and indexed, so that any flip of it can be had at once."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from cards import limits
from cards.engine import Flip, Game, Setup
from cards.simulation.execution.chunk import Chunk
from cards.simulation.execution.engines import KERNEL
from cards.simulation.reporting import wording
from cards.site.refusals import TooSlow

STRIDE = 512  # Flips between saved positions.


class Timeline:
    def __init__(self, setup: Setup) -> None:
        game = Game(setup)
        self.setup = setup
        self._held = bytearray(each.held for each in game.players)  # After each battle, by seat.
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

    def held(self) -> list[bytearray]:
        """For each seat, its cards at the deal and after each battle."""
        seats = self.setup.rules.players
        return [self._held[seat::seats] for seat in range(seats)]

    def opening_of(self, battle: int) -> int:
        """A battle's first flip. Battle 0 is the deal, and one that never came is the end."""
        if battle > self.battles:
            return self.flips
        return self._openings[battle - 1] if battle else 0

    def war_after(self, number: int) -> int:
        """The next flip that starts a war, or else the last flip."""
        index = bisect_right(self._ties, number)
        return self._ties[index] if index < len(self._ties) else self.flips

    def is_in_war(self, number: int) -> bool:
        return self.war_after(number - 1) == number < self.flips

    def _note(self, flip: Flip) -> None:
        if not flip.depth:
            self._openings.append(flip.number)
        if flip.next_war:
            self._ties.append(flip.number)
            return
        self._held.extend(flip.held)
        if flip.depth:
            self.war_battles.append(flip.battle)
            if not self.biggest_war or flip.on_table > self.biggest_war.on_table:
                self.biggest_war = flip


@lru_cache(maxsize=16)
def timeline_of(setup: Setup) -> Timeline:
    require_playable(setup)
    return Timeline(setup)


def require_playable(setup: Setup) -> None:
    """The simulator counts a game's flips far sooner than the site could play them out."""
    look = Chunk(setup, setup.game, count=1, battle_limit=limits.GAME_FLIPS + 1)
    if KERNEL.play(look).flips > limits.GAME_FLIPS:
        raise TooSlow(
            f"The game has over {limits.GAME_FLIPS:,} flips, the most that this site plays out.",
            command=wording.game_command(setup),
        )
