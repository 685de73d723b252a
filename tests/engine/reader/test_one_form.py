"""A word whose form differs from its hand's is refused by name."""

import random
import re

import pytest

from cards.engine import Rules, WarError
from cards.engine.notation import write_cards
from cards.engine.reader import read_deal, read_hands
from cards.engine.reader.notes import Notes

RULES = Rules(jokers=True)
RANKS = [*map(str, range(2, 11)), *"JQKA"]


def short_deals(count):
    chance = random.Random(1)
    for _ in range(count):
        size = chance.randint(1, 8)
        cards = chance.sample(RANKS * 4, 2 * size)
        yield cards[:size], cards[size:]


@pytest.mark.parametrize(
    ("hands", "word", "advice"),
    [
        (["4 D 9 A", "J 7"], "4 D", "J, Q, K and A"),
        (["4 D", "J 7"], "4 D", "J, Q, K and A"),
        (["H 4 9 H", "7C 2C"], "H 4", "J, Q, K and A"),
        (["4, D, 9", "J, 7"], "D", "J, Q, K and A"),
        (["4C DK 9S", "2C"], "DK", "one form"),
        (["QC 12, 7S 7", "2C 2"], "12", "one form"),
        (["6 7 8S 9", "2 3"], "8S", "one form"),
        (["Jack 2C 5C", "3D"], "Jack", "colon"),
        (["QC 7S 2", "3D 4D 2"], "2", "one form"),
        (["Q 12 7 7", "2 2"], "12", "each card once"),
        (["Q Queen", "2 Two"], "Queen", "each card once"),
        (["QC (12), 7S (7)", "2C (2)"], "(12)", "write cards like"),
        (["[QC, 7S] (2)", "2C"], "(2)", "write cards like"),
        (["7 7, 5 5", "2 2, 3 3"], "7 7", "one word"),
        (["(8, 2)", "(6, 3)"], "(8, 2)", "one word"),
        (["[('K', 2), ('Q', 3)]", "5"], "('K', 2)", "one word"),
        (["[8, 2], [6, 3]", "[7, 2], [5, 4]"], "[8, 2]", "one word"),
    ],
)
def test_a_word_of_another_form_is_refused_with_advice(hands, word, advice):
    message = f'^"{re.escape(word)}" .*{advice}'
    with pytest.raises(WarError, match=message):
        read_hands(hands, RULES)
    with pytest.raises(WarError, match=message):
        read_deal("\n".join(hands), RULES)


@pytest.mark.parametrize(
    ("hands", "cards"),
    [
        (["AS JOKER 10H", "JOKER"], ["AS JOKER 10H", "JOKER"]),
        (["8 D 10 H", "9 C JOKER"], ["8D 10H", "9C JOKER"]),
        (["King 5 5", "KH"], ["KS 5H 5S", "KH"]),
        (["(9, 8)", "[9, 3]"], ["9H 8H", "9S 3H"]),
    ],
)
def test_hands_in_one_form_each_are_played_without_a_warning(hands, cards):
    deal = read_hands(hands, RULES)
    assert (list(map(write_cards, deal.hands)), deal.warnings) == (cards, ())


@pytest.mark.parametrize("courts", ["JDKA", "BDKA", "VDRA", "BVHA", "SCRA"])
def test_court_cards_of_other_languages_are_never_taken_for_suits(courts):
    letters = str.maketrans("JQKA", courts)
    for hands in short_deals(200):
        english = [" ".join(hand) for hand in hands]
        typed = [text.translate(letters) for text in english]
        # A deal such as "8 D" against "9 D" is in one form, whichever was meant.
        if typed != english and len(hands[0]) > 2:
            with pytest.raises(WarError):
                read_hands(typed, RULES)


def test_a_plain_deal_typed_a_card_a_line_gets_no_warning():
    for hands in [*short_deals(200), (["2", "9", "7"], ["2", "8", "6"])]:
        texts = ["\n".join(hand) for hand in hands]
        expected = read_hands([" ".join(hand) for hand in hands], RULES).hands
        for deal in (read_hands(texts, RULES), read_deal("\n\n".join(texts), RULES)):
            assert (deal.hands, deal.warnings) == (expected, ())


@pytest.mark.parametrize("between", [" ", ","])
def test_a_column_of_values_is_not_a_second_hand(between):
    with pytest.raises(WarError, match=f'"QC{between}12" could be one card or two'):
        read_deal("QC 12\n7S 7\n3D 3\n9H 9".replace(" ", between), RULES)


def test_a_hand_runs_on_below_a_label_with_one_card():
    deal = read_deal("Ann: 9\nK\n4\nBob: 7\n3", RULES)
    assert (list(map(len, deal.hands)), deal.warnings) == ([3, 2], ())


def test_every_doubt_that_a_release_has_stored_is_still_shown():
    stored = {"doubt": ["more", "counts", "rows", "columns", "name", "seats"]}
    notes = Notes.restore(stored)
    assert (notes.save(), len(notes.warnings)) == (stored, 6)
