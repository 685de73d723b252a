import pytest

from cards.engine import Rules
from cards.engine.notation import write_cards
from cards.engine.reader import read_deal


@pytest.mark.parametrize(("one", "two"), [("Player 1", "Player 2"), ("P0", "P1"), ("One", "Two")])
def test_names_that_give_other_seats_are_noted(one, two):
    assert "seats" in read_deal(f"{two}: 5 9 K\n{one}: 4 8 Q", Rules()).notes.doubts
    assert not read_deal(f"{one}: 5 9 K\n{two}: 4 8 Q", Rules()).warnings


@pytest.mark.parametrize(
    "text",
    ["Ann: 5H 9H\nKH\nBob: 4S 8S\nQS", "Ann: 5H\n9H\nKH\nBob: 4S 8S QS", "Ann: 5H 9H KH\n4S 8S QS"],
)
def test_a_hand_runs_on_under_its_name_if_every_hand_has_one(text):
    assert list(map(write_cards, read_deal(text, Rules()).hands)) == ["5H 9H KH", "4S 8S QS"]
