"""The proof of a loop, held against a search that remembers every position."""

from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given

from cards.engine import Game, Loop, Outcome, Rules, Setup
from cards.engine.loops import find_loop
from tests.strategies import FIXED_PICKUPS, examples, typed_setups


@patch("cards.engine.game.find_loop", lambda setup, limit: None)  # No help from the proof.
def loop_by_brute_force(setup):
    game = Game(setup)
    first_seen = {}
    while not game.is_over:
        if not game.table and not setup.rules.max_battles:
            position = tuple(tuple(card.value for card in player.stack) for player in game.players)
            if position in first_seen:
                return Loop(first_seen[position], game.battles - first_seen[position])
            first_seen[position] = game.battles
        game.flip()
    return None


def check_against_brute_force(setup):
    loop, game = loop_by_brute_force(setup), Game(setup).play()
    assert game.loop == loop
    assert (game.outcome is Outcome.ENDLESS) == (loop is not None)
    if loop:
        closed = loop.start + loop.length
        assert game.battles == closed
        found = [find_loop(setup, closed + extra) for extra in (-1, 0, 1)]
        assert found == [None, loop, loop]
    return loop


@pytest.mark.slow
@examples(200)
@given(typed_setups(FIXED_PICKUPS))
def test_the_proof_agrees_with_brute_force_under_any_rules(setup):
    check_against_brute_force(setup)


@pytest.mark.parametrize("pickup", FIXED_PICKUPS)
def test_a_loop_counts_if_it_closes_at_the_limit_and_not_one_battle_later(pickup):
    # Few random deals loop, so this tries enough of them to meet loops with and without wars.
    deals = [("2C 4C 6C 8C 10C QC", "3C 5C 7C 9C JC"), ("2C 4C 6C 3D 9D", "3C 5C 2D 7D 9C")]
    rules = Rules(pickup=pickup, face_down=1)
    loops = [
        check_against_brute_force(Setup(rules=rules, hands=hands, shuffle_hands=True, seed=seed))
        for hands, seed in product(deals, range(40))
    ]
    assert any(loops)


@pytest.mark.parametrize("seed", range(8))
def test_the_proof_agrees_with_brute_force_on_whole_decks(seed):
    check_against_brute_force(Setup(rules=Rules(pickup="player1-first", deck=32), seed=seed))


@pytest.mark.parametrize(("limit", "outcome"), [(5, Outcome.UNFINISHED), (6, Outcome.ENDLESS)])
def test_a_loop_that_closes_after_the_battle_limit_is_unfinished(monkeypatch, limit, outcome):
    monkeypatch.setattr("cards.engine.game.BATTLE_LIMIT", limit)
    game = Game(Setup(rules=Rules(pickup="player1-first"), hands=("2C 4C", "5C 3C"))).play()
    assert (game.outcome, game.battles) == (outcome, limit)
