"""The reader's one rule: each word is played, or shown as not played, or refused by name.

What is not played is found by taking the played cards away from the text. So however a layout
comes to skip a word, it cannot do so in silence.
"""

import re
from collections import Counter

from cards.engine.errors import WarError, quoted

from .grammar import is_card, is_in_words, resembles_a_card
from .rows import Cell, Row, TypedHand, Word, trimmed

_AFTER_A_NAME = re.compile(r"(?<=\S) ?(?:\(\d+(?: cards?)?\)|,? \d+ cards?| has| holds)$", re.I)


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
