"""Seeded tests of the random stream: each gives the same verdict on every run."""

from collections import Counter

import pytest
from scipy.stats import chisquare

from cards.engine import Deck, Game, Rules, Setup, stream
from cards.engine.notation import write_cards


def assert_even(seen, kinds):
    counts = Counter(seen)
    assert len(counts) == kinds
    assert chisquare(list(counts.values())).pvalue > 0.001


def order(seed, game):
    deck = Deck(seed=seed, game=game)
    return tuple(deck.deal() for _ in range(52))


def test_the_generator_is_splitmix64():
    words = [stream.word(0, index) for index in range(3)]
    assert words == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


def test_every_card_is_as_likely_in_every_place():
    assert_even((pair for game in range(1, 1501) for pair in enumerate(order(1, game))), 52 * 52)


def test_every_order_of_a_typed_hand_is_as_likely():
    hands = ("2C 3C 4C", "2D 3D 4D")
    setups = (Setup(hands=hands, shuffle_hands=True, seed=1, game=n) for n in range(1, 1001))
    assert_even((setup.deal() for setup in setups), 6 * 6)


def test_every_order_is_as_likely_when_a_shuffle_needs_a_second_word():
    key = stream.key_for(1, 1, stream.Purpose.PICKUP)
    tails = (tuple(stream.shuffled(range(8), key, slot)[4:7]) for slot in range(8000))
    assert_even(tails, 8 * 7 * 6)


@pytest.mark.slow
@pytest.mark.parametrize(("hands", "orders"), [(("AS", "2C"), 2), (("7H AS", "7S 2C"), 24)])
def test_every_order_of_a_pickup_is_as_likely(hands, orders):
    games = (Game(Setup(hands=hands, seed=1, game=n)).play() for n in range(1, 1001))
    assert_even((write_cards(game.winner.stack) for game in games), orders)


def test_either_card_of_a_won_pile_is_as_likely_to_come_first():
    rules, hands = Rules(pickup="won-pile"), ("AS", "2C 3C")
    games = (Game(Setup(rules=rules, hands=hands, seed=1, game=n)) for n in range(1, 501))
    assert_even(((game.flip().cards, game.flip().cards) for game in games), 2)


@pytest.mark.parametrize("gap", [1, 64])
def test_one_pickup_says_nothing_of_a_later_one(gap):
    key = stream.key_for(1, 1, stream.Purpose.COIN)
    battles = [battle for battle in range(12_800) if battle // gap % 2 == 0]
    assert_even(((stream.coin(key, n), stream.coin(key, n + gap)) for n in battles), 4)


def test_neighbouring_seeds_share_no_games():
    assert len({order(seed, game) for seed in range(15) for game in range(1, 16)}) == 15 * 15


def test_a_deal_says_nothing_of_the_next_seeds():
    suits = [Deck(seed=seed).deal().suit for seed in range(3000)]
    assert_even(zip(suits[::2], suits[1::2], strict=True), 16)
