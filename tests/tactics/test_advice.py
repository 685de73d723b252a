"""Hints during a game, and the review after it."""

import pytest

from cards.engine import Setup, WarError
from cards.engine.notation import rank_name, write_cards
from cards.tactics import Tactics
from cards.tactics.advice import hint, review
from cards.tactics.lookahead import situation_of, sure_points
from cards.tactics.matches import play_out
from cards.tactics.opponents import captain, general, recruit
from tests.tactics.playing import after, card, steps, turn_after


def long_deal(first, second):
    """These cards on top of stacks long enough that the end is far off."""
    return [f"{top} {'4C 5C 6C 8C 9C 10C JC QC ' * 2}" for top in (first, second)]


@pytest.mark.parametrize(
    ("hand", "moves", "choice", "reason"),
    [
        ("2S 3S 8S QS KS", "7H", "8S", "It is your lowest card that beats the 7."),
        ("2S 3S 8S 9S 10S", "AH", "2S", "You cannot beat the ace, so give up your lowest card."),
        ("2S 3S 7S AC AS", "7H", "7S", "A tie starts a war, and you have your ace to fight it."),
        ("2S 3S 7S 5S KS", "7H 7S 9H", "KS", "It wins the war, and all 10 cards."),
        ("2S 3S 7S 5S KS", "7H 7S", "AH", "The other player has no card that can beat it."),
    ],
)
def test_a_hint_gives_a_plain_reason(hand, moves, choice, reason):
    given = hint(turn_after(long_deal("7H AH 9H 2H 3H", hand), moves))
    assert (given.card, given.reason) == (card(choice), reason)


def is_true(reason, card, game):
    """Each wording's claim, checked against the real cards. An unknown wording fails."""
    view, other = game.view(game.to_move), game.view(3 - game.to_move)
    value, held = card.value, [each.value for each in view.hand]
    led = view.led.value if view.led else 0
    winners = [each for each in held if each > led]
    name = {each.value: rank_name(each) for each in (*view.hand, *view.shown)}
    lowest, best, stake = name[held[0]], name[held[-1]], view.on_table + 1
    claims = {"It is your last card.": len(held) == 1}
    if not view.stack and not view.face_down:
        theirs = tuple(each.value for each in other.hand)
        sure = sure_points(situation_of(view)._replace(unseen=theirs), value)
        claims["It makes sure of a win, if you keep playing well."] = sure == 1
        claims["It makes sure of a draw, if you keep playing well."] = sure == 0.5
    if not led:
        claims |= {
            "The other player has no card that can beat it.": other.hand[-1].value <= value,
            "It is your highest card, so it is the hardest to beat.": value == held[-1],
            "It is your lowest card, and saves the higher ones.": value == held[0] < held[-1],
            f"They need a higher card to beat it, and you keep your {best}.": value < held[-1],
        }
    elif value > led:
        claims |= {
            f"It wins the war, and all {stake} cards.": view.in_war,
            f"It beats the {name[led]}, so you take both cards.": stake == 2,
            f"It is your lowest card that beats the {name[led]}.": value == winners[0],
        }
    elif winners:
        claims |= {
            f"A tie starts a war, and you have your {best} to fight it.": value == led,
            f"Let these {stake} cards go, and save your {name[winners[0]]}.": value < led,
        }
    else:
        cannot = f"You cannot beat the {name[led]},"
        claims |= {
            f"{cannot} but a tie gives you another chance.": value == led and len(held) > 1,
            f"{cannot} so give up your lowest card.": value == held[0] < led,
            f"{cannot} and this keeps your {lowest} for a later battle.": held[0] < value < led,
        }
    return claims[reason]


@pytest.mark.slow
def test_every_hint_is_the_generals_card_and_gives_a_true_reason():
    for seed in range(40):
        for game in steps(Tactics(seed=seed), seed):
            if game.to_move:
                given = hint(view := game.view(game.to_move))
                assert given.card == general(view)
                assert is_true(given.reason, given.card, game), (seed, given)


def test_every_first_hint_gives_a_true_reason():
    for seed in range(300):
        game = Tactics(seed=seed)
        given = hint(game.view(1))
        assert is_true(given.reason, given.card, game), (seed, given)


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(WarError, match="whose move"):
        hint(Tactics().view(2))


def test_the_review_finds_a_war_thrown_away():
    game = after(long_deal("7H AH 9H 2H 3H", "2S 3S 7S 5S KS"), "7H 7S 9H 2S")
    mistake = review(play_out(game, captain, general), 2)
    assert (mistake.number, mistake.battle, mistake.answered) == (4, 1, card("9H"))
    assert mistake.card == card("2S")


@pytest.mark.parametrize("seed", range(4))
def test_the_review_never_blames_the_general(seed):
    assert review(play_out(Tactics(seed=seed), general, captain), 1) is None


def test_the_review_does_not_blame_a_card_that_is_nearly_as_good():
    """At the first lead, a card one rank from the general's differs by little but noise."""
    near_misses = 0
    for seed in range(40):
        game = Tactics(seed=seed)
        view = game.view(1)
        best = general(view).value
        if near := [each for each in view.hand if abs(each.value - best) == 1 and best < 10]:
            game.play(near[0])
            assert review(game, 1) is None
            near_misses += 1
    assert near_misses > 5


def test_the_review_is_not_swayed_by_cards_that_the_player_could_not_see():
    game = play_out(Tactics(seed=2), recruit, captain)
    mistake = review(game, 1)
    moves, deal = game.write_moves()[: mistake.number], Setup(seed=2).deal()
    drawn = 26 - Tactics.replay(moves[:-1], seed=2).view(1).stack
    exchanged = [write_cards(deal[seat][:drawn] + deal[1 - seat][drawn:]) for seat in (0, 1)]
    assert drawn < 26
    assert review(Tactics.replay(moves, seed=0, hands=exchanged), 1) == mistake
