import pytest

from cards.engine import WarError
from cards.engine.rules import new_cards
from cards.inputs.setups import deal_warnings, read_setup


@pytest.mark.parametrize(
    ("given", "hands", "sizes"),
    [
        ({}, ["A A A A", "the rest"], [4, 48]),
        ({}, ["A A", "\ufeffthe rest\u200b"], [2, 50]),
        ({}, [" The  Rest. ", "A A K"], [49, 3]),
        ({"jokers": "on"}, ["JOKER", "rest of the deck"], [1, 53]),
        ({"deck": "32"}, ["7 7", "rest", "A"], [2, 29, 1]),
        ({"ranking": "numbers"}, ["10 10", "the rest"], [2, 38]),
    ],
)
def test_the_rest_completes_the_chosen_deck(given, hands, sizes):
    typed = read_setup(given, hands)
    dealt = [card for hand in typed.setup.hands for card in hand]
    assert [len(hand) for hand in typed.setup.hands] == sizes
    assert sorted(map(str, dealt)) == sorted(map(str, new_cards(typed.setup.rules)))
    assert typed.notes.warnings == deal_warnings(typed.setup) == ()


@pytest.mark.parametrize("file", ["Ann: A A\n\nBob: the rest\n", b"Ann: A A\r\nBob: rest"])
def test_a_line_of_a_file_may_be_the_rest(file):
    typed = read_setup({}, file=file)
    assert (typed.names([]), len(typed.setup.hands[1])) == (["Ann", "Bob"], 50)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_with_the_rest_is_read_in_its_own_encoding(encoding):
    typed = read_setup({}, file="Zoë: A A\r\nBob: the rest\r\n\x1a".encode(encoding))
    assert (typed.names([]), len(typed.setup.hands[1])) == (["Zoë", "Bob"], 50)


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        (["rest", "the rest"], "Only one hand"),
        (["A", "K\nthe rest"], "hand 2, card 2. must be a whole hand"),
        (["the rest", "A ZZ"], "hand 2, card 2"),
        (["2 3 4 5 6 7 8 9 10 J Q K A " * 4, "the rest"], "hold the whole deck"),
    ],
)
def test_a_rest_that_cannot_be_made_says_why(hands, message):
    with pytest.raises(WarError, match=message):
        read_setup({}, hands)


def test_a_hand_too_many_is_quoted_as_the_rest():
    with pytest.raises(WarError, match=r'"the rest" \(line 3\) is a third'):
        read_setup({}, file="A K\nQ J\nthe rest")


def test_the_rest_leaves_the_first_suit_to_a_card_typed_without_one():
    assert str(read_setup({}, ["A", "the rest"]).setup.hands[0][0]) == "AH"
