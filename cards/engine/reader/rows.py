"""Text as rows of cells, with the punctuation of spreadsheets and programs taken off."""

import re
from itertools import pairwise
from typing import NamedTuple

from .grammar import RANK, SUIT, has_suit, is_card, is_plain, split_cards

_WRAPPING = "[](){}\"'`‘’“”„«»"
_UNWRAP = str.maketrans(dict.fromkeys(_WRAPPING, " "))
# Chinese and Japanese keyboards type wide forms of the ASCII letters, digits and marks.
_NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
# Byte-order and direction marks, emoji selectors, DOS's end of file, and a terminal's colours.
INVISIBLE = re.compile(r"[\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\x1a]|\x1b\[[0-9;]*m")
THE_REST = "the rest"  # The one word of a hand that holds all the cards that no other does.
_SAYS_THE_REST = re.compile(r"(the )?rest( of the (deck|cards))?\.?", re.I)
_SEPARATOR = re.compile("[,;\t、]")
_UNDERLINE = re.compile(r"[-=_*#]{3,}")
_LIST = re.compile(r"(?:\b(?:deque|array)\()?([\[({][^\[\](){}]*[\])}])")
_ANOTHER_LIST = re.compile(r"(?![ \"']*[:=]| *\(\d+( cards?)?\))[^\n\[({]*[\[({]")
_EMPTY_LIST = re.compile(r"[\[({]\s*[\])}]")
_LABEL_END = re.compile(r"=|(?<!\d\d):|:(?!\d\d)")  # Not the colon of a time of day.
_CARDS_IN_BRACKETS = re.compile(r"\[\w{1,2}\S?\](?: *\[\w{1,2}\S?\])+")  # [6S][JD] is one hand.
_BRACKETED_NUMBER = re.compile(r"([(\[]\d{1,3}[)\]])")
_NUMBER_AFTER_A_WORD = re.compile(r"(?:(?<=[\w♠-♧❤])|(?<=[\w♠-♧❤] ))[(\[]\d+[)\]]")
_AFTER_A_NAME = re.compile(r"(?<=\S) ?(?:\(\d+(?: cards?)?\)|,? \d+ cards?| has| holds)$", re.I)
# A card as a program prints it: (10, 'H'), ["S", "K"] or Card(rank=7, suit='clubs').
_FIELD = r"""\s*(?:['"]?(?:rank|value|suit)['"]? ?[:=] ?)?['"]?({})['"]?\s*"""
_ENUM = re.compile(r"<\w+\.(\w+): [^<>\n]{1,20}>")  # <Suit.HEARTS: 1> is read by its name.
_RANK, _SUIT = _FIELD.format(RANK), _FIELD.format(SUIT)
_PAIR = re.compile(rf"(?:\bCard)?[\[({{](?:{_RANK},{_SUIT}|{_SUIT},{_RANK})[\])}}]", re.I)


class Word(NamedTuple):
    text: str
    line: int


class TypedHand(NamedTuple):
    label: str
    cards: list[Word]

    @property
    def is_the_rest(self) -> bool:
        return [card.text for card in self.cards] == [THE_REST]


class Cell(NamedTuple):
    column: int
    text: str
    cards: list[Word]  # Or other words. "7 of clubs" is one card.

    @property
    def words(self) -> list[str]:
        return [card.text for card in self.cards]


class Row(NamedTuple):
    """A line, or one of several lists on a line. Empty cells are left out."""

    line: int
    label: str
    cells: list[Cell]
    is_list: bool = False
    text: str = ""

    @property
    def cards(self) -> list[Word]:
        return [word for cell in self.cells for word in cell.cards]


def read_rows(text: str) -> list[Row]:
    text = "\n".join(INVISIBLE.sub("", text).translate(_NARROW).splitlines())
    text = _CARDS_IN_BRACKETS.sub(lambda run: _unwrapped(run[0]), _ENUM.sub(r"\1", text))
    text = _LIST.sub(_list_as_row, _PAIR.sub(_pair_as_card, text))
    rows = [
        _row(number, part)
        for number, line in enumerate(text.split("\n"), 1)
        for part in line.split("\f")
        if not _UNDERLINE.fullmatch(part.strip())
    ]
    return [row for row in rows if row.label or row.cells or row.is_list]


def _pair_as_card(pair: re.Match[str]) -> str:
    rank, suit = pair[1] or pair[4], pair[2] or pair[3]
    card = f"{rank} {suit}" if rank[2:].isalpha() else rank + suit  # "King spades", but "KS".
    return card + "\n" * pair[0].count("\n")


def _list_as_row(found: re.Match[str]) -> str:
    """Give an innermost list one row, ended by a form feed, and keep the later lines' numbers."""
    is_a_value = _NUMBER_AFTER_A_WORD.match(found.string, found.start())  # As in "KS (13)".
    end = "\f" if _ANOTHER_LIST.match(found.string, found.end()) and not is_a_value else ""
    return found[1].replace("\n", " ") + end + "\n" * found[1].count("\n")


def _row(line: int, text: str) -> Row:
    label, rest = _split_label(re.sub(r": ?(\d+ cards?)$", r" \1:", text))
    rest = re.sub(r"^ *1\) ", "1. ", rest)  # Without its bracket, a line's number would be a card.
    cells = [
        Cell(column, cell, [Word(card, line) for card in split_cards(bare)])
        for column, cell in enumerate(_SEPARATOR.split(rest))
        if (bare := _unwrapped(cell))
    ]
    if _SAYS_THE_REST.fullmatch(" ".join(rest.split())):
        cells = [Cell(0, THE_REST, [Word(THE_REST, line)])]
    size = sum(len(cell.cards) for cell in cells)
    opening = "[" if size == 1 else "[({"  # (AS) is one card.
    is_list = any(mark in rest for mark in opening) if size else bool(_EMPTY_LIST.search(rest))
    return Row(line, label, cells, is_list, " ".join(text.split()).strip(" ,;"))


def _split_label(text: str) -> tuple[str, str]:
    before, *after = _LABEL_END.split(text, maxsplit=1)
    if not after:
        before, *after = _split_before_list(text)
    if not (after and trimmed(before)) or after[0].rstrip(_WRAPPING + " ,;\t").endswith(":"):
        return "", text  # "Ann:,Bob:" is the header of two columns.
    # A label may be "A" or "Player 2", but must not swallow the start of a hand.
    words = split_cards(_unwrapped(_SEPARATOR.sub(" ", name_in(trimmed(before)))))
    if any(map(has_suit, words[:1])) or any(all(map(is_plain, two)) for two in pairwise(words)):
        return "", text
    return trimmed(before), after[0]


def _split_before_list(text: str) -> list[str]:
    """The words before a list of cards need no colon, as in "Ann has [6S, JD]"."""
    before, bracket, after = text.partition("[")
    cards = split_cards(_unwrapped(_SEPARATOR.sub(" ", after)))
    has_name = any(map(str.isalpha, before)) and not is_card(trimmed(before))
    is_hand = cards and all(map(is_card, cards)) and not _BRACKETED_NUMBER.match(bracket + after)
    return [before, bracket + after] if has_name and is_hand else [text]


def _unwrapped(text: str) -> str:
    """A number in brackets stays in them beside another word, as in "K (13)": it is no card."""
    pieces = _BRACKETED_NUMBER.split(text)  # Every second piece is such a number.
    step = 2 if any(map(str.isalnum, "".join(pieces[::2]))) else 1
    pieces[::step] = [piece.translate(_UNWRAP) for piece in pieces[::step]]
    return " ".join(" ".join(pieces).split())


def name_in(label: str) -> str:
    """The "Ann" of "Ann (3 cards)" or "Ann has"."""
    return _AFTER_A_NAME.sub("", label)


def trimmed(text: str) -> str:
    return " ".join(text.split()).lstrip(_WRAPPING + " ,;").rstrip("\"'’”»“ ,;:")
