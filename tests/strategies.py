"""Hypothesis strategies for rules, deals and setups."""

from dataclasses import replace

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from cards.engine import Deck, Rules, Setup
from cards.engine.options import OPTIONS
from cards.engine.rules import deck_size
from cards.engine.stream import MAX_SEED

FIXED_PICKUPS = ("winner-first", "loser-first", "player1-first", "latest-first", "high-first")
RANDOM_PICKUPS = ("shuffled", "won-pile")

seeds = st.integers(0, MAX_SEED)


def examples(count):
    """Settings for a property: the same examples on every run, however busy the machine."""
    return settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def rule_sets(**fixed):
    """Any combination of rules but the goal, which depends on the deal. Keywords override."""
    options = {
        option.field: st.sampled_from([choice.value for choice in option.choices])
        for option in OPTIONS
    }
    return st.builds(Rules, **options | fixed)


@st.composite
def typed_hands(draw, rules, max_cards=7):
    """Two hands from a few ranks, so that wars, short hands and repeated cards are common."""
    deck = list(Deck(rules, seed=0))
    values = draw(st.sets(st.sampled_from([card.value for card in deck]), min_size=2, max_size=6))
    cards = st.sampled_from([card for card in deck if card.value in values])
    hand = st.lists(cards, min_size=1, max_size=max_cards).map(tuple)
    return draw(hand), draw(hand)


def _with_any_goal(draw, rules, cards):
    return replace(rules, goal=draw(st.none() | st.integers(cards // 2 + 1, cards)))


@st.composite
def typed_setups(draw, pickups=RANDOM_PICKUPS + FIXED_PICKUPS):
    rules = draw(rule_sets(pickup=st.sampled_from(pickups)))
    hands = draw(typed_hands(rules))
    return Setup(
        rules=_with_any_goal(draw, rules, sum(map(len, hands))),
        seed=draw(seeds),
        hands=hands,
        shuffle_hands=draw(st.booleans()),
        swapped=draw(st.booleans()),
    )


@st.composite
def dealt_setups(draw, pickups=RANDOM_PICKUPS):
    """Whole decks. The fixed pickups must be asked for, since their loops can take seconds."""
    rules = draw(rule_sets(pickup=st.sampled_from(pickups)))
    return Setup(
        rules=_with_any_goal(draw, rules, deck_size(rules)),
        seed=draw(seeds),
        game=draw(st.integers(1, 10**9)),
        swapped=draw(st.booleans()),
    )


setups = typed_setups() | dealt_setups()
