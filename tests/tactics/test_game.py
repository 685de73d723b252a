"""The rules, on deals small enough to follow."""

import pytest

from cards.engine import Setup, WarError
from cards.engine.notation import read_cards, write_cards
from cards.tactics import Pair, Tactics
from tests.tactics.playing import after, card

# After the 7s tie, the aces are drawn, and the three cards behind them go face down.
WAR = ["7H 2H 3H 4H 5H AH 8H 9H 10H JH", "7S 2S 3S 4S 5S AS 8S 9S 10S JS"]


def test_a_seed_deals_as_in_classic_war():
    game, deal = Tactics(seed=7, game=3), Setup(seed=7, game=3).deal()
    assert [set(game.view(player).hand) for player in (1, 2)] == [set(each[:5]) for each in deal]
    assert (game.seed, game.game, game.to_move, game.view(1).stack) == (7, 3, 1, 21)


def test_only_the_player_who_must_answer_has_a_card_to_answer():
    game = after(WAR, "4H")
    assert (game.view(1).led, game.view(2).led) == (None, card("4H"))
    assert game.view(1).table == game.view(2).table == (Pair(card("4H")),)
    assert (game.to_move, game.battles, game.view(2).other_hand) == (2, 1, 4)


@pytest.mark.parametrize(("answer", "taker", "captured"), [("5S", 2, (0, 2)), ("2S", 1, (2, 0))])
def test_the_higher_card_captures_and_its_player_leads(answer, taker, captured):
    game = after(WAR, f"4H {answer}")
    assert (game.last.taker, game.to_move, game.captured) == (taker, taker, captured)
    assert (game.last.answered, game.last.taken) == (card("4H"), read_cards(f"4H {answer}"))
    assert write_cards(game.view(1).hand) == "2H 3H 5H 7H AH"


def test_in_a_war_both_draw_before_they_lay_and_the_same_player_leads():
    game = after(WAR, "7H 7S")
    view = game.view(1)
    assert (game.last.began_war, game.to_move, game.wars, game.battles) == (True, 1, 1, 1)
    assert write_cards(view.hand) == "2H 3H 4H 5H AH"
    assert (view.in_war, view.face_down, view.on_table, view.stack) == (True, 6, 8, 1)
    assert write_cards(view.shown) == "7H 7S"


def test_face_down_cards_are_shown_once_they_are_captured():
    game = after(WAR, "7H 7S AH 2S")
    assert write_cards(game.last.turned_up) == "8H 9H 10H 8S 9S 10S"
    assert game.last.table == (Pair(card("7H"), card("7S"), 3), Pair(card("AH"), card("2S")))
    assert (game.captured, len(game.view(2).shown), game.view(2).table) == ((10, 0), 10, ())


def test_a_war_counts_even_with_no_cards_to_lay():
    game = after(WAR, "7H 7S AH AS")
    assert (game.wars, [pair.face_down for pair in game.last.table]) == (2, [3, 0])


def test_a_tie_of_the_last_cards_is_no_war_and_the_table_goes_to_nobody():
    game = after(["KH 5H 9H", "2S 5S 9S"], "KH 2S 5H 5S 9H 9S")
    assert (game.is_over, game.to_move, game.winner) == (True, None, 1)
    assert (game.captured, game.battles, game.wars, game.last.began_war) == ((2, 0), 2, 1, False)


def test_equal_captures_draw_and_nobody_wins_before_the_end():
    assert after(["KH 2H", "3S 4S"], "KH 3S").winner is None
    game = after(["KH 2H", "3S 4S"], "KH 3S 2H 4S")
    assert (game.is_over, game.winner, game.captured) == (True, None, (2, 2))


@pytest.mark.parametrize("wrong", [card("7S"), card("AH"), card("JOKER"), "7H", None])
def test_a_card_that_is_not_in_the_hand_changes_nothing(wrong):
    game = Tactics(hands=WAR)
    before = game.view(1), game.view(2)
    with pytest.raises(WarError):
        game.play(wrong)
    assert (game.view(1), game.view(2)) == before


def test_no_card_is_played_after_the_end():
    with pytest.raises(WarError, match="over"):
        after(["KH", "2S"], "KH 2S KH")


def test_hands_are_read_as_people_type_them_and_may_repeat_a_card():
    game = Tactics(hands=("ah, ah, th", "2 3 14"))
    assert [[each.value for each in game.view(p).hand] for p in (1, 2)] == [
        [10, 14, 14],
        [2, 3, 14],
    ]
    game.play(card("AH"))
    assert card("AH") in game.view(1).hand


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"hands": ["2 3", "4"]}, "same number of cards, not 2 and 1"),
        ({"hands": ["2", "3", "4"]}, "2 hands"),
        ({"hands": ["2", ""]}, "empty"),
        ({"hands": ["2", "JOKER"]}, "no jokers"),
        ({"hands": "23"}, "two texts"),
        ({"hands": [2, 3]}, "two texts"),
        ({"seed": -1}, "seed"),
        ({"game": 0}, "game number"),
    ],
)
def test_a_deal_that_cannot_be_played_is_refused(wrong, message):
    with pytest.raises(WarError, match=message):
        Tactics(**wrong)


@pytest.mark.parametrize("player", [0, 3, None, "1"])
def test_only_the_two_players_have_a_view(player):
    with pytest.raises(WarError):
        Tactics().view(player)
