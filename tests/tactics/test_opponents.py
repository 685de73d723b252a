"""The three opponents, the general's parts, and matches between them."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given

from cards.engine import Setup, WarError
from cards.engine.card import ACE
from cards.tactics import OPPONENTS, Tactics, match
from cards.tactics.lookahead import Guess, final_margin, guesses, points, situation_of, sure_points
from cards.tactics.matches import play_out
from cards.tactics.opponents import captain, general, recruit, thrifty
from tests.strategies import examples, seeds
from tests.tactics.playing import card, steps, turn_after, typed_deals


def turns(seed):
    return [game.view(game.to_move) for game in steps(Tactics(seed=seed), seed) if game.to_move]


@pytest.mark.parametrize(
    ("opponent", "hand", "moves", "choice"),
    [
        (thrifty, "3S 8S KS", "7H", "8S"),
        (thrifty, "3S 5S 7S", "7H", "3S"),
        (thrifty, "7S 8S KS", "7H", "8S"),
        (thrifty, "3S 8S KS", "7H KS", "3S"),
        (thrifty, "7S 8S KS", "7H 7S", "9H"),
        (captain, "7S 8S KS", "7H", "7S"),
        (captain, "7S 8S QS", "7H", "8S"),
    ],
)
def test_the_rules_of_thumb(opponent, hand, moves, choice):
    assert opponent(turn_after(["7H 2H 9H", hand], moves)) == card(choice)


def test_the_recruit_plays_each_of_its_cards_about_as_often():
    views = [Tactics(seed=1, game=number).view(1) for number in range(1, 501)]
    places = [view.hand.index(recruit(view)) for view in views]
    assert all(70 < places.count(place) < 130 for place in range(5))


@examples(25)
@given(typed_deals(), seeds)
@pytest.mark.slow
def test_every_opponent_can_play_any_typed_deal(hands, luck):
    for game in steps(Tactics(hands=hands), luck):
        if game.to_move:
            view = game.view(game.to_move)
            assert all(choose(view) in view.hand for choose in OPPONENTS.values())


def test_the_general_chooses_the_same_on_many_threads():
    views = turns(1) + turns(2)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(general, views * 2)) == list(map(general, views)) * 2


def test_counting_cards_finds_exactly_those_not_seen():
    for view in turns(3):
        assert len(situation_of(view).unseen) == view.other_hand + 2 * view.stack + view.face_down


def bold(view):
    ties = [each for each in view.hand if view.led and each.value == view.led.value]
    if not ties:
        return thrifty(view)
    best = view.hand[-1].value
    return ties[0] if (view.in_war if best == view.led.value else best == ACE) else thrifty(view)


@pytest.mark.parametrize("other", [thrifty, bold])
def test_a_playout_ends_as_the_real_game_does(other):
    for seed in range(60):
        game = Tactics(seed=seed)
        mine, theirs = ([each.value for each in stack] for stack in Setup(seed=seed).deal())
        pile = [rank for pair in zip(mine[5:], theirs[5:], strict=True) for rank in pair]
        guess = Guess(sorted(theirs[:5]), pile[::-1], other is bold)
        foreseen = final_margin(situation_of(game.view(1)), min(mine[:5]), guess)
        first, second = play_out(game, bold, other).captured
        assert foreseen == first - second


def test_a_guess_deals_only_unseen_cards_and_as_many_as_are_hidden():
    for view in turns(4):
        position = situation_of(view)
        (guess,) = guesses(position, 1, Random(1))
        dealt = guess.other_hand + guess.stacks
        assert (len(guess.other_hand), len(guess.stacks)) == (view.other_hand, 2 * view.stack)
        assert all(dealt.count(rank) <= position.unseen.count(rank) for rank in dealt)


def by_trying_everything(game, played, player):
    game = Tactics.restore(game.save())
    game.play(played)
    if game.is_over:
        return points((game.captured[0] - game.captured[1]) * (1 if player == 1 else -1))
    ends = [by_trying_everything(game, each, player) for each in game.view(game.to_move).hand]
    return max(ends) if game.to_move == player else min(ends)


@pytest.mark.slow
def test_the_endgame_is_played_as_trying_everything_would_play_it():
    choices_that_mattered = 0
    for seed in range(25):
        for game in steps(Tactics(seed=seed), seed):
            view = game.view(game.to_move or 1)
            if 2 <= len(view.hand) <= 3 and not view.face_down:
                ends = {each: by_trying_everything(game, each, view.player) for each in view.hand}
                assert ends == {each: sure_points(situation_of(view), each.value) for each in ends}
                assert ends[general(view)] == max(ends.values())
                choices_that_mattered += len(set(ends.values())) > 1
    assert choices_that_mattered


@pytest.mark.slow
def test_the_opponents_rank_as_their_names_say():
    assert match(captain, recruit, 40).interval[0] > 0.75
    assert match(general, thrifty, 40).interval[0] > 0.5


def test_an_opponent_against_itself_takes_half_the_points():
    score = match(captain, captain, 30)
    assert (score.share, score.wins, score.wins + score.draws + score.losses) == (
        0.5,
        score.losses,
        60,
    )
    assert score.interval[0] < 0.5 < score.interval[1]


def test_a_match_is_the_same_from_either_side_and_its_interval_narrows():
    score, mirrored = match(captain, thrifty, 20, seed=5), match(thrifty, captain, 20, seed=5)
    assert (score.wins, score.share) == (mirrored.losses, pytest.approx(1 - mirrored.share))
    low, high = match(captain, thrifty, 150, seed=5).interval
    assert high - low < (score.interval[1] - score.interval[0]) / 2


def test_one_deal_proves_nothing():
    low, high = match(captain, recruit, 1).interval
    assert high - low > 0.5


def test_a_match_refuses_no_deals_and_an_opponent_that_forgets_to_return_a_card():
    with pytest.raises(WarError, match="number of deals"):
        match(captain, recruit, 0)
    with pytest.raises(WarError, match="must be a Card"):
        match(lambda view: None, recruit)
