"""What stands around the cards: titles above them, notes below, and the players' names."""

import re
from difflib import get_close_matches
from itertools import pairwise, takewhile

from cards.engine.errors import WarError, quoted

from .grammar import RANK_WORDS, has_suit, is_card, is_near_miss, is_plain
from .rows import THE_REST, Row, TypedHand, trimmed
from .sizes import after_sizes, have_suits

_SEAT_MARKS = ("1234", "0123", "ABCD")  # As in "Player 1" and "Player 2".
_FIGURES = "elapsed time seed winner rounds turns tricks moves battles wars total score length"
_FIGURE = re.compile(rf"\b({_FIGURES.replace(' ', '|')})\b", re.I)


def set_apart(rows: list[Row], seats: int) -> tuple[list[Row], list[Row]]:
    """The titles and the deal, without the notes below it."""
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
    if not (words := [card.text for card in row.cards]):
        return not row.is_list
    has_cell_of_cards = any(all(map(is_plain, cell.words)) for cell in row.cells)
    if has_cell_of_cards or has_suit(words[0]) or all(map(is_card, words)) or words == [THE_REST]:
        return False
    language, near = sum(map(_is_language, words)), sum(map(_is_like_a_card, words))
    return language >= near and (language > 0 or any(len(word) > 3 for word in words))


def _is_note(row: Row) -> bool:
    """A remark, or a figure that a program printed, as in "elapsed: 2s"."""
    if row.label and len(row.cards) == 1 and row.cards[0].text[0].isdigit():
        return bool(_FIGURE.search(row.label)) or not is_card(row.cards[0].text)
    return _is_remark(row)


def _is_bare_label(row: Row) -> bool:
    return bool(row.label) and not row.cells and not row.is_list


def _is_like_a_card(word: str) -> bool:
    pieces = re.findall(r"[^\W_]+", word)  # Cards amid marks that we do not read: AS/KH, *7*.
    amid_marks = bool(pieces) and (all(map(is_plain, pieces)) or any(map(has_suit, pieces)))
    return amid_marks or bool(is_card(word) or is_near_miss(word))


def _is_language(word: str) -> bool:
    if len(word) <= 2 and word.isupper():
        return bool(re.fullmatch(r"P\d", word))  # P1 is a player, but ZZ is a slip.
    is_a_word = any(map(str.isalpha, word)) and not (len(word) == 1 and word.islower())
    return is_a_word and not _is_like_a_card(word)


def under_names(titles: list[Row], rows: list[Row], seats: int) -> list[Row]:
    """A label alone on its line owns the lines below it. So does any name, if all have one."""
    names = [row for row in titles[-1:] + rows if len(row.cells) == 1 and _is_remark(row)]
    if len(names) == seats and names[:1] == titles[-1:] and not any(r.label for r in rows):
        labelled = {row.line: Row(row.line, trimmed(row.text), []) for row in names}
        rows = [labelled.get(row.line, row) for row in names[:1] + rows]
    joined: list[Row] = []
    # If all have labels, a hand runs on below its own, unless that gives sizes: "Ann: 3".
    all_named = sum(bool(row.label) for row in rows) >= seats and not after_sizes(rows, seats)
    is_open = False
    for above, row in pairwise(rows[:1] + rows):
        runs_on = all_named and row.line == above.line + 1 and not joined[-1].is_list
        if (is_open or runs_on) and not row.label:
            joined[-1].cells.extend(row.cells)
        else:
            joined.append(row._replace(cells=list(row.cells)))
            is_open = _is_bare_label(row)
    return joined


def take_names(rows: list[Row]) -> list[Row]:
    """Make labels of the first cells, if all are names. One alone may be a mistyped card."""
    if any(row.label or len(row.cells) < 2 for row in rows):
        return rows
    named = [row._replace(label=trimmed(row.cells[0].text), cells=row.cells[1:]) for row in rows]
    names = [row.cells[0].words for row in rows]
    if [name[-1].upper() for name in names] in [[*marks[: len(names)]] for marks in _SEAT_MARKS]:
        names = [name[:-1] for name in names]
    words = [word for name in names for word in name]
    # Jack is a player beside "AS", but a card beside "7".
    has_a_card = any(is_card(row.label) and not have_suits(row.cards) for row in named)
    are_names = any(map(_is_language, words)) and not any(map(is_plain, words))
    return named if are_names and not has_a_card else rows


def refuse_slips(rows: list[Row], hands: list[TypedHand]) -> None:
    """Refuse a mistyped card that would pass for a title, a note or a name."""
    played = {card for hand in hands for card in hand.cards}
    # "Jake" is a name among cards like JH, but may well be a slip among cards like "Jack".
    has_words = any(re.search(f"{RANK_WORDS}| OF ", card.text, re.I) for card in played)
    if has_words or all(_resembles_a_card(hand.label) for hand in hands):
        for row in rows:
            cells = [cell for cell in row.cells if played.isdisjoint(cell.cards)]
            texts = [" ".join(cell.words) for cell in cells]
            slips = [text for text in texts if not is_card(text)]
            if slips and not row.label and any(map(_resembles_a_card, texts)):
                raise WarError(
                    f"{quoted(slips[0], 40)} (line {row.line}) is not a card: "
                    "mend it or, if it is a name, put a colon after it."
                )


def _resembles_a_card(text: str) -> bool:
    """A card in words, spelled rightly or nearly so: "Jack", "Qeen" or "Aec of harts"."""
    word = re.sub(r"[ _-]OF[ _-]\w+$", "", text.upper())
    ranks = [rank for rank in RANK_WORDS.split("|") if abs(len(rank) - len(word)) <= 1]
    is_near = sorted(word) in map(sorted, ranks) or get_close_matches(word, ranks, cutoff=0.75)
    return bool(is_near or (word != text.upper() and is_card(word)))
