"""What holds for every game, whatever its rules and its deal."""

from collections import Counter

import pytest
from hypothesis import given

from cards.engine import Ending, Game, Outcome, Setup, WarError
from cards.engine.pickup import by_seat
from tests.strategies import examples, setups


def all_cards(game):
    held = [card for player in game.players for card in (*player.stack, *player.pile)]
    given_up = by_seat([game.battle.given_up]) if game.battle else []
    return Counter(held + by_seat(game.table) + given_up)


def test_a_game_needs_no_arguments():
    game = Game()
    assert [player.name for player in game.players] == ["Player 1", "Player 2"]
    assert game.outcome is None
    assert game.play().is_over


def test_the_winner_of_a_classic_game_holds_all_52_cards():
    winner = Game(Setup(seed=1), names=["Ann", "Bob"]).play().winner
    assert winner.name in ("Ann", "Bob")
    assert len(set(winner.stack)) == 52


@pytest.mark.parametrize("names", ["Al", ["Ann"], ["Ann", "Bob", "Cy"]])
def test_a_game_needs_a_name_for_each_player(names):
    with pytest.raises(WarError):
        Game(names=names)


def test_a_war_takes_a_flip_of_its_own():
    tie, war = Game(Setup(hands=("7H AC", "7S 3C 4C 5C 6C")))
    assert (tie.depth, tie.taker, tie.next_war, tie.held) == (0, None, (1, 4), (1, 4))
    assert (war.depth, war.taker, war.next_war, war.held) == (1, 1, None, (7, 0))
    assert (war.number, war.battle, war.ending) == (2, 1, Ending.ALL_CARDS)


def test_a_game_that_is_over_cannot_be_flipped():
    with pytest.raises(WarError, match="over"):
        Game(Setup(hands=("2C", "3C"))).play().flip()


def test_a_game_that_reaches_the_battle_limit_is_unfinished(monkeypatch):
    monkeypatch.setattr("cards.engine.game.BATTLE_LIMIT", 3)
    game = Game(Setup(seed=1)).play()
    assert (game.outcome, game.battles, game.winner) == (Outcome.UNFINISHED, 3, None)


@pytest.mark.slow
@examples(100)
@given(setups)
def test_no_card_is_ever_lost_or_doubled(setup):
    game = Game(setup)
    dealt = all_cards(game)
    assert dealt.total() == setup.cards_in_play
    for _ in game:
        assert all_cards(game) == dealt


@pytest.mark.slow
@examples(150)
@given(setups)
def test_the_winner_ends_with_all_the_cards_or_the_goal(setup):
    game = Game(setup).play()
    assert (game.outcome is Outcome.WIN) == (game.winner is not None)
    if game.ending is Ending.GOAL:
        assert setup.rules.goal <= game.winner.held < setup.cards_in_play
    elif game.ending is Ending.MAX_BATTLES:
        most = max(player.held for player in game.players)
        leaders = [player for player in game.players if player.held == most]
        assert game.battles == setup.rules.max_battles
        assert game.winner == (leaders[0] if len(leaders) == 1 else None)
    elif game.winner:
        assert game.winner.held == setup.cards_in_play


@pytest.mark.slow
@examples(100)
@given(setups)
def test_flip_by_flip_is_the_same_game_as_play(setup):
    game = Game(setup)
    flips = list(game)
    assert game.save() == Game(setup).play().save()
    assert [flip.ending for flip in flips] == [None] * (len(flips) - 1) + [game.ending]


@pytest.mark.slow
@examples(100)
@given(setups)
def test_the_counts_are_those_of_the_flips(setup):
    game = Game(setup)
    flips = list(game)
    depths = Counter(flip.depth for flip in flips)
    assert (game.battles, game.double_wars) == (depths[0], depths[2])
    assert game.battles + game.wars == game.flips == len(flips)
    assert game.war_depths == Counter(f.depth for f in flips if f.depth and not f.next_war)
