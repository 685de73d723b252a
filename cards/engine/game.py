"""A game of War, one flip at a time. At any flip it can be saved as plain data, and restored."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, Self

from .battle import Battle
from .describing import rules_in_brief
from .errors import WarError, damaged, require_type
from .loops import find_loop
from .notation import read_cards, restore_table, save_table, write_cards
from .pickup import by_seat
from .player import Player, leader
from .records import Ending, Flip, Layer, Loop, Outcome
from .rules import can_loop, deciding_power, who_can_fight
from .setup import Setup, require_one_each, require_version
from .stream import Luck

VERSION = 1  # Of the saved form.
COUNTS = ("flips", "battles", "wars", "double_wars")
BATTLE_LIMIT = 1_000_000


class Game:
    """The players and the game's counts. With no setup: classic War from a random seed."""

    def __init__(self, setup: Setup | None = None, *, names: Sequence[str] | None = None) -> None:
        self.setup = Setup() if setup is None else setup
        require_type(self.setup, Setup, "Game(Setup(rules=Rules(), seed=7))")
        names = [""] * self.setup.rules.players if names is None else names
        if isinstance(names, str) or not all(isinstance(name, str) for name in names):
            raise WarError("names must be a list, with a name for each player.")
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

    def __repr__(self) -> str:
        setup, held = self.setup, tuple(player.held for player in self.players)
        state = f"{self.winner.name} won" if self.winner else self.outcome or "in play"
        return (
            f"<Game {setup.game} of seed {setup.seed}, {rules_in_brief(setup.rules)}: {state}; "
            f"battles={self.battles}, wars={self.wars}, {held=}>"
        )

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
        war = {} if battle.is_over else battle.next_war()
        return Flip(
            number=self.flips,
            battle=self.battles,
            wars=self.wars,
            double_wars=self.double_wars,
            cards=tuple(map(battle.faces.get, self.players)),
            table=tuple(battle.table),
            taker=battle.taker.number if battle.taker else None,
            power=deciding_power(self.setup.rules, battle.faces.values()),
            next_war=tuple(war.get(player, 0) for player in self.players) if war else None,
            held=tuple([player.held for player in self.players]),
            ending=self.ending,
            fighters=tuple(player.number for player in war),
            given_up=tuple(battle.given_up) if any(battle.given_up) else (),
        )

    def save(self) -> dict[str, Any]:
        """The game as plain data, fit for JSON, at any flip."""
        battle = self.battle
        return {
            "version": VERSION,
            "setup": self.setup.save(),
            "names": [player.name for player in self.players],
            "stacks": [write_cards(player.stack) for player in self.players],
            "piles": [write_cards(player.pile) for player in self.players],
            "table": save_table(battle.table if battle else []),
            "fighters": [player.number for player in battle.fighters] if battle else [],
            "given_up": [write_cards(cards) for cards in battle.given_up] if battle else [],
            "counts": {name: getattr(self, name) for name in COUNTS},
            "war_depths": {str(depth): count for depth, count in self.war_depths.items()},
            # Kept because the proof can take seconds, and must not be made again for each flip.
            "loop": [self.loop.start, self.loop.length] if self.loop else None,
            "winner": self.winner.number if self.winner else None,
            "ending": self.ending.value if self.ending else None,
        }

    @classmethod
    def restore(cls, saved: Mapping[str, Any]) -> Self:
        with damaged("game"):
            require_version(saved["version"], VERSION)
            game = cls(Setup.restore(saved["setup"]), names=saved["names"])
            game._restore_progress(saved)
            game._restore_cards(saved)
            if not _is_playable(game):
                raise WarError("The saved game is damaged: its cards do not add up.")
            if not _has_fitting_ending(game):
                raise WarError("The saved game is damaged: its ending does not fit its cards.")
        return game

    def _restore_progress(self, saved: Mapping[str, Any]) -> None:
        for name in COUNTS:
            setattr(self, name, _count(saved["counts"][name]))
        self.war_depths.update({int(depth): _count(n) for depth, n in saved["war_depths"].items()})
        self._loop = Loop(*map(_count, saved["loop"])) if saved["loop"] else None
        self._loop_is_known = True
        self.ending = Ending(saved["ending"]) if saved["ending"] else None
        if saved["winner"]:
            self.winner = {player.number: player for player in self.players}[saved["winner"]]

    def _restore_cards(self, saved: Mapping[str, Any]) -> None:
        for player, stack, pile in zip(self.players, saved["stacks"], saved["piles"], strict=True):
            player.stack, player.pile = deque(read_cards(stack)), list(read_cards(pile))
        if saved["table"]:
            seats = len(self.players)
            self.battle = battle = Battle(self.battles, self.players, self.setup.rules, self._luck)
            battle.table = restore_table(saved["table"], seats)
            # The first release saved neither of these: its wars were between its two players.
            battle.given_up = list(restore_table([saved.get("given_up", ["", ""])], seats)[0])
            numbers = saved.get("fighters", (1, 2))
            battle.fighters = [each for each in self.players if each.number in numbers]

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


def _is_playable(game: Game) -> bool:
    battle, holdings = game.battle, [[*each.stack, *each.pile] for each in game.players]
    found = by_seat([holdings, *([*battle.table, battle.given_up] if battle else [])])
    identity = attrgetter("value", "suit")
    if sorted(map(identity, found)) != sorted(map(identity, by_seat([game.deal]))):
        return False
    if not battle:
        return bool(game.ending) or sum(map(bool, holdings)) > 1
    if len(battle.fighters) < 2 or not all(battle.table[0][each.seat] for each in battle.fighters):
        return False
    held = {each: each.held for each in battle.fighters}
    return who_can_fight(game.setup.rules, held, len(battle.table) - 1) == battle.fighters


def _has_fitting_ending(game: Game) -> bool:
    if game.ending and game.battle:
        return False
    if game.ending is Ending.MAX_BATTLES:
        most = max(player.held for player in game.players)
        is_time = game.battles == game.setup.rules.max_battles
        return is_time and (not game.winner or game.winner.held == most)
    if game.winner:
        by_cards = game.ending in (Ending.ALL_CARDS, Ending.GOAL, Ending.RAN_SHORT)
        return by_cards and game.winner.has_won(game.setup.goal)
    if game.ending is Ending.LOOP:
        return game.loop is not None
    return game.ending not in (Ending.ALL_CARDS, Ending.GOAL)


def _count(value: object) -> int:
    if type(value) is not int or not 0 <= value < 2**31:
        raise ValueError("not a count")
    return value
