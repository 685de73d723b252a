"""Which cards belong to which hand: a line each, a column each, or as many as a count says."""

import re
from collections import Counter
from itertools import pairwise

from cards.engine.card import ACE
from cards.engine.errors import Remedy, SetupError, WarError, quoted
from cards.engine.options import MOST_PLAYERS
from cards.engine.rules import MAX_CARDS, require_few_enough

from .grammar import is_card
from .notes import Doubt
from .remarks import set_apart, take_names, under_names
from .rows import THE_REST, Cell, Row, TypedHand, Word, trimmed
from .sizes import after_sizes, number_in, without_counts

_NUMBERS = ("no", "one", "two", "three", "four")
_ONE_TOO_MANY = {2: "a third", 3: "a fourth", 4: "a fifth"}
_DEAL_HEADING = re.compile(r"\W*(deal|game|test|case|example) ?#?\d+\W*", re.I)
_PLACE_HEADING = re.compile(r"card|c ?\d|(top|first|1st)\b", re.I)  # Over a hand's first card.
_SEVERAL_DEALS = "The text holds several deals, and only one can be played: remove the others."
SAY_SPLIT = (" If it is one undealt deck, ", Remedy("split", ("alternate", "halves")), ".")


def say_players(count: int) -> Remedy:
    return Remedy("players", (count,))


def hands_in_file(rows: list[Row], seats: int, doubts: set[Doubt]) -> list[TypedHand]:
    if sum(bool(_DEAL_HEADING.fullmatch(row.source)) for row in rows[:-1]) > 1:
        raise WarError(_SEVERAL_DEALS)
    titles, rows = set_apart(rows, seats)
    rows = under_names(titles, rows, seats)
    header, rows = _header(titles, rows, seats)
    columns = _in_columns(_below_count(rows, seats), header, seats)
    counted = after_sizes(rows, seats)
    if counted and _are_surely_sizes(rows, columns, seats):
        if len(columns) == seats:
            doubts.add(Doubt.ROWS)
        return counted
    if len(columns) == seats:
        _doubt_blank_lines(rows, header, seats, doubts)
        if header and len(rows) == seats:  # The names may be a title with a comma in it.
            doubts.add(Doubt.COLUMNS)
        hands = columns
    else:
        hands = _in_rows(titles, rows, columns, seats, doubts)
    kept = without_counts(hands, doubts)
    if counted and kept == hands:
        doubts.add(Doubt.COUNTS)
    elif counted and hands is columns:
        doubts.add(Doubt.COLUMNS)
    return kept


def _are_surely_sizes(rows: list[Row], columns: list[TypedHand], seats: int) -> bool:
    """Unless the text is a deal with those numbers as cards too."""
    if number_in(next(card for row in rows for card in row.cards)) > ACE:
        return True
    return len(rows) != seats and (len(columns) != seats or len(rows[0].cards) == 1)


def _in_rows(
    titles: list[Row], rows: list[Row], columns: list[TypedHand], seats: int, doubts: set[Doubt]
) -> list[TypedHand]:
    """A hand a line, or a hand between blank lines."""
    blocks = _blocks(rows)
    if len(rows) > len(blocks) == seats and len(columns) <= 1:
        if all(len(block) == seats and len(block[0].cards) > 1 for block in blocks):
            raise _unclear_blank_line(blocks)
        return [TypedHand("", whole(block, "A hand").cards) for block in blocks]
    if len(rows) > seats or len(columns) > seats:
        raise _too_many(take_names(rows), columns, seats)
    if len(rows) < seats:
        raise _too_few(rows, titles, seats)
    rows = take_names(rows)
    if _may_be_columns(titles, rows):
        doubts.add(Doubt.ROWS)
    return [TypedHand(row.label, row.cards) for row in rows]


def _blocks(rows: list[Row]) -> list[list[Row]]:
    """The runs of lines between blank ones. Labels and lists need no blank lines to part them."""
    blocks: list[list[Row]] = []
    if not any(row.label or row.is_list for row in rows):
        for row in rows:
            if not blocks or row.line > blocks[-1][-1].line + 1:
                blocks.append([])
            blocks[-1].append(row)
    return blocks


def _doubt_blank_lines(rows: list[Row], header: Row | None, seats: int, doubts: set[Doubt]) -> None:
    blocks = _blocks(rows)
    if header or len(blocks) < seats or any(len(block) == 1 for block in blocks):
        return
    if all(len(row.cells) == 1 for row in rows):
        raise _unclear_blank_line(blocks)
    if all(len(row.cells) == seats for row in rows):  # Only a column can have an empty cell.
        doubts.add(Doubt.COLUMNS)


def _unclear_blank_line(blocks: list[list[Row]]) -> WarError:
    return WarError(
        f"The blank line above line {blocks[1][0].line} could part two hands, or several deals. "
        "Give one deal, with a name and a colon before each hand."
    )


def deck_in_file(rows: list[Row], seats: int, doubts: set[Doubt]) -> list[TypedHand]:
    _, rows = set_apart(rows, 1)
    columns = _in_columns(rows, None, 1)
    cards = columns[0].cards if len(columns) == 1 else whole(rows, "The deck").cards
    size = len(cards) - 1
    # A small size could be a card, so it must stand alone, above cards that deal out evenly.
    is_sure = size > ACE or (size > 0 and size % seats == 0 and cards[0].line < cards[1].line)
    if is_sure and cards[0].text == str(size):
        return [TypedHand("", cards[1:])]
    return without_counts([TypedHand("", cards)], doubts)


def whole(rows: list[Row], what: str, field: str | None = None) -> Row:
    """One hand, over any number of lines."""
    rows = [row for row in rows if not row.is_blank]
    for above, row in pairwise(rows):
        if row.label or (row.is_list and above.is_list):
            raise SetupError(f"{what} holds a second hand, {quoted(row.text)}.", field=field)
    return Row(1, rows[0].label if rows else "", [cell for row in rows for cell in row.cells])


def _header(titles: list[Row], rows: list[Row], seats: int) -> tuple[Row | None, list[Row]]:
    """The title that heads the columns, if any. Under names set apart by spaces, so are cards."""
    if not titles or titles[-1].label:
        return None, rows
    title = titles[-1]
    if len(title.cells) >= seats:
        return title, rows
    names = re.split(" {2,}", title.cells[0].text.strip())
    fit = all(len(row.cells) == 1 and len(row.cards) <= len(names) for row in rows)
    if len(names) < seats or not fit or any(row.label for row in rows):
        return None, rows
    if short := next((row for row in rows if len(row.cards) < len(names)), None):
        raise WarError(
            f"Line {short.line} does not have a card for each name: "
            "part the columns with commas or tabs."
        )
    return _as_cells(title, names), [_as_cells(row, row.cells[0].cards) for row in rows]


def _as_cells(row: Row, texts: list[str]) -> Row:
    cells = [Cell(row.line, column, text, [text], [text]) for column, text in enumerate(texts)]
    return row._replace(cells=cells)


def _below_count(rows: list[Row], seats: int) -> list[Row]:
    """Without a first line that counts the rows or the cards of the columns below it."""
    if len(rows) <= seats + 1 or len(rows[0].cards) != 1 or len(rows[1].cards) != seats:
        return rows
    counts = (len(rows) - 1, sum(len(row.cards) for row in rows[1:]))
    return rows[1:] if number_in(rows[0].cards[0]) in counts else rows


def _show_columns(rows: list[Row], header: Row | None) -> bool:
    """A few rows are a hand each, unless a name heads each card, or a gap keeps one in line."""
    if not rows or not all(is_card(card.text) for row in rows for card in row.cards):
        return False
    top, *below = ([cell.column for cell in row.cells] for row in rows)
    if not all(set(columns) <= set(top) for columns in below):
        return False
    if header and [cell.column for cell in header.cells] == top:
        return not _PLACE_HEADING.match(trimmed(header.cells[0].text))
    return len(top) == len(rows) and any(columns[:1] != top[:1] for columns in below)


def _in_columns(rows: list[Row], header: Row | None, seats: int) -> list[TypedHand]:
    """The columns, if each cell holds one card, or one mistake."""
    if any(row.label or row.is_list for row in rows):
        return []
    if len(rows) in (1, seats) and not _show_columns(rows, header):
        return []
    # Where only spaces part the columns, three lines may well be three hands.
    if len(rows) > seats + 1 and all(len(r.cells) == 1 and len(r.cards) == seats for r in rows):
        return [TypedHand("", [row.cards[seat] for row in rows]) for seat in range(seats)]
    columns: dict[int, list[Word]] = {}
    for cell in sorted((cell for row in rows for cell in row.cells), key=lambda c: c.column):
        if len(cell.cards) > 1 and all(map(is_card, cell.cards)):
            return []
        columns.setdefault(cell.column, []).append(Word(" ".join(cell.cards), cell.line))
    if len(columns) > seats and _is_numbering(columns[min(columns)]):
        del columns[min(columns)]
    names = {cell.column: trimmed(cell.text) for cell in header.cells} if header else {}
    if len(columns) == 1 and len(names) == seats and min(columns) in names:
        columns = {column: columns.get(column, []) for column in names}
    return [TypedHand(names.get(column, ""), cards) for column, cards in columns.items()]


def _is_numbering(column: list[Word]) -> bool:
    counted = ([str(start + n) for n in range(len(column))] for start in (0, 1))
    return len(column) > 2 and [word.text for word in column] in counted


def _may_be_columns(titles: list[Row], rows: list[Row]) -> bool:
    """With as many rows as hands, a heading's words or a spreadsheet's tight cells hint at it."""
    seats, top = len(rows), rows[0]
    if len(top.cards) != seats or any(r.label or r.is_list or len(r.cards) > seats for r in rows):
        return False
    if titles and seats in (len(titles[-1].words), len(titles[-1].cells)):
        return True
    return len(top.cells) == seats and not top.cells[1].text.startswith(" ")


def _cards_in(rows: list[Row]) -> int:
    return sum(bool(is_card(card.text)) for row in rows for card in row.cards)


def _are_several_deals(rows: list[Row], seats: int) -> bool:
    labels = Counter(row.label for row in rows if row.label and row.cells)
    if sum(times > 1 for times in labels.values()) >= seats:
        return True
    blocks = _blocks(rows)
    if len(blocks) > 1 and all(len(b) == seats and len(b[0].cards) > 1 for b in blocks):
        return True
    # Whole decks, one after another.
    groups = [rows[start : start + seats] for start in range(0, len(rows), seats)]
    sizes = set(map(_cards_in, groups))
    return len(groups) > 1 and len(sizes) == 1 and MAX_CARDS / 2 < sizes.pop() <= MAX_CARDS


def _too_many(rows: list[Row], columns: list[TypedHand], seats: int) -> SetupError:
    if _are_several_deals(rows, seats):
        return SetupError(_SEVERAL_DEALS)
    require_few_enough(sum(len(hand.cards) for hand in columns) or _cards_in(rows))
    if len(columns) > seats and (len(columns) < len(rows) or len(rows) <= seats):
        found, (text, line) = len(columns), columns[seats].cards[0]
        extra = f"the column of {quoted(text)} (line {line})"
    else:
        found, extra = len(rows), f"{quoted(rows[seats].text)} (line {rows[seats].line})"
    message = f"A deal has {_NUMBERS[seats]} hands, but {extra} is {_ONE_TOO_MANY[seats]}."
    words = (word for row in rows for word in row.cards if word.text != THE_REST)
    if stray := next((word for word in words if not is_card(word.text)), None):
        advice = "mend or remove it, or end each name with a colon"
        where = f"{quoted(stray.text)} (line {stray.line})"
        return SetupError(f"{message} {where} is no card: {advice}.")
    if len(rows[0].cards) == 1 and (first := rows[0].cards[0].text).isdecimal():
        message += f" If {quoted(first)} is a count, the counts do not settle the hands."
    elif found >= 2 * seats and len(columns) != 1:
        message += " If the text holds several deals, keep only one."
    parts: list[str | Remedy] = [message]
    if found <= MOST_PLAYERS:
        parts += [f" For {found} players, ", say_players(found), "."]
    if found > MOST_PLAYERS or len(columns) == 1:
        parts += SAY_SPLIT
    return SetupError(*parts)


def _too_few(rows: list[Row], titles: list[Row], seats: int) -> SetupError:
    require_few_enough(_cards_in(rows))
    why = f"write each of the {_NUMBERS[seats]} hands on a line of its own"
    if titles:
        why = f"{quoted(titles[-1].text)} (line {titles[-1].line}) is not a hand of cards"
    if (count := len(rows)) > 1:
        only = f"The deal has only {_NUMBERS[count]} hands"
        return SetupError(f"{only}: {why}, or ", say_players(count), ".")
    if rows:
        return SetupError(f"The deal has only one hand, on line {rows[0].line}: {why}.", *SAY_SPLIT)
    return SetupError(f"The deal has no cards: {why}.")
