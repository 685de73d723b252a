"""A deal of one's own, read as people type and save it. docs/deals.md lists the forms.

Text becomes `rows`, `remarks` are set apart, the `layout` says whose each word is, and the
`grammar` makes cards of the words. What could be read in two ways is refused or warned of.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from cards.engine.card import Hand
from cards.engine.errors import WarError
from cards.engine.rules import Rules
from cards.engine.setup import require_few_enough
from cards.limits import MAX_DEAL_BYTES

from .grammar import Face
from .hands import read_faces, repeats, with_suits
from .layout import deck_in_file, hands_in_file, whole
from .remarks import doubts_about_names, take_names
from .rows import TypedHand, Word, read_rows
from .style import Style

AS_WE_WRITE = Style()
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # The first that fits. The last fits all.


@dataclass(frozen=True)
class TypedDeal:
    hands: tuple[Hand, ...]
    warnings: tuple[str, ...]  # Sentences for the user. The deal is played all the same.
    labels: tuple[str, ...]  # The name typed with each hand, or "".


def read_deal(data: bytes | str, rules: Rules, style: Style = AS_WE_WRITE) -> TypedDeal:
    """Every hand, from a whole file or a pasted text."""
    warnings: list[str] = []
    find = deck_in_file if style.split else hands_in_file
    return _deal(find(read_rows(as_text(data)), rules.players, warnings), rules, style, warnings)


def read_hands(texts: Sequence[str], rules: Rules, style: Style = AS_WE_WRITE) -> TypedDeal:
    """One text for each hand, which may run over several lines; or one deck to split."""
    if style.split:
        if len(texts) != 1:
            raise WarError(f"--split deals one deck, but there are {len(texts)} hands already.")
        return read_deal(texts[0], rules, style)
    if len(texts) != (seats := rules.players):
        mend = "--split if this is one deck" if len(texts) < 2 else f"--players {len(texts)}"
        raise WarError(f"A game for {seats} needs {seats} hands, not {len(texts)}: say {mend}.")
    as_text("".join(texts))
    rows = take_names([whole(read_rows(text), f"Hand {n}") for n, text in enumerate(texts, 1)])
    hands = [TypedHand(row.label, [Word(card.text, 0) for card in row.cards]) for row in rows]
    return _deal(hands, rules, style, [])


def as_text(data: bytes | str) -> str:
    if len(data.encode(errors="replace") if isinstance(data, str) else data) > MAX_DEAL_BYTES:
        raise WarError(f"A deal may be at most {MAX_DEAL_BYTES // 1024} KB, and this is larger.")
    if isinstance(data, bytes):
        from charset_normalizer import from_bytes  # Here, so that text needs nothing installed.

        # A deal is too short, and too unlike prose, to be judged by how like language it looks.
        fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
        data = str(min(fits, key=lambda fit: min(map(_ENCODINGS.index, fit.could_be_from_charset))))
    if "\0" in data:
        raise WarError("The deal is not plain text: save it as CSV or as text in UTF-8.")
    return data


def _deal(typed: list[TypedHand], rules: Rules, style: Style, warnings: list[str]) -> TypedDeal:
    faces = read_faces(typed, rules, style.notation)
    require_few_enough(sum(map(len, faces)))
    warnings += doubts_about_names(typed)
    faces = [hand[::-1] if style.top_last else hand for hand in faces]
    labels = ["".join(filter(str.isprintable, hand.label)) for hand in typed]
    if style.split:
        faces, labels = _split(faces[0], rules.players, style.split, warnings), [""] * rules.players
    hands = with_suits(faces)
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
