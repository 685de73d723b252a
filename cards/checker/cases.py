"""Whole decks that each test one thing. Their results come from the engine.

One player has a few low cards, and the other has the rest of the deck. When the first wins a table,
they go on to lose its cards one by one, in whatever order they picked them up. So the number of
battles says how many cards they took.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from cards.engine import Card, Game, Rules, Setup
from cards.engine.pickup import by_seat
from cards.engine.rules import pickup_is_fixed, strongest

from .counting import OUR_COUNTING, Counting, Result, result_of
from .pickup_deals import pickup_deals
from .sketches import Sketch, all_tied, drawn, one_sided, sketches

MOST_OPENING_BATTLES = 3


@dataclass(frozen=True)
class Case:
    tests: str  # A sentence.
    setup: Setup
    is_essential: bool = False  # One of the handful that a student runs by hand.

    def result(self, counting: Counting = OUR_COUNTING) -> Result:
        return result_of(Game(self.setup), counting)


def cases_for(rules: Rules, *, seed: int = 0) -> list[Case]:
    """Any seed but 0 changes the suits and the number of battles, so answers cannot be learnt."""
    cases = list(cases_for_any_pickup(rules, seed))
    if pickup_is_fixed(rules):
        cases += [
            Case(tests, setup, is_essential=True) for tests, setup in pickup_deals(rules).items()
        ]
    return cases


@lru_cache(maxsize=64)
def cases_for_any_pickup(rules: Rules, seed: int = 0) -> tuple[Case, ...]:
    luck = Random(seed) if seed else None
    cases = []
    for sketch in sketches(rules):
        setup = next(filter(holds_under_every_pickup, _setups(sketch, rules, luck)), None)
        if setup:
            cases.append(Case(sketch.tests, setup, sketch.is_essential))
    even_deals = {}
    if rules.players == 2:
        even_deals["Every flip ties, until the cards run out."] = all_tied(rules)
    if rules.goal:
        even_deals["The game ends when a player reaches the goal."] = one_sided(rules)
    elif rules.max_battles and rules.max_battles < len(one_sided(rules)[0]):
        even_deals["The game ends at its last battle, and most cards wins."] = one_sided(rules)
    for tests, hands in even_deals.items():
        setup = Setup(rules=rules, hands=hands, seed=0)
        if holds_under_every_pickup(setup):
            cases.append(Case(tests, setup))
    return tuple(cases)


def _setups(sketch: Sketch, rules: Rules, luck: Random | None) -> Iterator[Setup]:
    """Ways to deal a sketch, the best first. A deck may be too small for the better ones."""
    # With a goal or a last battle, opening battles could end the game before it tests anything.
    may_open = luck and not rules.goal and not rules.max_battles
    opening = luck.randint(0, MOST_OPENING_BATTLES) if luck and may_open else 0
    for each in (sketch, sketch.without_counting()):
        for battles in (opening, 0):
            if hands := drawn(each, rules, battles, luck):
                yield Setup(rules=rules, hands=hands, seed=0)


def holds_under_every_pickup(setup: Setup) -> bool:
    """Whether each won card that comes round would lose its battle, whichever of them it was."""
    game = Game(setup)
    unplayed = [len(hand) for hand in game.deal]
    won: list[list[Card]] = [[] for _ in game.deal]
    for flip in game:
        faces = {seat: card for seat, card in enumerate(flip.cards) if card}
        for seat, laid in enumerate(flip.table[-1]):
            unplayed[seat] -= len(laid)
            if laid and unplayed[seat] < 0:
                if len(flip.table) > 1:
                    return False
                if any(seat in strongest(setup.rules, faces | {seat: c}) for c in won[seat]):
                    return False
        if flip.taker:
            won[flip.taker - 1] += by_seat(flip.table) + by_seat([flip.given_up])
    return True
