"""A game of War, one flip at a time."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from . import saving
from .battle import Battle
from .errors import WarError
from .loops import find_loop
from .player import Player, leader
from .records import Ending, Flip, Layer, Loop, Outcome
from .rules import can_loop, deciding_power
from .setup import Setup, require_one_each
from .stream import Luck

BATTLE_LIMIT = 1_000_000


class Game:
    """The players and the game's counts. With no setup: classic War from a random seed."""

    def __init__(self, setup: Setup | None = None, *, names: Sequence[str] | None = None) -> None:
        self.setup = setup or Setup()
        if isinstance(names, str):
            raise WarError("names must be a list, with a name for each player.")
        names = [""] * self.setup.rules.players if names is None else names
        require_one_each(len(names), self.setup.rules, "names")
        self.deal = self.setup.deal()
        self.players = tuple(
            Player(seat + 1, names[seat], hand) for seat, hand in enumerate(self.deal)
        )
        self.flips = self.battles = self.wars = self.double_wars = 0
        self.war_depths: Counter[int] = Counter()  # Battles of exactly each depth, from 1.
        self.winner: Player | None = None
        self.ending: Ending | None = None
        self.battle: Battle | None = None  # While a war is due.
        self._goal, self._battle_limit = self.setup.goal, BATTLE_LIMIT
        self._luck = Luck(self.setup.seed, self.setup.game)
        self._loop: Loop | None = None
        self._can_loop = can_loop(self.setup.rules)
        self._loop_is_known = not self._can_loop

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def outcome(self) -> Outcome | None:
        match self.ending:
            case None:
                return None
            case Ending.LOOP:
                return Outcome.ENDLESS
            case Ending.LIMIT:
                return Outcome.UNFINISHED
        return Outcome.WIN if self.winner else Outcome.DRAW

    @property
    def table(self) -> list[Layer]:
        """The cards that lie on the table, which is empty between battles."""
        return self.battle.table if self.battle else []

    @property
    def loop(self) -> Loop | None:
        """The loop that this game is bound for, if any. It is proved by looking ahead."""
        if not self._loop_is_known:
            self._loop, self._loop_is_known = find_loop(self.setup, self._battle_limit), True
        return self._loop

    def play(self) -> Self:
        """Play to the end."""
        while not self.ending:
            self._play_flip()
        return self

    def __iter__(self) -> Iterator[Flip]:
        """Play to the end, yielding each flip."""
        while not self.ending:
            yield self.flip()

    def flip(self) -> Flip:
        """Turn up the next cards: a battle's opening ones, or the war that is due."""
        if self.ending:
            raise WarError("The game is over.")
        battle = self._play_flip()
        next_war = fighters = None
        if not battle.is_over:
            war = battle.next_war()
            next_war = tuple(war.get(player, 0) for player in self.players)
            fighters = tuple(player.number for player in war)
        return Flip(
            number=self.flips,
            battle=self.battles,
            wars=self.wars,
            double_wars=self.double_wars,
            cards=tuple(map(battle.faces.get, self.players)),
            table=tuple(battle.table),
            taker=battle.taker.number if battle.taker else None,
            power=deciding_power(self.setup.rules, battle.faces.values()),
            next_war=next_war,
            held=tuple([player.held for player in self.players]),
            ending=self.ending,
            fighters=fighters or (),
            given_up=tuple(battle.given_up) if any(battle.given_up) else (),
        )

    def save(self) -> dict[str, Any]:
        """The game as plain data, fit for JSON, at any flip."""
        counts = (self.flips, self.battles, self.wars, self.double_wars)
        progress = (counts, self.war_depths, self.loop, self.winner, self.ending)
        return saving.save(saving.State(self.setup, self.players, self.battle, *progress))

    @classmethod
    def restore(cls, saved: Mapping[str, Any]) -> Self:
        state = saving.restore(saved)
        game = cls(state.setup)
        game.players, game.battle, game.war_depths = state.players, state.battle, state.war_depths
        game.flips, game.battles, game.wars, game.double_wars = state.counts
        game.winner, game.ending = state.winner, state.ending
        game._loop, game._loop_is_known = state.loop, True
        return game

    def _play_flip(self) -> Battle:
        """Play and count a flip, and return the battle that it belongs to."""
        battle = self.battle
        if battle is None:
            self.battles += 1
            battle = Battle(self.battles, self.players, self.setup.rules, self._luck)
        battle.flip()
        self.flips += 1
        if battle.is_over:
            self.battle = None
            if depth := len(battle.table) - 1:
                self.war_depths[depth] += 1
            self._check_ending(battle)
        else:
            self.battle = battle
            self.wars += 1
            self.double_wars += len(battle.table) == 2
        return battle

    def _check_ending(self, battle: Battle) -> None:
        taker = battle.taker
        if not taker:
            self.ending = Ending.RAN_SHORT
        elif taker.has_won(self._goal):
            self.winner, self.ending = taker, Ending.GOAL
            if taker.has_won(self.setup.cards_in_play):
                self.ending = Ending.RAN_SHORT if battle.ran_short else Ending.ALL_CARDS
        elif self.battles == self.setup.rules.max_battles:
            self.winner, self.ending = leader(self.players), Ending.MAX_BATTLES
        elif self._can_loop and self._has_finished_a_lap():
            self.ending = Ending.LOOP
        elif self.battles >= self._battle_limit:
            self.ending = Ending.LIMIT

    def _has_finished_a_lap(self) -> bool:
        loop = self.loop
        return loop is not None and self.battles == loop.start + loop.length


def cut_short(setup: Setup, battles: int) -> Game:
    """A game that is unfinished after this many battles, and looks no further for a loop."""
    game = Game(setup)
    game._battle_limit = battles
    return game
