import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.engine import Game, Setup
from cards.inputs.setups import read_setup
from cards.narration.pickup_note import chance_note, depends_on_random_pickup
from tests.strategies import RANDOM_PICKUPS, examples, rule_sets, typed_hands


@pytest.mark.parametrize(
    ("hands", "given", "is_said"),
    [
        ("A K/2 3", {}, False),
        ("A 2/K 3", {}, True),
        ("A 2/K 3", {"pickup": "won-pile"}, True),
        ("A 2/K 3", {"pickup": "winner-first"}, False),
        ("A 2/K 3", {"max-battles": "2"}, False),
        ("A 2/K 3", {"shuffle-hands": "on"}, False),
        ("A/2 3", {"pickup": "high-first,shuffled"}, False),
        ("A/2 3", {"pickup": "shuffled,high-first"}, True),
        ("A 7/2 7 3 4", {}, True),  # The won cards are laid in a war.
    ],
)
def test_chance_is_mentioned_once_a_shuffled_card_is_played(hands, given, is_said):
    assert bool(chance_note(read_setup(given, hands.split("/")).setup)) == is_said


@examples(150)
@given(st.data(), rule_sets(RANDOM_PICKUPS))
@pytest.mark.slow
def test_where_chance_is_not_mentioned_every_seed_gives_one_result(data, rules):
    hands = data.draw(typed_hands(rules, max_cards=4))
    setups = [Setup(rules=rules, hands=hands, seed=seed) for seed in range(5)]
    (verdict,) = set(map(depends_on_random_pickup, setups))
    if not verdict:
        games = [Game(setup).play() for setup in setups]
        assert len({(g.winner and g.winner.number, g.battles, g.wars) for g in games}) == 1
