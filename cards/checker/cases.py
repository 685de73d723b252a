"""Test deals: whole decks that each test one thing, and their file to hand out.

One player has a few low cards, and the other has the rest of the deck. When the first wins a table,
they go on to lose its cards one by one, in whatever order they picked them up. So the number of
battles says how many cards they took.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from cards.engine import Card, Game, Outcome, Rules, Setup
from cards.engine.describing import rules_in_brief, rules_in_words
from cards.engine.game import cut_short
from cards.engine.pickup import by_seat
from cards.engine.rules import cards_dealt, pickup_is_fixed, rank, strongest
from cards.engine.stream import Purpose, key_for, shuffled
from cards.narration.trace import text_lines

from .counting import OUR_COUNTING, WAYS_IN_WORDS, Counting, Result, result_of
from .questions import FIXED_PICKUPS
from .sketches import Sketch, all_tied, drawn, lowest_first, one_sided, sketches

MOST_OPENING_BATTLES = 3

# For the deals that test a fixed pickup.
TRIES = 30  # Shuffles looked at for each deal.
LONGEST = 60  # Battles. A longer trace is no help to someone with a pencil.
MIXED = 24  # So many of the lowest cards are shuffled. The high ones then end the game.


@dataclass(frozen=True)
class Case:
    tests: str  # A sentence.
    setup: Setup

    def result(self, counting: Counting = OUR_COUNTING) -> Result:
        return result_of(Game(self.setup), counting)


def cases_for(rules: Rules, *, seed: int = 0) -> list[Case]:
    """Any seed but 0 changes the suits and the number of battles, so answers cannot be learnt."""
    for_order = _testing_the_pickup(rules) if pickup_is_fixed(rules) else ()
    return [*_for_any_pickup(rules, seed), *for_order]


@lru_cache(maxsize=64)
def _for_any_pickup(rules: Rules, seed: int) -> tuple[Case, ...]:
    luck = Random(seed) if seed else None
    cases = []
    for sketch in sketches(rules):
        setup = next(filter(holds_under_every_pickup, _setups(sketch, rules, luck)), None)
        if setup:
            cases.append(Case(_what_it_tests(sketch, setup), setup))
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
            if not laid or seat not in playing:
                continue
            if len(flip.table) == 1:
                playing[seat].battles.append(faces)
            elif unplayed[seat] or len(played) > 1 or not _any_wins(setup.rules, played[0], faces):
                return False
        if flip.taker:
            won[flip.taker - 1] += by_seat(flip.table) + by_seat([flip.given_up])
    winning = [each for each in played if _may_win(setup.rules, each)]
    if winning and len(playing) > 1:
        return False
    return all(_meet_one_rank(setup.rules, each) for each in winning)


def _any_wins(rules: Rules, won: WonCards, faces: dict[int, Card]) -> bool:
    """Whether all are kept for this war, and it is won whichever of them is turned up."""
    seat, cards, battles = won
    return not battles and all(strongest(rules, faces | {seat: c}) == [seat] for c in cards)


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


@lru_cache(maxsize=64)
def _testing_the_pickup(rules: Rules) -> tuple[Case, ...]:
    """For each player, the deal that goes differently under the most other pickups."""
    cases = []
    for seat in (0, 1):
        best = max(_deals_with_a_war(rules, seat), key=_pickups_told_apart)
        if _pickups_told_apart(best):
            cases.append(Case(f"Player {seat + 1}'s won cards go under in the right order.", best))
    return tuple(cases)


def _pickups_told_apart(setup: Setup) -> int:
    ours = _result(setup, setup.rules.pickup)
    return sum(_result(setup, order) != ours for order in FIXED_PICKUPS) if ours else 0


def _deals_with_a_war(rules: Rules, seat: int) -> Iterator[Setup]:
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


def handout(kind: str, rules: Rules, counting: Counting) -> str:
    """The deals as text, or as JSON for a program to read."""
    if kind == "json":
        items = (f"  {json.dumps(_as_json(case, counting))}" for case in cases_for(rules))
        return "[\n" + ",\n".join(items) + "\n]\n"
    return "".join(f"{line}\n" for line in _lines(rules, counting))


def _as_json(case: Case, counting: Counting) -> dict[str, Any]:
    game, result = Game(case.setup).play(), case.result(counting)
    return {
        "tests": case.tests,
        "deal": [[str(card) for card in hand] for hand in game.deal],
        "outcome": game.outcome,
        **result._asdict(),
        "winner": result.winner or None,
        "held": [player.held for player in game.players],
        "rules": case.setup.save()["rules"],
    }


def _lines(rules: Rules, counting: Counting) -> Iterator[str]:
    yield f"Test deals for War. {rules_in_brief(rules)}."
    yield ""
    yield from rules_in_words(Setup(rules=rules))
    yield "Hands are written top card first, and [face-down cards] in brackets."
    yield f"In each result, {'; '.join(WAYS_IN_WORDS[way] for way in counting)}."
    for number, case in enumerate(cases_for(rules), 1):
        yield ""
        yield f"{number}. {case.tests}"
        yield from (f"   {line}" for line in text_lines(Game(case.setup)))
        yield f"   Result: {case.result(counting)}"
