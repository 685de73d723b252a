"""Choosing rules and a deal."""

import json

import pytest
from hypothesis import given

from cards.engine import Deck, Rules, Setup, WarError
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
        ("sprint", Rules(max_battles=25)),
        ("numbers", Rules(ranking="numbers", max_battles=25)),
    ],
)
def test_a_preset_is_a_choice_of_options(name, rules):
    assert Rules.preset(name) == rules


@pytest.mark.parametrize(
    ("changes", "goal"),
    [({"deck": 36}, 28), ({"jokers": True}, 42), ({"cards_in_play": 13}, 10),
     ({"deck": 36, "goal": 30}, 30), ({"goal": None}, None),
     ({"players": 3, "deck": 32}, 24), ({"ranking": "numbers"}, 31)],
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
        assert (
            option.read(option.none if choice.value is None else spell(choice.value))
            == choice.value
        )
    with pytest.raises(WarError, match=option.name):
        option.read("nonsense")


@pytest.mark.parametrize(
    "changes",
    [
        {"face_down": 6},
        {"face_down": True},
        {"deck": 40},
        {"jokers": 1},
        {"goal": "40"},
        {"players": 5},
        {"max_battles": 0},
        {"max_battles": 100_001},
        {"pickup": "shuffled,"},
        {"pickup": "shuffled,shuffled,shuffled"},
        {"pickup": "shuffled,won-pile", "players": 3},
    ],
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
        ({"rules": Rules(goal=52, players=3)}, "With 51 cards in play, the goal"),
        ({"rules": Rules(players=3), "hands": ("2C", "3C")}, "needs 3 hands, not 2"),
        ({"rules": Rules(ranking="numbers"), "hands": ("2C", "KS")}, "KS. .hand 2"),
        ({"hands": ("2C",)}, "2 players needs 2 hands, not 1"),
        ({"hands": ("2C", "")}, "Hand 2 is empty"),
        ({"hands": ("2C " * 54, "3C")}, "at most 54"),
        ({"hands": ("2C", "JOKER")}, "JOKER. .hand 2, card 1."),
        ({"shuffle_hands": True}, "none were given"),
    ],
)
def test_a_setup_that_cannot_be_played_is_refused(changes, message):
    with pytest.raises(WarError, match=message):
        Setup(**changes)


@pytest.mark.parametrize(
    ("changes", "sizes"),
    [({}, [26, 26]), ({"players": 3}, [17] * 3), ({"players": 4, "jokers": True}, [13] * 4),
     ({"ranking": "numbers"}, [20, 20]), ({"ranking": "numbers", "deck": 32}, [10, 10])],
)  # fmt: skip
def test_hands_are_dealt_in_turn_and_equal(changes, sizes):
    setup = Setup(rules=Rules(**changes), seed=1)
    deck = Deck(setup.rules, seed=1)
    assert ([len(hand) for hand in setup.deal()], setup.cards_in_play) == (sizes, sum(sizes))
    assert [hand[0] for hand in setup.deal()] == [deck.deal() for _ in sizes]


def test_one_pickup_repeated_is_that_pickup():
    assert Rules(pickup="won-pile,won-pile") == Rules(pickup="won-pile")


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
