"""What stands around the cards: titles above them, notes below, and the players' names."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from .grammar import has_suit, is_card, is_near_miss, is_plain
from .rows import THE_REST, Row, TypedHand, trimmed

_SEAT_MARKS = ("1234", "0123", "ABCD")  # As in "Player 1" and "Player 2".
_SEAT_IN_NAME = re.compile(r"(?<!\d)[0-4](?!\d)|\b(?:one|two|three|four)\b|(?<= )[a-d]$")
_SEAT_WORDS = dict(zip(["one", "two", "three", "four", *"abcd"], "12341234", strict=True))
_FIGURES = "elapsed time seed winner rounds turns tricks moves battles wars total score length"
_FIGURE = re.compile(rf"\b({_FIGURES.replace(' ', '|')})\b", re.I)


def set_apart(rows: list[Row], seats: int) -> tuple[list[Row], list[Row]]:
    """The titles and the deal, without the notes below it."""
    rows = [row for row in rows if not row.is_blank]
    is_title = _is_remark if any(map(_is_bare_label, rows)) else _is_note
    start, end = len(list(takewhile(is_title, rows))), len(rows)
    # "Ann:" alone on a line is no title if "Bob:" stands alone too, or while a hand is missing.
    above = [index for index in range(start) if _is_bare_label(rows[index])]
    if above and any(map(_is_bare_label, rows[start:])):
        start = above[-1]
    while start and rows[start - 1].label and end - start < seats:
        start -= 1
    labelled = [index for index in range(start, end) if rows[index].label]
    last_hand = max([start + seats - 1, *labelled[seats - 1 : seats]])
    while end - 1 > last_hand and (_is_note(last := rows[end - 1]) or last.text.startswith("# ")):
        end -= 1
    return rows[:start], rows[start:end]


def _is_remark(row: Row) -> bool:
    """A remark is mostly language. Any other line is a hand, so that its slips are reported."""
    if not (words := row.words):
        return not row.is_list
    has_cell_of_cards = any(all(map(is_plain, cell.words)) for cell in row.cells)
    if words == [THE_REST]:
        return False
    if has_cell_of_cards or has_suit(words[0]) or all(is_card(card.text) for card in row.cards):
        return False
    language, near = sum(map(is_language, words)), sum(map(_is_like_a_card, words))
    return language >= near and (language > 0 or any(len(word) > 3 for word in words))


def _is_note(row: Row) -> bool:
    """A remark, or a figure that a program printed, as in "elapsed: 2s"."""
    if row.label and len(row.words) == 1 and row.words[0][0].isdigit():
        return bool(_FIGURE.search(row.label)) or not is_card(row.words[0]) or _is_remark(row)
    return _is_remark(row)


def _is_bare_label(row: Row) -> bool:
    return bool(row.label) and not row.cells and not row.is_list


def _is_like_a_card(word: str) -> bool:
    pieces = re.findall(r"[^\W_]+", word)  # Cards amid marks that we do not read: AS/KH, *7*.
    amid_marks = bool(pieces) and (all(map(is_plain, pieces)) or any(map(has_suit, pieces)))
    return amid_marks or bool(is_plain(word) or is_near_miss(word))


def is_language(word: str) -> bool:
    if len(word) <= 2 and word.isupper():
        return bool(re.fullmatch(r"P\d", word))  # P1 is a player, but ZZ is a slip.
    is_a_word = any(map(str.isalpha, word)) and not (len(word) == 1 and word.islower())
    return is_a_word and not _is_like_a_card(word)


def under_names(titles: list[Row], rows: list[Row], seats: int) -> list[Row]:
    """A label alone on its line owns the lines below it. So does any name, if all have one."""
    names = [row for row in titles[-1:] + rows if len(row.cells) == 1 and _is_remark(row)]
    if len(names) == seats and names[:1] == titles[-1:] and not any(r.label for r in rows):
        rows = [Row(row.line, row.text, []) if row in names else row for row in names[:1] + rows]
    joined: list[Row] = []
    all_named = sum(bool(row.label) for row in rows) >= seats
    is_open = False
    for above, row in pairwise(rows[:1] + rows):
        runs_on = all_named and joined and row.line == above.line + 1 and _may_run_on(joined[-1])
        if (is_open or runs_on) and not row.label:
            joined[-1].cells.extend(row.cells)
        else:
            joined.append(row._replace(cells=list(row.cells)))
            is_open = _is_bare_label(row)
    return joined


def _may_run_on(row: Row) -> bool:
    """Not a closed list, nor a count, as in "Ann: 3"."""
    is_count = len(row.cards) == 1 and row.cards[0].text.isdecimal()
    return bool(row.label) and not row.is_list and not is_count


def are_out_of_order(labels: Sequence[str]) -> bool:
    """Whether the names give seats that the hands do not have, as "Player 2" first does."""
    marks = [mark for label in labels for mark in _SEAT_IN_NAME.findall(label.lower())[:1]]
    seats = [_SEAT_WORDS.get(mark, mark) for mark in marks]
    return seats != sorted(seats)


def take_names(rows: list[Row]) -> list[Row]:
    """Make labels of the first cells, if all are names. One alone may be a mistyped card."""
    if any(row.label or len(row.cells) < 2 for row in rows):
        return rows
    named = [row._replace(label=trimmed(row.cells[0].text), cells=row.cells[1:]) for row in rows]
    names = [row.cells[0].words for row in rows]
    if [name[-1].upper() for name in names] in [[*marks[: len(names)]] for marks in _SEAT_MARKS]:
        names = [name[:-1] for name in names]
    words = [word for name in names for word in name]
    # Jack is a player beside "AS", but a card beside "Ace".
    is_plainly_written = all(is_plain(word) for row in named for word in row.words)
    is_in_words = not is_plainly_written and any(is_card(row.label) for row in named)
    are_names = any(map(is_language, words)) and not any(map(is_plain, words))
    return named if are_names and not is_in_words else rows


def may_start_with_a_name(hands: list[TypedHand]) -> bool:
    """Where cards are written plainly, "Jack" before them could be a card or a name."""
    if not all(is_plain(card.text) for hand in hands for card in hand.cards[1:]):
        return False
    firsts = [cards[0].text for label, cards in hands if len(cards) > 1 and not label]
    return any(word.isalpha() and not is_plain(word) for word in firsts)
