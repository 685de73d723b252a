"""Three and four players, each rule on the smallest deal that needs it."""

import pytest

from cards.engine import Ending, Game
from cards.engine.notation import write_cards
from cards.inputs.setups import read_setup


def game_of(hands, rules=""):
    given = {"pickup": "winner-first", "seed": "1"} | dict(r.split("=") for r in rules.split())
    return Game(read_setup(given, hands.split("/")).setup)


def first_battle(game):
    return next(flip for flip in game if not flip.next_war)


@pytest.mark.parametrize(
    ("hands", "rules", "expected"),
    [
        ("9 2 / 9 3 / K 4", "", (3, 2, 0)),
        ("9 2 / 9 3 / 4 A", "face-down=0", (3, 7, 2)),
        ("9 / 9 / 4 2", "", (3, 1, 0)),
        ("9 / 9 / 4", "", ("draw", 1, 0)),
        ("9 5 / 9 5 / 9 2 3", "face-down=0", (3, 1, 1)),
        ("9 / 9 / 4 2 / 3 5", "face-down=0", (4, 1, 1)),
        ("2 / K / A", "giant-killer=on", (1, 1, 0)),
        ("9 A / 9 2 3 4 5 / 6 7", "short=lose", (2, 8, 0)),
    ],
)
def test_worked_examples_give_their_result_and_counts(hands, rules, expected):
    game = game_of(hands, rules).play()
    result = game.winner.number if game.winner else game.outcome
    assert (result, game.battles, game.wars) == expected


def test_only_those_who_tie_for_the_best_card_fight():
    game = game_of("9 2 3 / 4 A A / 9 5 6 / 4 K K", "face-down=0")
    tie, war = game.flip(), game.flip()
    assert (tie.fighters, tie.next_war, tie.stake) == ((1, 3), (1, 0, 1, 0), 6)
    assert ([card and card.value for card in war.cards], war.taker) == ([2, None, 5, None], 3)


@pytest.mark.parametrize(
    ("short", "fighters", "next_war", "given_up"),
    [
        ("last-card", (2, 3, 4), (0, 1, 2, 2), ""),
        ("both-shorten", (2, 3, 4), (0, 1, 1, 1), ""),
        ("last-card-stays", (1, 2, 3, 4), (0, 1, 2, 2), ""),
        ("lose", (3, 4), (0, 0, 2, 2), "2H"),
        ("draw", (), None, ""),
    ],
)
def test_the_short_rule_says_who_fights(short, fighters, next_war, given_up):
    flip = game_of("9 / 9 2 / 9 3 4 / 9 5 6", f"face-down=1 short={short}").flip()
    assert (flip.fighters, flip.next_war) == (fighters, next_war)
    assert "".join(map(write_cards, flip.given_up)) == given_up
    assert flip.ending == (Ending.RAN_SHORT if short == "draw" else None)


def test_when_the_tied_are_equally_short_they_give_up_and_the_others_fight():
    game = game_of("9H 2H / 9S 3H / 4H 5H KH / 4S 6H QH 7H", "face-down=1 short=lose")
    flip = first_battle(game)
    assert (flip.taker, flip.held, flip.ending) == (3, (0, 0, 10, 1), None)
    assert write_cards(game.players[2].stack) == "4H 5H KH 9H 9S 4S 6H QH 2H 3H"


@pytest.mark.parametrize(
    ("pickup", "order"),
    [
        ("winner-first", "9S 3S KS 9H AH 4H 5C"),
        ("loser-first", "9H AH 4H 5C 9S 3S KS"),
        ("player1-first", "9H AH 4H 9S 3S KS 5C"),
        ("latest-first", "KS 3S 4H AH 9S 9H 5C"),
        ("as-played", "9H 9S 5C AH 3S 4H KS"),
        ("shuffled,low-first,shuffled", "3S 4H 5C 9H 9S KS AH"),
    ],
)
def test_a_table_of_three_is_picked_up_in_the_takers_order(pickup, order):
    game = game_of("9H AH 4H / 9S 3S KS / 5C 2C", f"face-down=1 pickup={pickup}")
    first_battle(game)
    assert write_cards(game.players[1].stack) == order


@pytest.mark.parametrize(("hands", "taker"), [("2 / A / A", 1), ("2 / K / 3", 2), ("2/A/JOKER", 3)])
def test_a_giant_killer_wins_only_when_the_giant_is_the_best_card(hands, taker):
    assert game_of(hands, "giant-killer=on jokers=on").flip().taker == taker


def test_swapped_hands_each_pass_to_the_next_player():
    deal = game_of("2H / 3H / 4H", "swapped=on").deal
    assert list(map(write_cards, deal)) == ["4H", "2H", "3H"]
