"""Choosing rules and a deal."""

import json

import pytest
from hypothesis import given

from cards.engine import Rules, Setup, WarError
from cards.engine.notation import write_cards
from cards.engine.options import OPTIONS, spell
from cards.engine.setup import leaves_nothing_to_chance
from tests.strategies import examples, setups


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("classic", Rules()),
        ("quick", Rules(goal=40)),
        ("one-down", Rules(face_down=1, short="lose")),
        ("kitchen-table", Rules(pickup="won-pile")),
        ("pyanitsa", Rules(deck=36, giant_killer=True, face_down=1)),
        ("wild", Rules(jokers=True, giant_killer=True, repeat_tie="sudden-death")),
    ],
)
def test_a_preset_is_a_choice_of_options(name, rules):
    assert Rules.preset(name) == rules


@pytest.mark.parametrize(
    ("changes", "goal"),
    [({"deck": 36}, 28), ({"jokers": True}, 42), ({"cards_in_play": 13}, 10),
     ({"deck": 36, "goal": 30}, 30), ({"goal": None}, None)],
)  # fmt: skip
def test_the_quick_goal_keeps_its_share_of_the_cards_unless_overridden(changes, goal):
    assert Rules.preset("quick", **changes).goal == goal


def test_an_unknown_preset_is_refused():
    with pytest.raises(WarError, match="classic, quick"):
        Rules.preset("slow")


@pytest.mark.parametrize("option", OPTIONS, ids=lambda option: option.name)
def test_each_value_of_an_option_is_read_as_it_is_spelled(option):
    assert getattr(Rules(), option.field) == option.classic
    for choice in option.choices:
        assert option.read(spell(choice.value)) == choice.value
    with pytest.raises(WarError, match=option.name):
        option.read("nonsense")


@pytest.mark.parametrize(
    "changes",
    [{"face_down": 6}, {"face_down": True}, {"deck": 40}, {"jokers": 1}, {"goal": "40"}],
)
def test_a_value_that_an_option_lacks_is_refused(changes):
    with pytest.raises(WarError):
        Rules(**changes)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"seed": -1}, "seed"),
        ({"seed": 2**53}, "seed"),
        ({"game": 0}, "game number"),
        ({"rules": Rules(goal=26)}, "from 27 to 52"),
        ({"rules": Rules(goal=53)}, "from 27 to 52"),
        ({"rules": Rules(goal=4), "hands": ("2C 3C", "4C")}, "from 2 to 3"),
        ({"hands": ("2C",)}, "needs 2 hands"),
        ({"hands": ("2C", "")}, "Hand 2 is empty"),
        ({"hands": ("2C " * 54, "3C")}, "at most 54"),
        ({"hands": ("2C", "JOKER")}, "JOKER .hand 2, card 1."),
        ({"shuffle_hands": True}, "none were given"),
    ],
)
def test_a_setup_that_cannot_be_played_is_refused(changes, message):
    with pytest.raises(WarError, match=message):
        Setup(**changes)


def test_each_player_is_dealt_half_of_the_deck():
    assert [len(hand) for hand in Setup().deal()] == [26, 26]


def test_swapped_players_trade_hands():
    assert Setup(seed=1, swapped=True).deal() == Setup(seed=1).deal()[::-1]


def test_shuffled_hands_keep_their_own_cards():
    hands = ("2C 3C 4C 5C 6C 7C", "2D 3D 4D 5D 6D 7D")
    deal = Setup(seed=1, hands=hands, shuffle_hands=True).deal()
    assert tuple(map(write_cards, deal)) != hands
    assert tuple(write_cards(sorted(hand, key=str)) for hand in deal) == hands


def test_only_unshuffled_hands_with_a_fixed_pickup_leave_nothing_to_chance():
    fixed, hands = Rules(pickup="high-first"), ("2C", "3C")
    assert leaves_nothing_to_chance(Setup(rules=fixed, hands=hands))
    assert not leaves_nothing_to_chance(Setup(rules=fixed, hands=hands, shuffle_hands=True))
    assert not leaves_nothing_to_chance(Setup(rules=fixed))
    assert not leaves_nothing_to_chance(Setup(hands=hands))


@examples(40)
@given(setups)
def test_a_setup_survives_json(setup):
    assert Setup.restore(json.loads(json.dumps(setup.save()))) == setup
