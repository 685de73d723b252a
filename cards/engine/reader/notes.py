"""What a result must say about the text that its deal was read from.

Each word is played, or shown as not played, or refused by name. What is not played is found by
taking the played cards away from the text, so no layout can skip a word in silence.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from cards.engine.errors import printable, quoted
from cards.engine.options import MOST_PLAYERS

from .layout import has_a_doubtful_gap
from .rows import Row, TypedHand, Word, name_in, trimmed
from .sizes import number_in

# Notes travel in links, so they must stay small.
MOST_PIECES = 20
MOST_CHARACTERS = 400
LONGEST_PIECE = 120
LONGEST_LABEL = 40

_SEAT_IN_NAME = re.compile(r"(?<!\d)[0-4](?!\d)|\b(?:one|two|three|four)\b|(?<= )[a-d]$")
_SEAT_WORDS = dict(zip(["one", "two", "three", "four", *"abcd"], "12341234", strict=True))

# Links and runs keep these keys, so none may change or go.
_DOUBTS = {
    "more": "More of the text is not played, but it is too long to show.",
    "counts": "Numbers that could be the hands' sizes are played as cards. "
    "If they are sizes, remove them.",
    "rows": "The hands could be rows or columns, and each row is played as a hand. "
    "To be sure, write each hand on one line, after a name and a colon.",
    "columns": "The hands could be rows or columns, and each column is played as a hand. "
    "To be sure, write each hand on one line, after a name and a colon.",
    "name": "A hand's first word is played as a card. If it is a name, put a colon after it.",
    "seats": "The hands are played in the order written, whatever their names say: "
    "the first is player 1's.",
}
NOTE_KEYS = ("unplayed", "label", "doubt")


@dataclass(frozen=True)
class Notes:
    unplayed: tuple[str, ...] = ()  # Pieces of the text that are neither cards nor names.
    labels: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()

    @classmethod
    def of(cls, unplayed: Iterable[str], labels: Iterable[str], doubts: Iterable[str]) -> Self:
        """Cut to size and made printable, whether they come from a text, a link or a run."""
        pieces: list[str] = []
        doubted = set(doubts)
        for piece in filter(None, unplayed):
            pieces.append(_shortened(piece, LONGEST_PIECE))
            if len(pieces) > MOST_PIECES or sum(map(len, pieces)) > MOST_CHARACTERS:
                pieces.pop()
                doubted.add("more")
                break
        names = [_shortened(label, LONGEST_LABEL) for label in labels if label][:MOST_PLAYERS]
        return cls(tuple(pieces), tuple(names), tuple(each for each in _DOUBTS if each in doubted))

    @property
    def warnings(self) -> tuple[str, ...]:
        unplayed = [f"Not played: {_listed(self.unplayed)}."] if self.unplayed else []
        return (*unplayed, *(_DOUBTS[doubt] for doubt in self.doubts))

    @property
    def about_names(self) -> tuple[str, ...]:
        return (f"Read as names, not as cards: {_listed(self.labels)}.",) if self.labels else ()

    @property
    def sentences(self) -> tuple[str, ...]:
        return self.warnings + self.about_names

    def save(self) -> dict[str, list[str]]:
        """Plain data for a run or a link. A missing key means that there is nothing to say."""
        values = (self.unplayed, self.labels, self.doubts)
        pairs = zip(NOTE_KEYS, values, strict=True)
        return {key: list(texts) for key, texts in pairs if texts}

    @classmethod
    def restore(cls, *saved: Mapping[str, Sequence[str]]) -> Self:
        """The notes of one or more saved forms, put together."""
        unplayed, labels, doubts = (
            [text for each in saved for text in each.get(key, ())] for key in NOTE_KEYS
        )
        return cls.of(unplayed, labels, doubts)


NO_NOTES = Notes()


def _shortened(text: str, limit: int) -> str:
    shown = printable(text[: limit + 1])
    return shown if len(shown) <= limit else f"{shown[: limit - 1]}…"


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(quoted(text, LONGEST_PIECE) for text in texts)


def not_played(rows: list[Row], hands: list[TypedHand]) -> list[str]:
    """The pieces of the text, in order, that are neither the hands' cards nor their names."""
    played = Counter(card for hand in hands for card in hand.cards)
    labels = [hand.label for hand in hands if hand.label]
    pieces = [label.removeprefix(name_in(label)).strip(", ") for label in labels]
    for row in rows:
        words = Counter(row.cards)
        pieces += _left_in(row, words - played, labels)
        played -= words
    return list(filter(None, pieces))


def _left_in(row: Row, left: Counter[Word], labels: list[str]) -> list[str]:
    names = [cell for cell in row.cells if trimmed(cell.text) in (*labels, " ".join(labels))]
    is_named = row.label in labels
    if left.total() == len(row.cards) and not names and not is_named:
        return [row.text]
    left -= Counter(word for cell in names for word in cell.cards)
    label = "" if is_named else row.label
    return [label, " ".join(word.text for word in left.elements())]


def doubts_about(rows: list[Row], hands: list[TypedHand]) -> Iterator[str]:
    """Other readings that fit the whole text as well as ours does."""
    names = [name_in(hand.label).lower() for hand in hands]
    marks = [mark for name in names for mark in _SEAT_IN_NAME.findall(name)[:1]]
    seats = [_SEAT_WORDS.get(mark, mark) for mark in marks]
    if seats != sorted(seats):
        yield "seats"
    played = {card for hand in hands for card in hand.cards}
    lines = [row for row in rows if played.intersection(row.cards)]
    # With a card a line, a number like its neighbours is a card like them.
    if all(len(row.cards) == 1 for row in lines) or not all(hand.cards for hand in hands):
        return
    sizes = [len(hand.cards) for hand in hands]
    own = ([number_in(hand.cards[end]) + 1 for hand in hands] for end in (0, -1))
    if sizes in own or sum(map(number_in, hands[0].cards)) == sum(sizes[1:]):
        yield "counts"
    if has_a_doubtful_gap(lines, len(hands)) and not any(names):
        yield "columns"
    # With as many cards across as down, a heading or a spreadsheet's tight cells hint at columns.
    top = lines[0]
    is_square = len(top.cards) == max(sizes) == len(hands) and not (top.label or top.is_list)
    is_tight = any(not cell.text.startswith(" ") for cell in top.cells[1:])
    if is_square and (is_tight or (top != rows[0] and len(rows[0].cards) == len(hands))):
        yield "rows" if top.cards == hands[0].cards else "columns"
