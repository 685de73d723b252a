"""Which cards belong to which hand: a line each, a column each, or as many as a count says."""

import re
from collections import Counter
from itertools import pairwise

from cards.engine.card import ACE
from cards.engine.errors import Remedy, SetupError, WarError, quoted
from cards.engine.options import MOST_PLAYERS
from cards.engine.rules import MAX_CARDS, require_few_enough

from .grammar import is_card
from .remarks import set_apart, take_names, under_names
from .rows import THE_REST, Cell, Row, TypedHand, Word, trimmed
from .sizes import after_sizes, have_suits, number_in, without_count

_NUMBERS = ("no", "one", "two", "three", "four")
_ONE_TOO_MANY = {2: "a third", 3: "a fourth", 4: "a fifth"}
_DEAL_HEADING = re.compile(r"\W*(deal|game|test|case|example) ?#?\d+\W*", re.I)
_PLACE_HEADING = re.compile(r"card|c ?\d|(top|first|1st)\b", re.I)  # Over a hand's first card.
_SEVERAL_DEALS = "The text holds several deals, and only one can be played: remove the others."
SAY_SPLIT = (" If it is one undealt deck, ", Remedy("split", ("alternate", "halves")), ".")


def say_players(count: int) -> Remedy:
    return Remedy("players", (count,))


def hands_in_file(rows: list[Row], seats: int) -> list[TypedHand]:
    if sum(bool(_DEAL_HEADING.fullmatch(row.text)) for row in rows[:-1]) > 1:
        raise WarError(_SEVERAL_DEALS)
    titles, rows = set_apart(rows, seats)
    header, rows = _header(titles, under_names(titles, rows, seats), seats)
    columns = _in_columns(_below_count(rows, seats), header, seats)
    blocks = _blocks(rows)
    if (counted := after_sizes(rows, seats)) and not _is_a_deal_without_sizes(rows, columns, seats):
        return counted
    is_a_table = len(columns) == seats and any(len(row.cells) > 1 for row in rows)
    if has_a_doubtful_gap(rows, seats) and not is_a_table:
        raise WarError(
            f"The blank line above line {blocks[1][0].line} could part two hands, or several "
            "deals. Give one deal, with a name and a colon before each hand."
        )
    if len(columns) == seats:
        # A column of bare numbers beside one of cards may well hold their values.
        if len({have_suits(hand.cards) for hand in columns if len(hand.cards) > 2}) > 1:
            raise one_card_or_two(rows[0].text)
        return list(map(without_count, columns))
    if len(rows) > len(blocks) == seats and len(columns) <= 1:
        rows = [whole(block, "A hand") for block in blocks]
    elif len(rows) > seats or len(columns) > seats:
        raise _too_many(take_names(rows), columns, seats)
    elif len(rows) < seats:
        raise _too_few(rows, titles, seats)
    return hands_in_rows(rows)


def has_a_doubtful_gap(rows: list[Row], seats: int) -> bool:
    """Whether full columns have blank lines in them, which could part the hands instead."""
    blocks = _blocks(rows)
    is_full = all(len(row.cards) == seats for row in rows)
    return is_full and len(blocks) >= seats and all(len(block) > 1 for block in blocks)


def hands_in_rows(rows: list[Row]) -> list[TypedHand]:
    rows = take_names(rows)
    for row in rows:
        pairs = [cell for cell in row.cells if len(cell.cards) == 2 and not have_suits(cell.cards)]
        if len(pairs) == len(row.cells) > len({card.line for card in row.cards}):
            raise one_card_or_two(trimmed(pairs[0].text))
    hands = [without_count(TypedHand(row.label, row.cards)) for row in rows]
    if [hand.cards for hand in hands] == [row.cards for row in rows]:
        return hands
    # Beside hands with counts, a lone 0 is the count of an empty hand.
    return [h._replace(cards=[]) if [c.text for c in h.cards] == ["0"] else h for h in hands]


def one_card_or_two(text: str) -> WarError:
    advice = "write each card as one word, such as 9H or 9, and no brackets or commas"
    return WarError(f"{quoted(text)} could be one card or two: {advice}.")


def _is_a_deal_without_sizes(rows: list[Row], columns: list[TypedHand], seats: int) -> bool:
    """Whether the text is a deal as it stands, with no sizes to part the hands."""
    words = [card for row in rows for card in row.cards]
    is_in_blocks = len(words) == len(rows) and len(_blocks(rows)) == seats
    is_in_rows = (is_in_blocks or len(rows) == seats) and not have_suits(words)
    is_in_columns = len(columns) == len(rows[0].cards) == seats
    return number_in(words[0]) <= ACE and (is_in_rows or is_in_columns)


def _blocks(rows: list[Row]) -> list[list[Row]]:
    """The runs of lines between blank ones. Labels and lists need no blank lines to part them."""
    blocks: list[list[Row]] = []
    if not any(row.label or row.is_list for row in rows):
        for row in rows:
            if not blocks or row.line > blocks[-1][-1].line + 1:
                blocks.append([])
            blocks[-1].append(row)
    return blocks


def deck_in_file(rows: list[Row], seats: int) -> list[Word]:
    _, rows = set_apart(rows, 1)
    columns = _in_columns(rows, None, 1)
    cards = columns[0].cards if len(columns) == 1 else whole(rows, "The deck").cards
    size = len(cards) - 1
    # A small size could be a card, so it must stand alone, above cards that deal out evenly.
    is_sure = size > ACE or (size > 0 and size % seats == 0 and cards[0].line < cards[1].line)
    if is_sure and cards[0].text == str(size):
        return cards[1:]
    return without_count(TypedHand("", cards)).cards


def whole(rows: list[Row], what: str, field: str | None = None) -> Row:
    """One hand, over any number of lines."""
    for above, row in pairwise(rows):
        if _is_a_pair(above) and _is_a_pair(row):
            raise one_card_or_two(above.text)
        if row.label or (row.is_list and above.is_list):
            advice = "If that is a card, write it like 9H or 9."
            message = f"{what} holds a second hand, {quoted(row.text)}. {advice}"
            raise SetupError(message, field=field)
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
    return _as_cells(title, names), [_as_cells(row, row.cells[0].words) for row in rows]


def _as_cells(row: Row, texts: list[str]) -> Row:
    cells = [Cell(column, text, [Word(text, row.line)]) for column, text in enumerate(texts)]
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
        if len(cell.cards) > 1 and all(map(is_card, cell.words)):
            return []
        columns.setdefault(cell.column, []).append(Word(" ".join(cell.words), cell.cards[0].line))
    if len(columns) > seats and _is_numbering(columns[min(columns)]):
        del columns[min(columns)]
    names = {cell.column: trimmed(cell.text) for cell in header.cells} if header else {}
    if len(columns) == 1 and len(names) == seats and min(columns) in names:
        columns = {column: columns.get(column, []) for column in names}
    return [TypedHand(names.get(column, ""), cards) for column, cards in columns.items()]


def _is_numbering(column: list[Word]) -> bool:
    counted = ([str(start + n) for n in range(len(column))] for start in (0, 1))
    return len(column) > 2 and [word.text for word in column] in counted


def _is_a_pair(row: Row) -> bool:
    return row.is_list and len(row.cards) == 2 and not have_suits(row.cards)


def _too_many(rows: list[Row], columns: list[TypedHand], seats: int) -> WarError:
    if all(map(_is_a_pair, rows)) and len({row.line for row in rows}) == seats:
        return one_card_or_two(rows[0].text)
    labels = Counter(row.label for row in rows if row.label and row.cells)
    if sum(times > 1 for times in labels.values()) >= seats:
        return SetupError(_SEVERAL_DEALS)
    require_few_enough(sum(len(hand.cards) for hand in columns))
    if len(columns) > seats and (len(columns) < len(rows) or len(rows) <= seats):
        found, (text, line) = len(columns), columns[seats].cards[0]
        extra = f"the column of {quoted(text)} (line {line})"
    else:
        found, extra = len(rows), f"{quoted(rows[seats].text)} (line {rows[seats].line})"
    message = f"A deal has {_NUMBERS[seats]} hands, but {extra} is {_ONE_TOO_MANY[seats]}."
    words = [word for row in rows for word in row.cards if word.text != THE_REST]
    if stray := next((word for word in words if not is_card(word.text)), None):
        advice = "mend or remove it, or end each name with a colon"
        where = f"{quoted(stray.text)} (line {stray.line})"
        return SetupError(f"{message} {where} is no card: {advice}.")
    if len(rows[0].cards) == 1 and (first := rows[0].cards[0].text).isdecimal():
        message += f" If {quoted(first)} is a count, the counts do not settle the hands."
    elif found >= 2 * seats and len(columns) != 1:
        message += " If the text holds several deals, keep only one."
    parts: list[str | Remedy] = [message]
    if len(words) <= MAX_CARDS and found <= MOST_PLAYERS:
        parts += [f" For {found} players, ", say_players(found), "."]
    if len(words) <= MAX_CARDS and (found > MOST_PLAYERS or len(columns) == 1):
        parts += SAY_SPLIT
    return SetupError(*parts)


def _too_few(rows: list[Row], titles: list[Row], seats: int) -> SetupError:
    require_few_enough(sum(len(row.cards) for row in rows))
    why = f"write each of the {_NUMBERS[seats]} hands on a line of its own"
    if titles:
        why = f"{quoted(titles[-1].text)} (line {titles[-1].line}) is not a hand of cards"
    if (count := len(rows)) > 1:
        only = f"The deal has only {_NUMBERS[count]} hands"
        return SetupError(f"{only}: {why}, or ", say_players(count), ".")
    if rows:
        return SetupError(f"The deal has only one hand, on line {rows[0].line}: {why}.", *SAY_SPLIT)
    return SetupError(f"The deal has no cards: {why}.")
