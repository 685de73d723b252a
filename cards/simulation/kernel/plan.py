"""A setup as plain numbers, so that one compiled kernel serves a whole family of rules."""

from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cards.engine import Rules, Setup, game, stream
from cards.engine.card import ACE, Card, Suit
from cards.engine.rules import can_loop, full_war, lowest_and_highest, new_cards, pickup_of, rank

from ..tally import WINS
from . import orders, vectors

Plan: TypeAlias = Any  # A record of the type PLAN.

SEATS = len(WINS)


class Short(IntEnum):
    LAST_CARD = 0
    LAST_CARD_STAYS = 1
    BOTH_SHORTEN = 2
    LOSE = 3
    DRAW = 4


class Pickup(IntEnum):
    SHUFFLED = 0
    WON_PILE = 1
    WINNER_FIRST = 2
    LOSER_FIRST = 3
    PLAYER1_FIRST = 4
    LATEST_FIRST = 5
    AS_PLAYED = 6
    # These two come last, as their order depends on the cards and no table can hold it.
    HIGH_FIRST = 7
    LOW_FIRST = 8


class Deal(IntEnum):
    FROM_DECK = 0
    AS_TYPED = 1
    SHUFFLED_HANDS = 2


PLAN = np.dtype(
    [
        # First, so that no order straddles two cache lines.
        ("war_shuffles", np.uint8, orders.MOST_STEPS * orders.MOST_CHOICES * vectors.WIDTH),
        ("first", np.int64),  # The games to play.
        ("count", np.int64),
        ("seed_key", np.uint64),
        ("deal", np.int64),
        ("players", np.int64),
        ("hand_of", np.int64, SEATS),  # Which hand each seat gets, in the order dealt or typed.
        ("deck", np.uint8, vectors.BLOCK),
        ("deck_size", np.int64),
        ("hands", np.uint8, (SEATS, vectors.BLOCK)),
        ("hand_sizes", np.int64, SEATS),
        ("ace", np.int64),  # Its rank.
        ("first_war", np.int64),  # The cards that each player lays, the face-up one included.
        ("later_war", np.int64),
        ("short", np.int64),
        ("pickups", np.int64, SEATS),
        ("can_loop", np.bool_),
        ("giant_killer", np.int64),  # The rank that beats the giant.
        ("giant", np.int64),  # 0 if the rule is off.
        ("goal", np.int64),
        ("most_without_goal", np.int64),  # The most cards that plain battles may leave in a hand.
        ("max_battles", np.int64),  # 0 for none.
        ("battle_limit", np.int64),  # No game goes past this battle, for whichever reason.
        ("wins", np.int64, SEATS),  # The result if each seat wins.
        ("war_orders", np.uint8, (SEATS, 2 * vectors.WIDTH)),
        ("crowd_orders", np.uint8, (SEATS, 2, orders.CROWD_ORDERS * vectors.WIDTH)),
        ("war_words", np.int64),
        ("war_steps", orders.STEP, orders.MOST_STEPS),
    ],
    align=True,
)


def plan_for(setup: Setup, battle_limit: int | None) -> NDArray[np.void]:
    """An array of one plan, with no games to play yet."""
    plans = np.zeros(1, PLAN)
    plans["seed_key"] = stream.word(setup.seed, 0)
    _write_deal(plans[0], setup)
    _write_rules(plans[0], setup)
    _write_pickups(plans[0], setup.rules)
    limit = battle_limit or game.BATTLE_LIMIT
    plans["battle_limit"] = min(limit, setup.rules.max_battles or limit)
    return plans


def _write_deal(plan: Plan, setup: Setup) -> None:
    rules = setup.rules
    hand_of = [(seat - setup.swapped) % rules.players for seat in range(rules.players)]
    plan["players"] = rules.players
    plan["hand_of"][: rules.players] = hand_of
    plan["ace"] = rank(rules, Card(ACE, Suit.SPADES))
    if setup.hands is None:
        deck = [rank(rules, card) for card in new_cards(rules)]
        plan["deal"], plan["deck_size"] = Deal.FROM_DECK, len(deck)
        plan["deck"][: len(deck)] = deck
        plan["hand_sizes"][: rules.players] = len(deck) // rules.players
        return
    plan["deal"] = Deal.SHUFFLED_HANDS if setup.shuffle_hands else Deal.AS_TYPED
    for seat, hand in enumerate(setup.hands[each] for each in hand_of):
        plan["hands"][seat, : len(hand)] = [rank(rules, card) for card in hand]
        plan["hand_sizes"][seat] = len(hand)


def _write_rules(plan: Plan, setup: Setup) -> None:
    rules = setup.rules
    plan["first_war"] = full_war(rules, wars_so_far=0)
    plan["later_war"] = full_war(rules, wars_so_far=1)
    plan["short"] = Short[_member_name(rules.short)]
    plan["can_loop"] = can_loop(rules)
    if rules.giant_killer:
        plan["giant_killer"], plan["giant"] = lowest_and_highest(rules)
    plan["goal"] = setup.goal
    # Nobody can pass a goal of all the cards, and an empty hand shows when it has been reached.
    plan["most_without_goal"] = setup.goal - 1 if setup.goal < setup.cards_in_play else 2**16
    plan["max_battles"] = rules.max_battles or 0
    plan["wins"] = WINS


def _write_pickups(plan: Plan, rules: Rules) -> None:
    for seat in range(rules.players):
        pickup = pickup_of(rules, seat)
        plan["pickups"][seat] = Pickup[_member_name(pickup)]
        plan["crowd_orders"][seat] = orders.crowd_orders(pickup)
        if pickup != "shuffled":
            plan["war_orders"][seat] = orders.fixed_war_orders(pickup, rules.face_down)
    steps, shuffles = orders.war_shuffle(rules.face_down)
    plan["war_shuffles"][: len(shuffles)] = shuffles
    plan["war_words"] = len(steps) // orders.STEPS_PER_WORD
    plan["war_steps"][: len(steps)] = steps


def _member_name(choice: str) -> str:
    return choice.upper().replace("-", "_")
