import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.engine import Deck, Rules, Setup, WarError
from cards.engine.notation import write_cards
from cards.engine.reader import MAX_DEAL_BYTES, read_deal, read_hands
from tests.strategies import examples, rule_sets, typed_hands

CLASSIC = Rules()
JOKERS = Rules(jokers=True)
HANDS = ["AS 10H 2C", "KH 3D 9C JS"]
COLUMNS = "AS,KH\n10H,3D\n2C,9C\n,JS\n"


def written(deal):
    return [write_cards(hand) for hand in deal.hands]


@pytest.mark.parametrize(
    "text",
    [
        "AS 10H 2C\nKH 3D 9C JS",
        "as th 2c\nkH 3d 9c js\n",
        "A♠ 10♥ 2♣\nK♡ 3♢ 9♧ J♤",
        "A♠\ufe0f 10❤\ufe0f 2♣\ufe0f\nK♥ 3♦ 9♣ J♠",
        "A ♠ 10 H 2 c\nK ♥, 3 D, 9 ♣, J S",
        "ＡＳ，１０Ｈ，２Ｃ\nKH\u00a03D 9C JS",
        "14S 10H 2C\n13H 3D 9C 11S",
        "AS;10H;2C;\r\n;;;\r\nKH\t3D\t9C\tJS\r\n",
        "\n\nAS 10H 2C\r\rKH 3D 9C JS\r",
        "['AS', '10H', '2C']\n('KH', '3D', '9C', 'JS')",
        "deque(['AS', '10H', '2C']) deque(['KH', '3D', '9C', 'JS'])",
        '[["AS","10H","2C"],["KH","3D","9C","JS"]]',
        json.dumps([hand.split() for hand in HANDS], indent=2),
        "A deal for Monday\n=======\nSaved 2024-03-05 10:30\n\nAS 10H 2C\nKH 3D 9C JS",
        "[(14, 'S'), (10, 'H'), (2, 'C')]\n[('K','H'), ('3','D'), ('9','C'), ('J','♠')]",
        COLUMNS,
        COLUMNS.replace(",", "\t"),
        "sep=;\nOur deal;;\n;;\n;AS;KH\n;10H;3D\n;;\n;2C;9C\n;;JS",
        "1,AS,KH\n2,10H,3D\n3,2C,9C\n4,,JS",
    ],
)
def test_a_deal_is_read_however_it_is_written(text):
    deal = read_deal(text, CLASSIC)
    assert (written(deal), deal.labels, deal.notes.doubts) == (HANDS, ("", ""), ())


@pytest.mark.parametrize(
    "labels", [("Ann", "Bob"), ("Player 1", "Player 2"), ("P1", "P2"), ("Jack", "小明")]
)
@pytest.mark.parametrize(
    "form",
    [
        "{}: AS 10H 2C\n{}: KH 3D 9C JS",
        "Our deal:\n{}:\nAS 10H\n2C\n\n{}:\nKH 3D 9C JS",
        "{} = [AS, 10H, 2C]\n{} = [KH, 3D, 9C, JS]",
        '{{"{}": ["AS", "10H", "2C"], "{}": ["KH", "3D", "9C", "JS"]}}',
        "{},AS,10H,2C,\n{},KH,3D,9C,JS",
        'Name,Cards\n{},"AS, 10H, 2C"\n{},"KH, 3D, 9C, JS"',
        "{},{}\n" + COLUMNS,
        "{}:,{}:\n" + COLUMNS,
        'Our deal\n,"{}","{}"\n0,AS,KH\n1,10H,3D\n2,2C,9C\n3,,JS',
    ],
)
def test_names_are_kept_and_never_played(form, labels):
    deal = read_deal(form.format(*labels), CLASSIC)
    assert (written(deal), deal.labels, deal.notes.doubts) == (HANDS, labels, ())


@pytest.mark.parametrize("labels", [("1", "2"), ("A", "B")])
def test_a_label_may_look_like_a_card(labels):
    deal = read_deal("{}:10H\n{}:2C".format(*labels), CLASSIC)
    assert (written(deal), deal.labels) == (["10H", "2C"], labels)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_are_read_in_the_usual_encodings(encoding):
    deal = read_deal(f"Zoë,José\n{COLUMNS}".encode(encoding), CLASSIC)
    assert (written(deal), deal.labels) == (HANDS, ("Zoë", "José"))


def test_two_rows_of_two_are_two_hands():
    assert written(read_deal("2C,4C\n5C,3C", CLASSIC)) == ["2C 4C", "5C 3C"]


def test_four_lines_of_two_are_columns_even_when_parted_by_spaces():
    deal = read_deal("2C 3C\n4C 5C\n6C 7C\n8C 9C", CLASSIC)
    assert written(deal) == ["2C 4C 6C 8C", "3C 5C 7C 9C"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AS\n\nKH ZZ", r'"ZZ" \(line 3, hand 2, card 2\) is not a card'),
        ("AS,KH\n2C,no idea\n3C,4C", r'"no idea" \(line 2, hand 2, card 2\) is not a card'),
        ("1,2,3\n2,5,6", r'"1" \(line 1, hand 1, card 1\).*--notation ace-1.*--notation 1-13'),
        ("1,AS\n2,KH\n3,QH", '"1,AS" could be one card or two'),
        ("AS JOKER\nKH", r'"JOKER" \(line 1, hand 1, card 2\).*no jokers'),
        ("AS\nKH\nQD", r'"QD" \(line 3\) is a third'),
        ("[[2, 3], [4, 5], [6, 7]]", "is a third"),
        ("2 3\n4 5\n6 7", "is a third"),
        ("2,3\n4,5,Q\n6,7\n8,9", r'column of "Q" \(line 2\) is a third.*--players 3'),
        ("Ann:\nBob: KH", "Hand 1 is empty"),
        ("[[2], []]", "Hand 2 is empty"),
        ("Ann,Bob\n2,\n3,\n4,", "Hand 2 is empty"),
        ("AS KH", "only one hand, on line 1"),
        ("\n", "no cards"),
        ("2 " * 54 + "\n3", "at most 54 cards, and this one has 55"),
        (b"PK\x03\x04\x00\x00", "not plain text"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, message):
    with pytest.raises(WarError, match=message):
        read_deal(text, CLASSIC)


@pytest.mark.parametrize(
    "first",
    ["AX,KX", "1,1", "SX,H15", "♠X,♥Z", "aces,kings", "Jokr,15", "Ann,7", "AKQJ", "ZZ", "AS:KH",
     "ace of spade s", "AS oops", "AS-KX", "2/3/4"],
)  # fmt: skip
@pytest.mark.parametrize("rest", ["2C 3C 4C\n5C 6C", COLUMNS])
def test_a_mistyped_first_line_is_never_taken_for_a_title(first, rest):
    with pytest.raises(WarError):
        read_deal(f"{first}\n{rest}", CLASSIC)


@pytest.mark.parametrize("text", ["Ann 7,8\nBob 5,6", "oops,8\n5,6", "AS KH Ann: 2\nBob: 3"])
def test_a_name_never_swallows_a_card(text):
    with pytest.raises(WarError, match="is not a card"):
        read_deal(text, CLASSIC)


@pytest.mark.parametrize("title", ["Try with QH", "Cy: no idea", "7 8 oops oops"])
def test_a_title_that_might_be_a_hand_gets_a_warning(title):
    (warning,) = read_deal(f"{title}\nAS\nKH", CLASSIC).warnings
    assert title in warning


def test_a_card_below_the_deck_is_refused():
    with pytest.raises(WarError, match=r'"5" \(hand 2, card 2\) is not in the 36-card deck'):
        read_hands(["6", "7 5"], Rules(deck=36))


def test_a_card_without_a_suit_gets_one_that_the_deal_does_not_use():
    deal = read_hands(["7 7 10.0", "7H 7C"], CLASSIC)
    assert (written(deal), deal.warnings) == (["7S 7D 10H", "7H 7C"], ())


def test_a_whole_deck_without_suits_is_a_whole_deck():
    ranks = " ".join(map(str, range(2, 15)))
    one, two = read_hands([f"{ranks} {ranks}"] * 2, CLASSIC).hands
    assert {*one, *two} == set(Deck())


def test_a_card_that_stands_twice_is_played_with_a_warning():
    deal = read_hands(["2C AS", "as"], CLASSIC)
    assert written(deal) == ["2C AS", "AS"]
    (warning,) = deal.warnings
    assert "AS stands twice in the deal (hand 1, card 2; hand 2, card 1)" in warning


def test_only_a_third_joker_gets_a_warning():
    assert not read_hands(["joker", "🃏"], JOKERS).warnings
    assert "JOKER stands 3 times" in read_hands(["joker joker", "Joker"], JOKERS).warnings[0]


@pytest.mark.parametrize(
    ("texts", "labels"),
    [
        (["AS 10H\n2C", "KH\r\n3D\r\n9C\r\nJS\r\n"], ("", "")),
        (["Ann: AS 10H 2C", "[KH,\n 3D, 9C, JS]"], ("Ann", "")),
        (["Ann\nAS\n10H\n2C", "Bob\nKH\n3D\n9C\nJS"], ("Ann", "Bob")),
    ],
)
def test_a_hand_in_its_own_box_may_run_over_lines(texts, labels):
    deal = read_hands(texts, CLASSIC)
    assert (written(deal), deal.labels) == (HANDS, labels)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["AS", " "], "Hand 2 is empty"),
        (["AS", "KH", "QD"], "needs 2 hands, not 3"),
        (["Ann: AS\nBob: KH", "2C"], "Hand 1 holds a second hand"),
        (["2C", "[[AS], [KH]]"], "Hand 2 holds a second hand"),
        (["oops\nAS", "KH\nQD"], r'"oops" \(hand 1, card 1\)'),
    ],
)
def test_a_mistake_in_a_box_names_the_hand(texts, message):
    with pytest.raises(WarError, match=message):
        read_hands(texts, CLASSIC)


def test_the_size_limit_is_exact_and_counts_bytes():
    full = "AS\nKH".ljust(MAX_DEAL_BYTES)
    assert written(read_deal(full, CLASSIC)) == ["AS", "KH"]
    for data in (full.encode() + b" ", full.replace("S", "♠")):
        with pytest.raises(WarError, match="64 KB"):
            read_deal(data, CLASSIC)
    with pytest.raises(WarError, match="64 KB"):
        read_hands([full, "2C"], CLASSIC)


@pytest.mark.slow
@examples(80)
@given(st.data(), rule_sets(), st.sampled_from([" ", ",", "; ", "\t"]))
def test_any_deal_is_read_back(data, rules, separator):
    hands = data.draw(typed_hands(rules, max_cards=27))
    lines = [separator.join(map(str, hand)) for hand in hands]
    assert read_deal("\n".join(lines), rules).hands == hands
    assert read_hands(lines, rules).hands == hands


PIECES = ["AS", "10", "7", "1", "♠", "H", "Ann", "joker", "\n", *"\n ,\t:=[]()\"'"]
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@pytest.mark.slow
@examples(400)
@given(texts | st.binary(), texts)
def test_any_input_gives_a_playable_deal_or_a_message(data, other):
    deals = []
    with suppress(WarError):
        deals.append(read_deal(data, JOKERS))
    with suppress(WarError):
        deals.append(read_hands([other, other], JOKERS))
    for deal in deals:
        Setup(rules=JOKERS, hands=deal.hands)


@pytest.mark.parametrize("text", ["“AS” “2C”\r\n“KH” “3D”\r\n", "Ñ: 2\nÉ: 3", "Zoë: AS\nRenée: KH"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_a_deal_that_looks_nothing_like_prose_is_still_text(text, encoding):
    assert read_deal(text.encode(encoding), Rules()) == read_deal(text, Rules())


def test_suits_between_no_break_spaces_are_not_taken_for_another_encoding():
    text = "5♠\xa0J♦\xa04♣\xa0Q♦\xa0J♠\n7♥\xa0K♥\xa02♣\xa03♦"
    assert read_deal(text.encode(), Rules()) == read_deal(text, Rules())
