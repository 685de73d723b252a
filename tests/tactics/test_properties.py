"""What holds in every game, whatever is dealt and whatever is played."""

import json
from collections import Counter
from contextlib import suppress
from random import Random
from string import ascii_letters

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.engine import Deck, Setup, WarError
from cards.engine.notation import write_cards
from cards.tactics import OPPONENTS, Tactics
from tests.strategies import examples, seeds
from tests.tactics.playing import steps, typed_deals

games = st.builds(Tactics, seed=seeds) | st.builds(Tactics, seed=seeds, hands=typed_deals())


@examples(60)
@given(seeds, seeds)
def test_there_are_always_52_cards_and_none_is_in_two_places(seed, luck):
    for game in steps(Tactics(seed=seed), luck):
        one, two = game.view(1), game.view(2)
        known = one.hand + two.hand + one.shown
        assert len(set(known)) == len(known) == 52 - 2 * one.stack - one.face_down
        assert sum(game.captured) + one.on_table + len(one.hand + two.hand) + 2 * one.stack == 52
        assert (one.other_hand, one.stack, one.shown) == (len(two.hand), two.stack, two.shown)
    assert (game.is_over, one.hand, two.hand, one.stack) == (True, (), (), 0)


@examples(40)
@given(games, seeds)
def test_a_saved_game_goes_on_the_same(game, luck):
    copy = None
    for _ in steps(game, luck):
        if copy:
            assert copy.play(game.last.card) == game.last
        copy = Tactics.restore(json.loads(json.dumps(game.save())))
        assert (copy.view(1), copy.view(2), copy.save()) == (
            game.view(1),
            game.view(2),
            game.save(),
        )


def with_hidden_cards_shuffled(game, player, dice):
    """The same moves, on a deal where the cards that the player has not seen change places."""
    deal, view = Setup(seed=game.seed).deal(), game.view(player)
    hidden = [card for card in Deck() if card not in view.hand + view.shown]
    swap = dict(zip(hidden, dice.sample(hidden, len(hidden)), strict=True))
    hands = [write_cards(swap.get(card, card) for card in stack) for stack in deal]
    return Tactics.replay(game.write_moves(), seed=0, hands=hands)


@examples(12)
@given(seeds, seeds, st.sampled_from([1, 2]))
@pytest.mark.slow
def test_views_and_choices_are_equal_whatever_the_hidden_cards(seed, luck, player):
    for game in steps(Tactics(seed=seed), luck):
        view = game.view(player)
        other = with_hidden_cards_shuffled(game, player, Random(luck)).view(player)
        assert (other, repr(other)) == (view, repr(view))
        if game.to_move == player:
            assert all(choose(view) == choose(other) for choose in OPPONENTS.values())


@examples(40)
@given(games, seeds)
def test_the_records_of_the_moves_add_up_to_the_game(game, luck):
    *_, game = steps(game, luck)
    taken = Counter()
    for move in game.history:
        taken[move.taker] += len(move.taken)
    assert (taken[1], taken[2], taken[None]) == (*game.captured, 0)
    assert sum(move.began_war for move in game.history) == game.wars
    assert {move.battle for move in game.history} == set(range(1, game.battles + 1))


@examples(150)
@given(seeds, st.integers(0, 52), st.text(max_size=4) | st.text(ascii_letters, max_size=4))
@pytest.mark.slow
def test_any_text_of_moves_gives_a_game_or_a_war_error(seed, length, ending):
    *_, whole = steps(Tactics(seed=seed), seed)
    text = whole.write_moves()[:length] + ending
    try:
        game = Tactics.replay(text, seed=seed)
    except WarError as error:
        assert int(str(error).split()[1]) > len(text) - len(ending)
    else:
        assert game.write_moves() == text


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("Sa!", 'Move 3 is impossible. "!" does not stand for a card.'),
        ("Sb", "Move 2 is impossible. Player 2 does not hold the 2 of spades."),
        ("SaeWa", "Move 5 is impossible. The game is over."),
    ],
)
def test_an_impossible_move_is_named_with_its_reason(moves, message):
    with pytest.raises(WarError) as refusal:
        Tactics.replay(moves, seed=1, hands=["KH 3H", "2H AH"])
    assert str(refusal.value) == message


ODD_VALUES = [None, True, -1, 1.5, 10**30, "", "?", [], ["2"], [1, 2], ["2", "X"], {}, {"a": 1}]


@pytest.mark.parametrize("key", Tactics().save())
def test_a_damaged_saved_game_is_refused_or_still_plays(key):
    *_, game = steps(Tactics(seed=1), 1)
    saved = game.save()
    with pytest.raises(WarError, match="damaged"):
        Tactics.restore({name: saved[name] for name in saved if name != key})
    for value in ODD_VALUES:
        with suppress(WarError):
            assert Tactics.restore(saved | {key: value}).seed == game.seed


@pytest.mark.parametrize("saved", ODD_VALUES)
def test_what_is_no_saved_game_at_all_is_refused(saved):
    with pytest.raises(WarError, match="damaged"):
        Tactics.restore(saved)


def test_a_game_saved_by_a_later_release_is_refused():
    with pytest.raises(WarError, match="cannot read version"):
        Tactics.restore({"version": 2})
