"""Rules that cannot act on a typed deal."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from cards.engine import Game, Rules, Setup, WarError
from cards.engine.describing import idle_rules, why_idle
from cards.engine.options import OPTIONS
from cards.engine.rules import new_cards


@pytest.mark.parametrize(
    ("rules", "idle", "active"),
    [
        ({"jokers": True}, ("A K", "2 3"), ("A K", "the rest")),
        ({"giant_killer": True}, ("A K", "3 4"), ("A 2", "3 4")),
        ({"deck": 36}, ("A K", "6 7"), ("A K", "the rest")),
        ({"ranking": "ace-low"}, ("K 2", "3 4"), ("A 2", "3 4")),
        ({"ranking": "numbers"}, ("9 2", "3 4"), ("9 2", "the rest")),
        ({"face_down": 1}, ("A K 9", "2 3 4"), ("A K 9", "A 3 4")),
        ({"face_down": 5}, ("A K", "A 3"), ("A K 9 8", "A 3 4")),
        ({"short": "lose"}, ("A K", "2 3"), ("A K", "A 3")),
        ({"repeat_tie": "sudden-death"}, ("A K", "A 3"), ("A K", "A K")),
        ({"goal": 4}, ("A K", "2 3"), ("A K", "2 3 4")),
    ],
)
def test_a_rule_is_idle_only_on_cards_that_it_cannot_act_on(rules, idle, active):
    (sentence,) = idle_rules(Setup(rules=Rules(**rules), hands=idle))
    assert "changes nothing here, because" in sentence
    assert idle_rules(Setup(rules=Rules(**rules), hands=active)) == []
    assert idle_rules(Setup(rules=Rules(**rules | {"goal": None}))) == []


def random_setup(dice):
    rules = Rules(**{o.field: dice.choice(o.choices).value for o in OPTIONS} | {"max_battles": 30})
    deck = new_cards(rules)
    cards = dice.sample(deck[:8] + deck[-10:], dice.randint(rules.players, 9))
    hands = [tuple(cards[seat :: rules.players]) for seat in range(rules.players)]
    return Setup(rules=rules, hands=hands, seed=1)


def flips_of(setup):
    return [(flip.table, flip.held, flip.taker) for flip in Game(setup)]


@pytest.mark.slow
def test_a_change_that_is_called_idle_changes_no_flip():
    dice, checked = Random(1), set()
    for setup in (random_setup(dice) for _ in range(400)):
        for option, choice in ((o, each) for o in OPTIONS for each in o.choices):
            if choice.value == getattr(setup.rules, option.field):
                continue
            with suppress(WarError):  # The hands may not allow the change.
                other = replace(setup, rules=replace(setup.rules, **{option.field: choice.value}))
                if why_idle(setup, option, choice.value):
                    checked.add(option.name)
                    assert flips_of(other) == flips_of(setup)
    assert len(checked) == 7
