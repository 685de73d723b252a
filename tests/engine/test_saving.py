"""A game saved as JSON goes on the same, and a damaged one never crashes."""

import json
from contextlib import suppress
from functools import reduce
from itertools import islice
from operator import getitem

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.engine import Game, Rules, Setup, WarError
from tests.strategies import dealt_setups, examples, typed_setups

JUNK = [None, True, -1, 0, 1, 2, 2**70, 1.5, "", "AS", "loop", [], [[]], [1, 1], ["", ""], {}]


def through_json(game):
    return Game.restore(json.loads(json.dumps(game.save())))


def saved_after(flips):
    """The first flip starts a war, and the second ends it."""
    rules = Rules(pickup="winner-first", face_down=1)
    game = Game(Setup(rules=rules, hands=("7H 2C KC 4C", "7S 3C 5C 6C"), seed=1))
    list(islice(game, flips))
    return game.save()


def paths(data):
    """The way to each value in nested lists and dictionaries."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (key,)
            yield from ((key, *rest) for rest in paths(data[key]))


@pytest.mark.slow
@examples(200)
@given(typed_setups())
def test_a_game_restored_at_every_flip_goes_on_the_same(setup):
    names = ["Zoë", "小明", "Cy", "Di"][: setup.rules.players]
    game, copy = Game(setup, names=names), Game(setup, names=names)
    for flip in islice(game, 60):
        assert copy.flip() == flip
        copy = through_json(copy)
    assert copy.play().save() == game.play().save()


@examples(40)
@given(dealt_setups(), st.integers(0, 200))
def test_a_whole_deck_restored_at_any_flip_goes_on_the_same(setup, flips):
    game = Game(setup)
    list(islice(game, flips))
    assert list(through_json(game)) == list(game)


def test_a_restored_game_still_ends_where_its_loop_closes():
    game = Game(Setup(rules=Rules(pickup="player1-first"), hands=("2C 4C", "5C 3C")))
    while not game.is_over:
        game.flip()
        game = through_json(game)
    assert (game.outcome, game.battles) == ("endless", 6)


def test_a_later_version_is_refused_by_name():
    with pytest.raises(WarError, match='version "2"'):
        Game.restore(saved_after(0) | {"version": 2})


def test_a_saved_game_that_has_lost_a_card_is_refused():
    with pytest.raises(WarError, match="do not add up"):
        Game.restore(saved_after(1) | {"table": []})


@pytest.mark.parametrize("junk", JUNK, ids=repr)
def test_what_is_no_saved_game_is_refused(junk):
    for restore in (Game.restore, Setup.restore):
        with pytest.raises(WarError):
            restore(junk)


@pytest.mark.slow
@pytest.mark.parametrize("flips", [0, 1, 2, 100])
def test_any_one_damaged_value_gives_a_message_or_a_playable_game(flips, monkeypatch):
    monkeypatch.setattr("cards.engine.game.BATTLE_LIMIT", 50)
    for *way, last in paths(saved_after(flips)):
        for junk in JUNK:
            saved, game = saved_after(flips), None
            reduce(getitem, way, saved)[last] = junk
            with suppress(WarError):
                game = Game.restore(saved)
            if game:
                list(game)
                assert sum(player.held for player in game.players) == 8
                assert through_json(game).outcome == game.outcome
                on_points = game.setup.rules.max_battles  # Some of the junk is a fine value for it.
                assert game.outcome != "win" or game.winner.held >= (5 if on_points else 8)
                assert game.outcome != "endless" or game.loop
