"""Each word of a deal is played, or shown as not played, or refused by name."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.engine import Rules, Setup, WarError
from cards.engine.notation import write_cards
from cards.engine.reader import read_deal, read_hands
from cards.engine.reader.notes import MOST_CHARACTERS, MOST_PIECES, Notes
from tests.strategies import examples

NAMES = ("Alice", "Joe")
NO_NAMES = ("", "")


def read(typed):
    """A list is a text for each hand."""
    return (read_deal if isinstance(typed, str) else read_hands)(typed, Rules())


@pytest.mark.parametrize(
    ("typed", "labels", "unplayed"),
    [
        ("Alice: 2\nQD 7C\nJoe: 2\nJS 6H", NAMES, ("2", "2")),
        ("Alice: 2\nJoe: 2\nQD 7C\nJS 6H", NAMES, ("2", "2")),
        ("Alice\n2\nQD 7C\nJoe\n2\nJS 6H", NAMES, ("2", "2")),
        ("Alice: 2\nQD 7C\nJoe (2 cards): JS 6H", NAMES, ("(2 cards)", "2")),
        ("Alice: 2 cards\nQD 7C\nJoe:\nJS 6H", NAMES, ("2 cards",)),
        ("P 2 (2 cards): QD 7C\nP 3 (2): JS 6H", ("P 2", "P 3"), ("(2 cards)", "(2)")),
        ("Alice holds [QD, 7C]\nJoe has [JS, 6H]", NAMES, ("holds", "has")),
        ("Alice,Joe\n2,2\nQD,JS\n7C,6H", NAMES, ("2,2",)),
        ("Alice;Joe\nQueen of diamonds;JS\n7C;6H", NAMES, ()),
        ("Alice  Joe\nQD     JS\n7C     6H", NAMES, ()),
        (
            "Card 1, Card 2\n[QD] [7C]\n[JS] [6H]\nJoe won",
            NO_NAMES,
            ("Card 1, Card 2", "Joe won"),
        ),
        ("QD\n7C\n\nJS\n6H", NO_NAMES, ()),
        ("4\n2 QD 7C\n2 JS 6H", NO_NAMES, ("4", "2", "2")),
        (["2\nQD 7C", "Joe: 2\nJS\n6H"], ("", "Joe"), ("2", "2")),
    ],
)
def test_what_stands_around_the_cards_is_shown(typed, labels, unplayed):
    deal = read(typed)
    assert list(map(write_cards, deal.hands)) == ["QD 7C", "JS 6H"]
    assert (deal.labels, deal.notes.unplayed) == (labels, unplayed)
    assert all(piece in deal.warnings[0] for piece in unplayed)


@pytest.mark.parametrize(
    "typed",
    [
        "2\nQD 7C",
        "2 2\nQD 7C JS 6H",
        "Alice,2,Q,7\nJoe,2,J,6",
        "9 7 2\n8 6 2",
        "3,3\n9,8\n7,6\n5,4",
        ["2 9 7", "2 8 6"],
    ],
)
def test_a_number_that_may_be_a_count_is_not_played_in_silence(typed):
    assert "counts" in read(typed).notes.doubts


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Ten of dimonds,Six of clubs\nQD,JS\n7C,6H\nTwo,Ace", '"Ten of dimonds"'),
        ("Kign,Six\nTen,Two\nAce,Four\nNine,Jack", '"Kign"'),
        ("Ten,Two\nAce,Four\nNine,Jack\nwhat,Six", '"what"'),
        ("Kng,7,4\nQuen,6,3", '"Kng"'),
        (["Sevn\n9\n4", "King\n6\n3"], '"Sevn"'),
        ("Alice:\nwhat\nQD\nJoe:\nJS", '"what"'),
        ("1OH\nQD\n\nJS\n6H", '"1OH"'),
        ("Game 1:\nQD 7C\nJS 6H\nGame 2:\n2C 3C\n4C 5C", "several deals"),
        ("a: QD\nb: JS\na: 7C\nb: 6H", "several deals"),
        (("2 " * 26 + "\n") * 4, "several deals"),
        ("QD 7C\nJS 6H\n\n2C 3C\n4C 5C", "blank line above line 4"),
        ("Alice: 0\nJoe: 2\nJS 6H", "Hand 1 is empty"),
        (["2\nQD 7C", "0"], "Hand 2 is empty"),
        ("9E+00,4\n3E+00,5", '"9E.00"'),
        (["5\n9 7", "8 6"], '"5" .* alone above 2 cards'),
        ("Alice: 5\nQD 7C\nJoe: 2\nJS 6H", '"5" .* alone above 2 cards'),
        ("9\n" * 56, "at most 54 cards, and this one has 56"),
        ("9 " * 56, "at most 54 cards, and this one has 56"),
        ("1 2 3 4 5 6 7\n8 9 10 11 12 13 14", "only 13 ranks"),
        ("7 40\n9 3", '"40".*only 13 ranks'),
        ("Alice  Joe\nQD     JS\n7C", "Line 3 does not have a card for each name"),
        ("Alice:\nQD\nJoe:\nJS\nthe rest", "must be a whole hand"),
    ],
)
def test_a_refusal_names_the_true_cause(typed, cause):
    with pytest.raises(WarError, match=cause):
        read(typed)


PIECES = ["QD", "7C", "JS", "2", "3", "Alice", "Joe", "Alice:", "Joe:", "time:", "(2)", ",", "\t"]


@pytest.mark.slow
@examples(600)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=3).map(" ".join), max_size=6))
def test_no_word_is_lost(lines):
    for typed in ("\n".join(lines), ["\n".join(lines[:3]), "\n".join(lines[3:])]):
        with suppress(WarError):
            deal = read(typed)
            shown = re.findall(r"\w+", " ".join([*deal.notes.unplayed, *deal.labels]))
            played = sum(map(len, deal.hands))
            assert len(shown) + played == len(re.findall(r"\w+", " ".join(lines)))


@pytest.mark.parametrize("title", ["Hello\n", "Hello \x07 " * 50 + "\n"])
def test_notes_are_small_and_say_when_they_are_cut(title):
    notes = read(title * 100 + "QD\nJS").notes
    shown = "".join(notes.unplayed)
    assert len(notes.unplayed) <= MOST_PIECES and len(shown) <= MOST_CHARACTERS
    assert shown.isprintable() and notes.doubts == ("more",)
    assert Notes.restore(notes.save()) == notes


def test_a_setup_from_text_warns_of_what_it_leaves_out():
    with pytest.warns(UserWarning, match='Not played: "2"') as caught:
        Setup(hands=["2\nQD 7C", "JS"])
    assert caught[0].filename == __file__


@pytest.mark.parametrize("between", ",;\t")
@pytest.mark.parametrize(("header", "doubts"), [("", ("columns",)), ("Ann,Bob\n", ())])
def test_columns_go_on_below_a_blank_line(between, header, doubts):
    deal = read_deal(f"{header}AS,KH\n10H,3D\n\n2C,4C\n5C,6C".replace(",", between), Rules())
    assert list(map(write_cards, deal.hands)) == ["AS 10H 2C 5C", "KH 3D 4C 6C"]
    assert deal.notes.doubts == doubts
