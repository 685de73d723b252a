"""One deal played quickly under a fixed pickup, and counted in every way.

A question plays hundreds of games, so plain battles skip the engine's table, and are looked up.
Every tie is fought by the engine's own `Battle`.
"""

from copy import copy
from dataclasses import replace
from typing import Self

from cards.engine import Card, Player, Rules, Setup
from cards.engine.battle import Battle
from cards.engine.pickup import fixed_order
from cards.engine.player import leader
from cards.engine.rules import pickup_is_fixed, pickup_of, rank, strongest
from cards.engine.stream import Luck
from cards.narration.pickup_note import depends_on_random_pickup

from .counting import Counting, Counts, Result
from .questions import NO_WINNER

TIE_STEPS = 12  # A plain battle is one step, and a flip on the engine takes this much longer.

# By the values turned up: the taker's seat and the cards that they put under, or None for a tie.
PlainBattles = dict[tuple[int, ...], tuple[int, list[Card]] | None]


class Playout:
    def __init__(self, setup: Setup, plain_battles: PlainBattles | None = None) -> None:
        """Playouts of one deal under one pickup may share their `plain_battles`."""
        self.rules, self.counts = setup.rules, Counts()
        self.winner: int | None = None
        self.is_endless = False
        self.before_short: Playout | None = None  # As things stood before anyone ran short.
        # One card stands for each rank, so that positions that differ only in suits are equal.
        self._card_of = {card.value: card for hand in setup.deal() for card in hand}
        self._seat([[self._card_of[card.value] for card in hand] for hand in setup.deal()])
        self._goal, self._luck = setup.goal, Luck(setup.seed, setup.game)
        self._plain = {} if plain_battles is None else plain_battles

    @property
    def is_going(self) -> bool:
        return self.winner is None and not self.is_endless

    def result(self, way: Counting) -> Result:
        assert self.winner is not None, "only a game that has ended has a result"
        return Result(self.winner, **self.counts.counted(way))

    def branch(self, rules: Rules) -> Self:
        """The game so far, to go on under other rules."""
        other = copy(self)
        other.rules, other.counts = rules, self.counts.copy()
        other._seat([list(stack) for stack in self._stacks])
        return other

    def play(self, last_battle: int) -> int:
        """Play to the end or to this battle, and return the steps that it took."""
        steps, counts, stacks = 0, self.counts, self._stacks
        while self.winner is None and not self.is_endless and counts.battles < last_battle:
            tops = tuple([stack[0].value if stack else 0 for stack in stacks])
            if tops not in self._plain:
                self._plain[tops] = self._plain_battle(tops)
                steps += TIE_STEPS
            if plain := self._plain[tops]:
                seat, cards = plain
                for stack in stacks:
                    if stack:
                        stack.popleft()
                stacks[seat].extend(cards)
                self._end_battle(seat)
                steps += 1
            else:
                steps += self._fight()
        return steps

    def _seat(self, hands: list[list[Card]]) -> None:
        self._players = [Player(seat + 1, stack=hand) for seat, hand in enumerate(hands)]
        self._stacks = [player.stack for player in self._players]
        self._mark = [stack.copy() for stack in self._stacks]

    def _plain_battle(self, tops: tuple[int, ...]) -> tuple[int, list[Card]] | None:
        faces = {seat: self._card_of[value] for seat, value in enumerate(tops) if value}
        taker, *tied = strongest(self.rules, faces)
        if tied:
            return None
        table = [[[faces[seat]] if seat in faces else [] for seat in range(len(tops))]]
        pickup = pickup_of(self.rules, taker)
        return taker, fixed_order(pickup, table, taker, lambda card: rank(self.rules, card))

    def _fight(self) -> int:
        before = [list(stack) for stack in self._stacks]
        battle = Battle(self.counts.battles + 1, self._players, self.rules, self._luck)
        while not battle.is_over:
            battle.flip()
        if battle.ran_short and not self.before_short:
            earlier = self.branch(self.rules)
            earlier._seat(before)
            self.before_short = earlier
        wars = len(battle.table) - 1
        self.counts.by_wars[wars] += wars > 0
        self.counts.by_ties[wars + battle.ran_short] += 1
        self._end_battle(battle.taker.seat if battle.taker else None)
        return TIE_STEPS * len(battle.table)

    def _end_battle(self, taker: int | None) -> None:
        self.counts.battles = battles = self.counts.battles + 1
        if taker is None:
            self.winner = NO_WINNER
        elif len(self._stacks[taker]) >= self._goal:
            self.winner = taker + 1
        elif self.rules.max_battles:
            if battles == self.rules.max_battles:
                ahead = leader(self._players)
                self.winner = ahead.number if ahead else NO_WINNER
        elif self._stacks == self._mark:
            self.is_endless = True
        elif battles.bit_count() == 1:  # Brent's method: move the mark at each power of two.
            self._mark = [stack.copy() for stack in self._stacks]


def ends_before_won_cards_return(setup: Setup) -> bool:
    """If so, the game is the same under every pickup."""
    shuffled = replace(setup, rules=replace(setup.rules, pickup="shuffled"))
    return not depends_on_random_pickup(shuffled)


def without_luck(setup: Setup) -> Setup | None:
    """The same game under a fixed pickup, or None if a random one would have a say in it."""
    if pickup_is_fixed(setup.rules):
        return setup
    fixed = replace(setup, rules=replace(setup.rules, pickup="winner-first"))
    return fixed if ends_before_won_cards_return(setup) else None
