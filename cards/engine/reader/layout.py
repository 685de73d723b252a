"""Which cards belong to which hand: a line each, a column each, or as many as a count says."""

from itertools import pairwise

from cards.engine.card import ACE
from cards.engine.errors import WarError, quoted
from cards.engine.options import MOST_PLAYERS, OPTION_NAMED
from cards.engine.setup_error import Advice, SetupError

from .grammar import is_card
from .remarks import set_apart, take_names, under_names
from .rows import Row, TypedHand, Word, trimmed
from .sizes import after_sizes
from .style import SPLIT

_NUMBERS = ("no", "one", "two", "three", "four")
_ONE_TOO_MANY = {2: "a third", 3: "a fourth", 4: "a fifth"}
SAY_SPLIT = (" If it is one undealt deck, ", Advice(SPLIT, ("alternate", "halves")), ".")


def say_players(count: int) -> Advice:
    return Advice(OPTION_NAMED["players"], (count,))


def hands_in_file(rows: list[Row], seats: int, warnings: list[str]) -> list[TypedHand]:
    titles, rows = set_apart(rows, seats, warnings)
    rows = under_names(titles, rows, seats)
    header = titles[-1] if titles and len(titles[-1].cells) >= seats else None
    columns = _in_columns(rows, header, seats)
    if counted := after_sizes(rows, seats):
        if seats not in (len(rows), len(columns)) or int(rows[0].cards[0].text) > ACE:
            return counted
        warnings.append("Numbers that could be the hands' sizes are played as cards.")
    if len(columns) == seats:
        return columns
    if len(rows) > seats:
        raise _too_many(take_names(rows), columns, seats)
    if len(rows) < seats:
        raise _too_few(rows, titles, seats)
    rows = take_names(rows)
    _doubt_columns(rows, header, warnings)
    return [TypedHand(row.label, row.cards) for row in rows]


def deck_in_file(rows: list[Row], seats: int, warnings: list[str]) -> list[TypedHand]:
    _, rows = set_apart(rows, 1, warnings)
    columns = _in_columns(rows, None, 1)
    cards = columns[0].cards if len(columns) == 1 else whole(rows, "The deck").cards
    size = len(cards) - 1
    # A small size could be a card, so it must stand alone, above cards that deal out evenly.
    is_sure = size > ACE or (size > 0 and size % seats == 0 and cards[0].line < cards[1].line)
    return [TypedHand("", cards[1:] if is_sure and cards[0].text == str(size) else cards)]


def whole(rows: list[Row], what: str, field: str | None = None) -> Row:
    """One hand, over any number of lines."""
    for above, row in pairwise(rows):
        if row.label or (row.is_list and above.is_list):
            raise SetupError(f"{what} holds a second hand, {quoted(row.text)}.", field=field)
    return Row(1, rows[0].label if rows else "", [cell for row in rows for cell in row.cells])


def _in_columns(rows: list[Row], header: Row | None, seats: int) -> list[TypedHand]:
    """The columns, if each cell holds one card, or one mistake."""
    if len(rows) in (1, seats) or any(row.label or row.is_list for row in rows):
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


def _doubt_columns(rows: list[Row], header: Row | None, warnings: list[str]) -> None:
    """With as many rows as hands, only a header or a spreadsheet's tight cells hint at columns."""
    seats = len(rows)
    if any(r.label or r.is_list or not len(r.cards) == len(r.cells) <= seats for r in rows):
        return
    doubt = f"could be {_NUMBERS[seats]} hands or {_NUMBERS[seats]} columns"
    advice = "write each hand on one line, after a name and a colon."
    if header and len(header.cells) == seats:
        raise WarError(f"The rows under line {header.line} {doubt}: {advice}")
    if len(rows[0].cells) == seats and not rows[0].cells[1].text.startswith(" "):
        warnings.append(f"The rows {doubt}, and are played as hands. If they are columns, {advice}")


def _too_many(rows: list[Row], columns: list[TypedHand], seats: int) -> SetupError:
    found, extra = len(rows), f"{quoted(rows[seats].text)} (line {rows[seats].line})"
    if seats < len(columns) < len(rows):
        found, (text, line) = len(columns), columns[seats].cards[0]
        extra = f"the column of {quoted(text)} (line {line})"
    message = f"A deal has {_NUMBERS[seats]} hands, but {extra} is {_ONE_TOO_MANY[seats]}."
    if stray := next((w for row in rows for w in row.cards if not is_card(w.text)), None):
        advice = "mend or remove it, or end each name with a colon"
        where = f"{quoted(stray.text)} (line {stray.line})"
        return SetupError(f"{message} {where} is no card: {advice}.")
    if rows[0].text.isdecimal():
        message += f" If {quoted(rows[0].text)} is a count, the counts do not settle the hands."
    parts: list[str | Advice] = [message]
    if found <= MOST_PLAYERS:
        parts += [f" For {found} players, ", say_players(found), "."]
    if found > MOST_PLAYERS or len(columns) == 1:
        parts += SAY_SPLIT
    return SetupError(*parts)


def _too_few(rows: list[Row], titles: list[Row], seats: int) -> SetupError:
    why = f"write each of the {_NUMBERS[seats]} hands on a line of its own"
    if titles:
        why = f"{quoted(titles[-1].text)} (line {titles[-1].line}) is not a hand of cards"
    if (count := len(rows)) > 1:
        only = f"The deal has only {_NUMBERS[count]} hands"
        return SetupError(f"{only}: {why}, or ", say_players(count), ".")
    if rows:
        return SetupError(f"The deal has only one hand, on line {rows[0].line}: {why}.", *SAY_SPLIT)
    return SetupError(f"The deal has no cards: {why}.")
