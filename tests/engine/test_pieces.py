"""Cards, the deck and a player, each by itself."""

from dataclasses import fields

import pytest

from cards.engine import Card, Deck, Player, Rules, Suit, WarError
from cards.engine.notation import card_name, read_cards, write_cards


def dealt(deck):
    return [deck.deal() for _ in range(len(deck))]


def test_a_card_is_a_value_and_a_suit():
    assert [field.name for field in fields(Card)] == ["value", "suit"]
    assert Card(14, Suit.SPADES) == Card(14, Suit.SPADES) != Card(14, Suit.HEARTS)


@pytest.mark.parametrize(
    ("value", "suit"), [(1, Suit.CLUBS), (16, None), (15, Suit.CLUBS), (7, None), (7, "X")]
)
def test_a_card_that_no_deck_has_is_refused(value, suit):
    with pytest.raises(WarError):
        Card(value, suit)


def test_cards_are_written_and_spoken():
    cards = (Card(14, Suit.SPADES), Card(10, Suit.HEARTS), Card(15, None))
    assert write_cards(cards) == "AS 10H JOKER"
    assert read_cards("AS 10H JOKER") == cards
    assert [card_name(card) for card in cards] == ["ace of spades", "10 of hearts", "joker"]


def test_a_deck_deals_each_of_52_cards_once():
    deck = Deck(seed=1)
    cards = dealt(deck)
    assert len(cards) == len(set(cards)) == 52
    with pytest.raises(IndexError):
        deck.deal()


@pytest.mark.parametrize(("size", "lowest"), [(52, 2), (36, 6), (32, 7)])
@pytest.mark.parametrize("jokers", [False, True])
def test_a_deck_holds_the_ranks_that_the_rules_ask_for(size, lowest, jokers):
    values = sorted(card.value for card in Deck(Rules(deck=size, jokers=jokers)))
    assert values == sorted([*range(lowest, 15)] * 4) + [15, 15] * jokers


def test_a_seed_and_a_game_number_fix_the_order_of_dealing():
    assert dealt(Deck(seed=1, game=2)) == dealt(Deck(seed=1, game=2)) != dealt(Deck(seed=1))


def test_a_player_flips_from_the_top_and_collects_at_the_bottom():
    player = Player(1, "Ann", read_cards("2C 3C"))
    player.collect(player.flip())
    assert write_cards(player.stack) == "3C 2C"


def test_a_player_with_no_cards_cannot_flip():
    with pytest.raises(IndexError, match="Player 2"):
        Player(2).flip()


def test_a_player_lays_four_cards_for_a_war_or_all_that_are_left():
    player = Player(1, stack=read_cards("2C 3C 4C 5C 6C 7C"))
    assert [write_cards(player.war()) for _ in range(3)] == ["2C 3C 4C 5C", "6C 7C", ""]


def test_a_player_has_won_with_all_the_cards_counting_the_pile():
    player = Player(1, stack=Deck())
    card = player.flip()
    assert not player.has_won()
    player.pile.append(card)
    assert player.has_won()
