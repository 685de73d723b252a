"""A deal of one's own, read as people type and save it. docs/deals.md lists the forms.

Text becomes `rows`, `remarks` are set apart, the `layout` says whose each word is, and the
`grammar` makes cards of the words. What could be read in two ways is refused or warned of.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from cards.engine.card import Hand
from cards.engine.errors import WarError
from cards.engine.options import MOST_PLAYERS
from cards.engine.rules import Rules
from cards.engine.setup import require_few_enough
from cards.engine.setup_error import Advice, SetupError, hand_field
from cards.limits import MAX_DEAL_BYTES

from . import rest
from .grammar import Face
from .hands import read_faces, repeats, with_suits
from .layout import SAY_SPLIT, deck_in_file, hands_in_file, say_players, whole
from .remarks import doubts_about_names, take_names
from .rows import TypedHand, Word, read_rows
from .style import SPLIT, Style

AS_WE_WRITE = Style()
_NOT_TEXT = "The deal is not plain text: save it as CSV or as text in UTF-8."


@dataclass(frozen=True)
class TypedDeal:
    hands: tuple[Hand, ...]
    warnings: tuple[str, ...]  # Sentences for the user. The deal is played all the same.
    labels: tuple[str, ...]  # The name typed with each hand, or "".


def read_deal(data: bytes | str, rules: Rules, style: Style = AS_WE_WRITE) -> TypedDeal:
    """Every hand, from a whole file or a pasted text."""
    text = _as_text(data)
    if lines := rest.lines_with_the_rest(text):
        return read_hands(lines, rules, style)
    warnings: list[str] = []
    find = deck_in_file if style.split else hands_in_file
    return _deal(find(read_rows(text), rules.players, warnings), rules, style, warnings)


def read_hands(texts: Sequence[str], rules: Rules, style: Style = AS_WE_WRITE) -> TypedDeal:
    """One text for each hand, which may run over several lines; or one deck to split."""
    _require_plain_text("".join(texts))
    if style.split:
        if len(texts) != 1:
            already = f" deals one deck, but there are {len(texts)} hands already."
            raise SetupError(Advice(SPLIT), already)
        warnings: list[str] = []
        deck = deck_in_file(read_rows(texts[0]), rules.players, warnings)
        return _deal(deck, rules, style, warnings)
    _require_one_each(len(texts), rules.players)
    rows = [
        whole(read_rows(rest.with_stand_in(text)), f"Hand {number}", hand_field(number))
        for number, text in enumerate(texts, 1)
    ]
    hands = [
        TypedHand(row.label, [Word(card.text, 0) for card in row.cards]) for row in take_names(rows)
    ]
    return _deal(hands, rules, style, [], rest.seat_of_the_rest(texts))


def _require_one_each(hands: int, seats: int) -> None:
    if hands == seats:
        return
    wrong = f"A game for {seats} needs {seats} hands, not {hands}"
    if hands < 2:
        raise SetupError(f"{wrong}.", *SAY_SPLIT)
    if hands > MOST_PLAYERS:
        raise SetupError(f"{wrong}.")
    raise SetupError(f"{wrong}: ", say_players(hands), ".")


def _as_text(data: bytes | str) -> str:
    if isinstance(data, str):
        _require_plain_text(data)
        return data
    from ftfy import guess_bytes  # Here, so that text needs nothing installed.

    _require_small(len(data))
    try:
        text, _ = guess_bytes(data)
    except UnicodeError:
        raise WarError(_NOT_TEXT) from None
    if "\0" in text:
        raise WarError(_NOT_TEXT)
    return text.rstrip("\N{REPLACEMENT CHARACTER}")  # What ftfy makes of the Ctrl-Z that DOS adds.


def _require_plain_text(text: str) -> None:
    _require_small(len(text.encode(errors="replace")))
    if "\0" in text:
        raise WarError(_NOT_TEXT)


def _require_small(size: int) -> None:
    if size > MAX_DEAL_BYTES:
        raise WarError(f"A deal may be at most {MAX_DEAL_BYTES // 1024} KB, and this is larger.")


def _deal(
    typed: list[TypedHand],
    rules: Rules,
    style: Style,
    warnings: list[str],
    seat_of_the_rest: int | None = None,
) -> TypedDeal:
    faces = read_faces(typed, rules, style.notation)
    require_few_enough(sum(map(len, faces)))
    warnings += doubts_about_names(typed)
    faces = [hand[::-1] if style.top_last else hand for hand in faces]
    labels = ["".join(filter(str.isprintable, hand.label)) for hand in typed]
    if style.split:
        faces, labels = _split(faces[0], rules.players, style.split, warnings), [""] * rules.players
    hands = with_suits(faces)
    if seat_of_the_rest is not None:
        hands = rest.filled_in(hands, seat_of_the_rest, rules)
        require_few_enough(sum(map(len, hands)))
    return TypedDeal(hands, (*warnings, *repeats(hands, rules)), tuple(labels))


def _split(deck: list[Face], seats: int, way: str, warnings: list[str]) -> list[list[Face]]:
    size, left = divmod(len(deck), seats)
    if not size:
        raise WarError(f"The deck has too few cards for {seats} hands.")
    if left:
        warnings.append(f"Hands are equal, so {size * seats} of the {len(deck)} cards are dealt.")
    if way == "alternate":
        return [deck[seat::seats][:size] for seat in range(seats)]
    return [deck[seat * size :][:size] for seat in range(seats)]
