"""Whole decks that each test one thing. Their results come from the engine.

One player has a few low cards, and the other has the rest of the deck. When the first wins a table,
they go on to lose its cards one by one, in whatever order they picked them up. So the number of
battles says how many cards they took.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from cards.engine import Card, Game, Rules, Setup
from cards.engine.pickup import by_seat
from cards.engine.rules import pickup_is_fixed, rank, strongest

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
            cases.append(Case(_what_it_tests(sketch, setup), setup, sketch.is_essential))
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


def _what_it_tests(sketch: Sketch, setup: Setup) -> str:
    if sketch.counts_cards and not Game(setup).play().players[sketch.seat].held:
        return f"{sketch.tests.removesuffix('.')}, and then loses them one by one."
    return sketch.tests


def _setups(sketch: Sketch, rules: Rules, luck: Random | None) -> Iterator[Setup]:
    """Ways to deal a sketch, the best first. A deck may be too small for the better ones."""
    # With a goal or a last battle, opening battles could end the game before it tests anything.
    may_open = luck and not rules.goal and not rules.max_battles
    opening = luck.randint(0, MOST_OPENING_BATTLES) if luck and may_open else 0
    for each in (sketch, sketch.without_counting()):
        for battles in (opening, 0):
            if hands := drawn(each, rules, battles, luck):
                yield Setup(rules=rules, hands=hands, seed=0)


class WonCards(NamedTuple):
    """All that a player won while playing through their stack. They come next, in any order."""

    seat: int
    cards: list[Card]
    battles: list[dict[int, Card]]  # In which they were played: each seat's card.


def holds_under_every_pickup(setup: Setup) -> bool:
    """Whether the result is the same in whatever order won cards come round."""
    game = Game(setup)
    unplayed = [len(hand) for hand in game.deal]
    won: list[list[Card]] = [[] for _ in game.deal]
    playing: dict[int, WonCards] = {}
    played: list[WonCards] = []
    for flip in game:
        faces = {seat: card for seat, card in enumerate(flip.cards) if card}
        for seat, laid in enumerate(flip.table[-1]):
            unplayed[seat] -= len(laid)
            if unplayed[seat] < 0:
                playing[seat] = WonCards(seat, won[seat], [])
                played.append(playing[seat])
                unplayed[seat] += len(won[seat])
                won[seat] = []
            if laid and seat in playing:
                if len(flip.table) > 1:
                    return False
                playing[seat].battles.append(faces)
        if flip.taker:
            won[flip.taker - 1] += by_seat(flip.table) + by_seat([flip.given_up])
    winning = [each for each in played if _may_win(setup.rules, each)]
    if winning and len(playing) > 1:
        return False
    return all(_meet_one_rank(setup.rules, each) for each in winning)


def _may_win(rules: Rules, won: WonCards) -> bool:
    seat, cards, battles = won
    return any(seat in strongest(rules, faces | {seat: c}) for faces in battles for c in cards)


def _meet_one_rank(rules: Rules, won: WonCards) -> bool:
    """If all are played against one rank, and none ties, the same ones win in any order."""
    seat, cards, battles = won
    if rules.goal or rules.max_battles or len(battles) < len(cards):
        return False
    met = {rank(rules, card) for faces in battles for at, card in faces.items() if at != seat}
    is_one_on_one = all(len(faces) == 2 for faces in battles)
    return is_one_on_one and len(met) == 1 and met.isdisjoint(rank(rules, card) for card in cards)
