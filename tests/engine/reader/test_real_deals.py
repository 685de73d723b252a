"""Deals as courses, contests and students' programs write them, for two to four hands."""

import json
from contextlib import suppress
from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.engine import Rules, Setup, WarError
from cards.engine.notation import card_name, rank_name, write_cards
from cards.engine.reader import MAX_DEAL_BYTES, Style, read_deal, read_hands
from tests.strategies import examples

HANDS = ["JC 10S 4H", "AD 8H", "6S QH 10D 3C", "5D KS"]
CARDS = {
    "plain": str,
    "in words": lambda card: card_name(card).title(),
    "a constant": lambda card: card_name(card).upper().replace(" ", "_"),
    "suit first": lambda card: f"{card.suit}{str(card)[:-1]}",
    "suit first, in words": lambda card: f"{card.suit.name}-{rank_name(card)}",
    "a tuple": lambda card: repr((card.suit.value, str(card)[:-1])),
    "a named tuple": lambda card: f"Card(rank='{rank_name(card)}', suit='{card.suit.name}')",
    "an object": lambda card: json.dumps({"suit": card.suit, "value": card.value}),
    "two characters": lambda card: str(card)[-2:],
    "in colour": lambda card: f"\x1b[1;31m{card}\x1b[0m",
}


def lines(hands, form):
    return [form(number, len(hand), hand) for number, hand in enumerate(hands, 1)]


def a_line_each(hands):
    return [", ".join(hand) for hand in hands]


LAYOUTS = {
    "lines": a_line_each,
    "sentences": lambda hands: [f"{', '.join(h[:-1])} and {h[-1]}." for h in hands],
    "columns": lambda hands: ["Our deal", *map("\t".join, columns(hands))],
    "names": lambda hands: lines(hands, lambda n, _, hand: "\n".join([f"Player {n}", *hand])),
    "sizes": lambda hands: lines(hands, lambda _, size, hand: "\n".join([str(size), *hand])),
    "sizes first": lambda hands: [*(str(len(hand)) for hand in hands), *a_line_each(hands)],
    "a total": lambda hands: [total(hands), *a_line_each(hands)],
    "a total and sizes": lambda hands: [
        total(hands),
        *lines(hands, lambda _, size, hand: " ".join([str(size), *hand])),
    ],
    "a log": lambda hands: [
        "seed: 7",
        *lines(hands, lambda n, _, hand: f"deck{n} = [{', '.join(hand)}]"),
        "Player 2 wins",
        "time: 0s",
        "longest so far: 263",
        "# 2 battles, 0 wars",
    ],
}


def total(hands):
    return str(sum(map(len, hands)))


def columns(hands):
    return zip_longest(*hands, fillvalue="")


def read(text, players=2, ranking="ace-high", **style):
    deal = read_deal(text, Rules(players=players, ranking=ranking), Style(**style))
    return " / ".join(" ".join(str(card)[:-1] for card in hand) for hand in deal.hands)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("spelling", CARDS)
def test_every_way_to_write_a_card_is_read_in_every_layout(spelling, layout):
    for players in (2, 3, 4):
        rules = Rules(players=players)
        # As many rows as hands would be a hand a line.
        texts = [f"{HANDS[0]} 2S 9C", *HANDS[1:players]]
        hands = Setup(rules=rules, hands=texts).hands
        text = "\n".join(LAYOUTS[layout]([list(map(CARDS[spelling], hand)) for hand in hands]))
        assert read_deal(text, rules).hands == hands, text


@pytest.mark.parametrize(
    ("text", "options", "ranks"),
    [
        ("Jack, nine, 4\nthree, ACE", {}, "J 9 4 / 3 A"),
        ("Hearts 9 Clubs King\nS 4, D 5", {}, "9 K / 4 5"),
        ("3 2\n8 9 10\n11 12", {}, "8 9 10 / J Q"),
        ("2\n8 9\n11 12", {}, "8 9 / J Q"),
        ("15" + " 7" * 15 + "\n1 9", {}, "7 " * 15 + "/ 9"),
        ("3\n1 2\n2 3 1", {"notation": "1-13"}, "3 / 4 2"),
        ("1 10 13\n9 K ten", {"notation": "1-13"}, "2 J A / 10 K 10"),
        ("0H 12S\n8 9", {"notation": "0-12"}, "2 A / 10 J"),
        ("1 11\n13 2", {"notation": "ace-1"}, "A J / K 2"),
        ("1 H, 4 C\n(1, 'S')", {"ranking": "ace-low"}, "A 4 / A"),
        ("1 10\n9 2", {"ranking": "numbers"}, "A 10 / 9 2"),
        ("1 13\n9 2", {"ranking": "ace-low", "notation": "1-13"}, "2 A / 10 3"),
        ("2 3 4\n5 6", {"top_last": True}, "4 3 2 / 6 5"),
        ("2 3 4 5 6 7", {"split": "alternate"}, "2 4 6 / 3 5 7"),
        ("2 3\n4 5\n6 7", {"split": "halves"}, "2 3 4 / 5 6 7"),
        ("2 3 4 5 6 7", {"split": "halves", "players": 3}, "2 3 / 4 5 / 6 7"),
        ("2 3 4 5", {"split": "alternate", "top_last": True}, "5 3 / 4 2"),
        ("4\n9H\n8H\n7H\n6H", {"split": "halves"}, "9 8 / 7 6"),
        ("3\n9\n8\n7", {"split": "halves"}, "3 9 / 8 7"),
        ("n,card\n1,9H\n2,8H\n3,7H\n4,6H", {"split": "alternate"}, "9 7 / 8 6"),
        ("2,3,4\n5,6,7", {"players": 3}, "2 5 / 3 6 / 4 7"),
    ],
)
def test_ranks(text, options, ranks):
    assert read(text, **options) == ranks


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("0 5\n6 7", {}, "card: say --notation 0-12 if"),
        ("0H 12S\n6C", {}, "--notation 0-12"),
        ("14 5\n6", {"notation": "1-13"}, "--notation 2-14"),
        ("1) 5 6\n2) 7 8", {"notation": "1-13"}, "is not a card"),
        ("9C 8C 7C 6C", {}, "--split"),
        ("9C\n8C\n7C\n6C\n5C\n4C", {}, "--split"),
        ("9C 2C\n8C\n7C\n6C", {}, "--players 4"),
        ("9C 2C\n8C 3C", {"players": 3}, "--players 2"),
        (" ".join(map(str, range(52))), {"split": "halves"}, "only 13 ranks"),
        ("9C JOKER\n8C", {}, "--jokers"),
        ("3\n9C\n8C\n2\n7C\n6C", {}, '"3" is a count'),
        ("2\n2\n3\n2\n5\n6", {}, "counts do not settle"),
        ("9,8,fine\n7,6,fine\n5,4,fine\n3,2,fine", {}, r'"fine" \(line 1\) is no card'),
        ("Qeen, ten\nAce, King", {}, '"Qeen" .* is not a card'),
        ("Ann: 2\nBob: 3\nCy: King", {}, "--players 3"),
        ("Ann: 2 3\nBob: 4 5", {"split": "halves"}, "deck holds a second hand"),
        ("9C 8C", {"split": "halves", "players": 3}, "too few cards for 3 hands"),
        ("9C 8C", {"split": "thirds"}, "split must be alternate or halves"),
    ],
)
def test_a_refusal_names_the_cause_and_the_flag(text, options, message):
    with pytest.raises(WarError, match=message):
        read(text, **options)


@pytest.mark.parametrize(
    ("text", "split", "hands", "warning"),
    [
        ("2C\t4C\n5C\t3C", None, ["2C 4C", "5C 3C"], "could be rows or columns"),
        ("2 9 4\n2 7 3", None, ["2H 9H 4H", "2S 7H 3H"], "could be the hands' sizes"),
        ("2 9C 4C\n2 7C 3C", None, ["9C 4C", "7C 3C"], 'Not played: "2", "2"'),
        ("Ace of Clubs,9C\nBob,3C", None, ["9C", "3C"], 'not as cards: "Ace of Clubs"'),
        ("9C\n7C\nrounds: 12", None, ["9C", "7C"], 'Not played: "rounds: 12"'),
        ("9C 7C 3C", "alternate", ["9C", "7C"], 'Not played: "3C"'),
    ],
)
def test_a_doubt_is_never_silent(text, split, hands, warning):
    deal = read_deal(text, Rules(), Style(split=split))
    assert list(map(write_cards, deal.hands)) == hands
    assert [warning in each for each in deal.notes.sentences] == [True]


@pytest.mark.parametrize(
    ("label", "encoding"),
    [("€", "utf-8"), ("É", "utf-8"), ("É", "cp1252"), ("€", "cp1252"), ("ñ", "utf-16")],
)
def test_the_tiniest_file_is_read_in_its_own_encoding(label, encoding):
    text = f"{label}:A{'S' if encoding == 'cp1252' else '♠'}\nB:3"
    assert read_deal(text.encode(encoding), Rules()).labels == (label, "B")


@pytest.mark.parametrize("piece", ["( ", "[7,", "7 of ", "Ann Lee:\n", "9", "(rank"])
def test_the_largest_file_of_one_piece_is_refused(piece):
    with pytest.raises(WarError):
        read_deal(piece * (MAX_DEAL_BYTES // len(piece)), Rules())


PIECES = ["AS", "0H", "0", "1", "2", "3", "13", "²", "ace", " of ", "clubs", "Ann", "time", "and"]
PIECES += ["\n"] * 4 + [" "] * 4 + [*",\t:.[]()"]
styles = st.builds(
    Style,
    st.sampled_from(["2-14", "1-13", "0-12", "ace-1"]),
    st.booleans(),
    st.sampled_from([None, None, "alternate", "halves"]),
)


@pytest.mark.slow
@examples(400)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), styles, st.integers(2, 4))
def test_any_text_in_any_style_gives_a_playable_deal_or_a_message(text, style, players):
    rules, deals = Rules(players=players), []
    with suppress(WarError):
        deals.append(read_deal(text, rules, style))
    with suppress(WarError):
        deals.append(read_hands(text.split("\n"), rules, style))
    for deal in deals:
        assert Setup(rules=rules, hands=deal.hands).deal() == deal.hands
        assert len(deal.labels) == players
