"""A small model of a student's program for two players, into which one bug can be put."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from cards.engine import Card, Setup
from cards.engine.pickup import by_seat, fixed_order
from cards.engine.rules import (
    RANDOM_PICKUPS,
    cards_for_war,
    full_war,
    pickup_of,
    rank,
    strongest,
    who_can_fight,
)

from .counting import Counting, Counts, Result

MOST_CARDS = 2000  # A program that has made so many cards will never end.

Table = list[list[list[Card]]]  # The opening cards and then each war, as each seat laid them.
Takes = Callable[[Table, int], Table]


@dataclass(frozen=True)
class Bug:
    """A bug that has none of the three functions is looked for by name in `Program`."""

    name: str
    description: str  # A clause for a student.
    hint: str
    takes: Takes | None = None  # What a seat gets of a table that it won.
    strength: Callable[[Card], str] | None = None  # What is compared in place of the rank.
    prints: Callable[[Result], Result] | None = None


NO_BUG = Bug("", "", "")


class Program:
    def __init__(self, setup: Setup, bug: Bug = NO_BUG, only_seat: int | None = None) -> None:
        """With `only_seat`, the other player takes their cards rightly."""
        self.rules, self.bug, self.only_seat = setup.rules, bug, only_seat
        self.pickup: str | None = None  # To try another order than that of the rules.
        self.stacks = [deque(hand) for hand in setup.deal()]
        if bug.name == "upside-down":
            self.stacks = [deque(reversed(stack)) for stack in self.stacks]
        self.counts = Counts()
        self.winner: int | None = None  # 0 for a draw.
        self.has_crashed = False
        self._piles: list[list[Card]] = [[], []]
        self._old_pot: Table = []
        self._luck = Random(f"{setup.seed} {setup.game}")

    def play(self, last_battle: int) -> "Program":
        while self.winner is None and not self.has_crashed and self.counts.battles < last_battle:
            self.counts.battles += 1
            self._battle()
        return self

    def result(self, counting: Counting) -> Result | None:
        if self.winner is None or self.has_crashed:
            return None
        result = Result(self.winner, **self.counts.counted(counting))
        return self.bug.prints(result) if self.bug.prints else result

    def _held(self, seat: int) -> int:
        return len(self.stacks[seat]) + len(self._piles[seat])

    def _lay(self, seat: int, count: int) -> list[Card]:
        stack, pile = self.stacks[seat], self._piles[seat]
        if len(stack) < count:
            self._luck.shuffle(pile)
            stack.extend(pile)
            pile.clear()
        return [stack.popleft() for _ in range(count)]

    def _battle(self) -> None:
        table = [[self._lay(0, 1), self._lay(1, 1)]]
        faces = {seat: cards[0] for seat, cards in enumerate(table[0])}
        ties = 0
        while len(leaders := self._leaders(faces, wars=len(table) - 1)) > 1:
            ties += 1
            leaders = self._fighters(wars=len(table) - 1)
            if len(leaders) < 2:
                self.winner = leaders[0] + 1 if leaders else 0
                break
            held = {seat: self._held(seat) for seat in leaders}
            war = cards_for_war(self.rules, held, len(table) - 1)
            table.append([self._lay(seat, count) for seat, count in war.items()])
            face_up = 0 if self.bug.name == "wrong-card-up" else -1
            faces |= {seat: cards[face_up] for seat, cards in enumerate(table[-1]) if cards}
        if ties:
            self.counts.by_ties[ties] += 1
        if len(table) > 1:
            self.counts.by_wars[len(table) - 1] += 1
        if self.winner is None:
            self._take(table, leaders[0])
            self._check_ending(leaders[0])

    def _leaders(self, faces: dict[int, Card], wars: int) -> list[int]:
        if strength := self.bug.strength:
            best = max(map(strength, faces.values()))
            return [seat for seat, card in faces.items() if strength(card) == best]
        leaders = strongest(self.rules, faces)
        is_tie = len(leaders) > 1
        match self.bug.name:
            case "tie-to-player-1" if is_tie:
                return [0]
            case "tie-to-player-2" if is_tie:
                return [1]
            case "second-tie-to-player-1" if is_tie and wars:
                return [0]
            case "second-tie-to-player-2" if is_tie and wars:
                return [1]
            case "war-to-wrong-player" if wars and not is_tie:
                return [1 - leaders[0]]
        return leaders

    def _fighters(self, wars: int) -> list[int]:
        held = {seat: self._held(seat) for seat in (0, 1)}
        fewest, full = min(held.values()), full_war(self.rules, wars)
        match self.bug.name:
            case "crashes-when-short" if fewest < full:
                self.has_crashed = True
                return []
            case "crashes-with-few-cards" if 0 < fewest < full:
                self.has_crashed = True
                return []
            case "crashes-with-no-card" if fewest == 0:
                self.has_crashed = True
                return []
            case "needs-a-spare-card" if fewest:
                held = {seat: count - 1 for seat, count in held.items()}
        return who_can_fight(self.rules, held, wars)

    def _take(self, table: Table, seat: int) -> None:
        if self.bug.takes and self.only_seat in (None, seat):
            table = self.bug.takes(table, seat)
        if self.bug.name == "pot-not-cleared" and len(table) > 1:
            table = self._old_pot = self._old_pot + table
        if self.bug.name == "table-never-cleared":
            table = self._old_pot = self._old_pot + table
        pickup = self.pickup or pickup_of(self.rules, seat)
        if pickup in RANDOM_PICKUPS:
            cards = by_seat(table)
            self._luck.shuffle(cards)
        else:
            cards = fixed_order(pickup, table, seat, partial(rank, self.rules))
        if self.bug.name == "won-cards-on-top":
            self.stacks[seat].extendleft(cards)
        elif pickup == "won-pile":
            self._piles[seat] += cards
        else:
            self.stacks[seat].extend(cards)

    def _check_ending(self, taker: int) -> None:
        mine, theirs = self._held(taker), self._held(1 - taker)
        if not theirs or (self.rules.goal and mine >= self.rules.goal):
            self.winner = taker + 1
        elif self.counts.battles == self.rules.max_battles:
            ahead = taker if mine > theirs else 1 - taker
            self.winner = 0 if mine == theirs else ahead + 1
        elif mine > MOST_CARDS:
            self.has_crashed = True
