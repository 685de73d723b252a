"""Whole decks whose result depends on the order in which won cards go back under."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from cards.engine import Outcome, Rules, Setup
from cards.engine.game import cut_short
from cards.engine.rules import cards_dealt
from cards.engine.stream import Purpose, key_for, shuffled

from .counting import Result, result_of
from .explanations import FIXED_PICKUPS
from .sketches import lowest_first

TRIES = 30  # Shuffles looked at for each deal.
LONGEST = 60  # Battles. A longer trace is no help to someone with a pencil.
MIXED = 24  # So many of the lowest cards are shuffled. The high ones then end the game.


@lru_cache(maxsize=64)
def pickup_deals(rules: Rules) -> dict[str, Setup]:
    """By what each one tests."""
    found = {
        f"Player {seat + 1}'s won cards go under in the right order.": _best(rules, seat)
        for seat in (0, 1)
    }
    return {tests: setup for tests, setup in found.items() if setup}


def _best(rules: Rules, seat: int) -> Setup | None:
    """The deal that goes differently under the most other pickups."""
    best, most = None, 0
    for setup in _deals(rules, seat):
        if ours := _result(setup, rules.pickup):
            differing = sum(_result(setup, order) != ours for order in FIXED_PICKUPS)
            if differing > most:
                best, most = setup, differing
        if most >= len(FIXED_PICKUPS) - 1:
            break
    return best


def _deals(rules: Rules, seat: int) -> Iterator[Setup]:
    """Each begins with a war, and gives this seat few cards, so that won ones soon come round."""
    deck = lowest_first(rules)[: cards_dealt(rules)]
    size = rules.face_down + 4 + len(deck) - (rules.goal or len(deck))
    for game in range(1, TRIES + 1):
        cards = [*shuffled(deck[2:MIXED], key_for(0, game, Purpose.DEAL)), *deck[MIXED:]]
        further = [(cards.pop(0),) for _ in range(rules.players - 2)]
        hands = [(deck[0], *cards[size:]), *further]
        hands.insert(seat, (deck[1], *cards[:size]))
        yield Setup(rules=rules, seed=0, hands=tuple(hands))


def _result(setup: Setup, pickup: str) -> Result | None:
    game = cut_short(replace(setup, rules=replace(setup.rules, pickup=pickup)), LONGEST)
    result = result_of(game)
    return result if game.outcome in (Outcome.WIN, Outcome.DRAW) else None
