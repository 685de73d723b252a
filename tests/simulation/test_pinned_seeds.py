"""What a seed plays can never change: links and saved runs depend on it.

If one of these fails, put the code right. Do not update the numbers.
"""

import pytest

from cards.engine import Rules, Setup, stream
from cards.engine.notation import write_cards
from cards.engine.rules import house_rules
from cards.simulation.execution.chunk import Chunk, play_on_engine
from cards.simulation.kernel.chunks import play_on_kernel

on_both = pytest.mark.parametrize(
    "play", [play_on_engine, pytest.param(play_on_kernel, marks=pytest.mark.slow)]
)

TYPED = Setup(
    seed=7, hands=("AS KS 2C 3C 9D 9H 5S", "AH QH 2D 4D 9C 7H"), shuffle_hands=True, swapped=True
)

# Games 1 to 3 of seed 1. Each is its result code, battles, wars and double wars.
PRESET_GAMES = {
    "classic": [(0, 84, 6, 0), (1, 91, 5, 0), (1, 144, 13, 1)],
    "quick": [(0, 16, 2, 0), (1, 38, 2, 0), (0, 14, 2, 0)],
    "one-down": [(1, 414, 27, 1), (1, 374, 21, 0), (0, 386, 25, 4)],
    "kitchen-table": [(0, 74, 4, 0), (1, 124, 3, 0), (0, 180, 4, 0)],
    "pyanitsa": [(0, 216, 15, 2), (1, 162, 14, 1), (0, 48, 1, 0)],
    "wild": [(1, 83, 6, 0), (0, 744, 38, 1), (0, 169, 8, 0)],
}
PICKUP_GAMES = {
    "winner-first": [(0, 61, 5, 0), (1, 110, 5, 0), (0, 20, 4, 1)],
    "loser-first": [(0, 56, 6, 0), (1, 668, 38, 2), (0, 428, 32, 0)],
    "player1-first": [(1, 908, 16, 0), (1, 104, 7, 0), (0, 100, 6, 0)],
    "latest-first": [(0, 320, 28, 1), (1, 79, 6, 0), (0, 198, 16, 1)],
    "high-first": [(1, 160, 12, 2), (1, 132, 7, 1), (0, 20, 4, 1)],
}
OTHER_GAMES = {
    Rules(players=3): [(5, 87, 8, 0), (0, 594, 26, 1), (0, 314, 15, 1)],
    Rules(players=4): [(5, 82, 6, 0), (0, 53, 8, 0), (6, 491, 26, 1)],
    Rules(players=4, pickup="won-pile"): [(5, 36, 5, 1), (1, 124, 11, 1), (6, 132, 9, 0)],
    Rules(players=3, pickup="latest-first"): [(1, 223, 10, 0), (0, 202, 10, 1), (1, 217, 14, 1)],
    Rules(pickup="low-first"): [(0, 144, 8, 0), (1, 62, 4, 0), (0, 284, 20, 0)],
    Rules(pickup="as-played"): [(0, 299, 7, 0), (1, 696, 15, 0), (0, 35, 5, 0)],
    Rules(pickup="high-first,shuffled"): [(0, 84, 4, 0), (1, 69, 3, 0), (0, 20, 4, 0)],
    Rules(ranking="ace-low"): [(0, 144, 12, 1), (0, 554, 34, 0), (0, 42, 5, 0)],
    Rules.preset("sprint"): [(0, 25, 2, 0), (1, 25, 1, 0), (0, 25, 2, 0)],
    Rules.preset("numbers"): [(1, 25, 1, 0), (0, 25, 2, 0), (0, 25, 0, 0)],
}


def three_games(play, setup, first=1):
    return [row[:4] for row in play(Chunk(setup, first, 3, keep_rows=True)).rows]


def dealt(setup):
    return [write_cards(hand) for hand in setup.deal()]


def test_the_stream_is_splitmix64():
    assert [stream.word(1234567, index) for index in range(5)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ]


def test_the_deal_from_52_cards():
    assert dealt(Setup(seed=1)) == [
        "JC KD 10S QD 9S 8D QH 9H 10C 2H 7C JS 7S AS 8S KH 4S 5S 9C 5C 3S KC 7D 10H 6S KS",
        "8H 6H 2C AC 6C 9D 6D 3D 4C 2D 7H AD JH 3H 3C 4D QC QS 5D 5H 10D AH JD 2S 4H 8C",
    ]


def test_the_deal_from_36_cards():
    assert dealt(Setup(rules=Rules(deck=36), seed=1)) == [
        "QC JS JH KH QS 10S KD 8C AS 6C 8D 6H AD 9D 10H 7C 9S 6D",
        "JC 7H 6S 8H KS AH 9H QH 7S 7D 10C AC QD JD KC 9C 10D 8S",
    ]


def test_the_shuffle_of_typed_hands():
    assert dealt(TYPED) == ["4D 2D AH QH 7H 9C", "AS 5S 3C 9D KS 2C 9H"]


@on_both
@pytest.mark.parametrize("preset", PRESET_GAMES)
def test_the_games_of_each_preset(play, preset):
    assert three_games(play, Setup(rules=Rules.preset(preset), seed=1)) == PRESET_GAMES[preset]


@on_both
@pytest.mark.parametrize("pickup", PICKUP_GAMES)
def test_the_games_of_each_fixed_pickup(play, pickup):
    assert three_games(play, Setup(rules=Rules(pickup=pickup), seed=1)) == PICKUP_GAMES[pickup]


@on_both
@pytest.mark.parametrize("rules", OTHER_GAMES, ids=lambda rules: str(house_rules(rules)))
def test_the_games_of_more_players_and_other_house_rules(play, rules):
    assert three_games(play, Setup(rules=rules, seed=1)) == OTHER_GAMES[rules]


@on_both
def test_the_games_of_typed_hands(play):
    assert three_games(play, TYPED) == [(1, 30, 1, 0), (1, 14, 1, 0), (1, 16, 2, 0)]


@on_both
def test_the_last_games_of_the_last_seed(play):
    games = three_games(play, Setup(seed=2**53 - 1), first=2**53 - 3)
    assert games == [(0, 237, 12, 1), (0, 210, 17, 0), (0, 525, 40, 1)]
