"""What a result must say about the text that its deal was read from.

Each word is played, or shown as not played, or refused by name. What is not played is found by
taking the played cards away from the text, so no layout can skip a word in silence.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from cards.engine.errors import WarError, quoted
from cards.engine.options import MOST_PLAYERS

from .grammar import is_card, is_in_words, resembles_a_card
from .rows import Cell, Row, TypedHand, Word, trimmed

# Notes travel in links, so they must stay small.
MOST_PIECES = 20
MOST_CHARACTERS = 400
LONGEST_PIECE = 120
LONGEST_LABEL = 40

_AFTER_A_NAME = re.compile(r"(?<=\S) ?(?:\(\d+(?: cards?)?\)|,? \d+ cards?| has| holds)$", re.I)


class Doubt(StrEnum):
    """Links and runs keep these values, so they may never change."""

    MORE = "more"
    COUNTS = "counts"
    ROWS = "rows"
    COLUMNS = "columns"
    NAME = "name"
    SEATS = "seats"


_SENTENCES = {
    Doubt.MORE: "More of the text is not played, but it is too long to show.",
    Doubt.COUNTS: "Numbers that could be the hands' sizes are played as cards. "
    "If they are sizes, remove them.",
    Doubt.ROWS: "The hands could be rows or columns, and each row is played as a hand. "
    "To be sure, write each hand on one line, after a name and a colon.",
    Doubt.COLUMNS: "The hands could be rows or columns, and each column is played as a hand. "
    "To be sure, write each hand on one line, after a name and a colon.",
    Doubt.NAME: "A hand's first word is played as a card. If it is a name, put a colon after it.",
    Doubt.SEATS: "The hands are played in the order written, whatever their names say: "
    "the first is player 1's.",
}
NOTE_KEYS = ("unplayed", "label", "doubt")


@dataclass(frozen=True)
class Notes:
    unplayed: tuple[str, ...] = ()  # Pieces of the text that are neither cards nor names.
    labels: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    @classmethod
    def of(cls, unplayed: Iterable[str], labels: Iterable[str], doubts: Iterable[str]) -> Self:
        """Cut to size and made printable, whether they come from a text, a link or a run."""
        pieces: list[str] = []
        doubted = set(doubts)
        for piece in filter(None, unplayed):
            pieces.append(_shortened(piece, LONGEST_PIECE))
            if len(pieces) > MOST_PIECES or sum(map(len, pieces)) > MOST_CHARACTERS:
                pieces.pop()
                doubted.add(Doubt.MORE)
                break
        names = [_shortened(label, LONGEST_LABEL) for label in labels if label][:MOST_PLAYERS]
        return cls(tuple(pieces), tuple(names), tuple(each for each in Doubt if each in doubted))

    @property
    def warnings(self) -> tuple[str, ...]:
        unplayed = [f"Not played: {_listed(self.unplayed)}."] if self.unplayed else []
        return (*unplayed, *(_SENTENCES[doubt] for doubt in self.doubts))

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
        return {key: list(map(str, texts)) for key, texts in pairs if texts}

    @classmethod
    def restore(cls, *saved: Mapping[str, Sequence[str]]) -> Self:
        """The notes of one or more saved forms, put together."""
        unplayed, labels, doubts = (
            [text for each in saved for text in each.get(key, ())] for key in NOTE_KEYS
        )
        return cls.of(unplayed, labels, doubts)


NO_NOTES = Notes()


def _shortened(text: str, limit: int) -> str:
    shown = "".join(char if char.isprintable() else "?" for char in text[: limit + 1])
    return shown if len(shown) <= limit else f"{shown[: limit - 1]}…"


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(quoted(text, LONGEST_PIECE) for text in texts)


def name_in(label: str) -> str:
    """The "Ann" of "Ann (3 cards)" or "Ann has"."""
    return _AFTER_A_NAME.sub("", label)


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
        return [row.source]
    left -= Counter(word for cell in names for word in cell.placed)
    label = "" if is_named else row.label
    return [label, " ".join(word.text for word in left.elements()), *row.asides]


def refuse_slips(rows: list[Row], hands: list[TypedHand]) -> None:
    """Refuse a mistyped card that would pass for a title, a note or a name."""
    played = {card for hand in hands for card in hand.cards}
    # "Jake" is a name among cards like JH, but may well be a slip among cards like "Jack".
    has_words = any(is_in_words(card.text) for card in played)
    if not has_words and not all(resembles_a_card(hand.label) for hand in hands):
        return
    for row in rows:
        skipped = [cell for cell in row.cells if played.isdisjoint(cell.placed)]
        if not row.label and any(resembles_a_card(" ".join(cell.cards)) for cell in skipped):
            _require_cards(skipped)


def _require_cards(cells: list[Cell]) -> None:
    for cell in cells:
        if not all(map(is_card, cell.cards)):
            raise WarError(
                f"{quoted(trimmed(cell.text), 40)} (line {cell.line}) is not a card: "
                "mend it or, if it is a name, put a colon after it."
            )
