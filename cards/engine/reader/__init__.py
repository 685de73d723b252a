"""A deal of one's own, read as people type and save it. docs/deals.md lists the forms.

Text becomes `rows`, `remarks` are set apart, the `layout` says whose each word is, and the
`grammar` makes cards of the words. Whatever is left over goes into the `notes` with any doubt,
to be shown with the result.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cards.engine.card import Hand
from cards.engine.errors import Remedy, SetupError, WarError, hand_field
from cards.engine.options import MOST_PLAYERS
from cards.engine.rules import Rules, require_few_enough
from cards.limits import MAX_DEAL_BYTES

from . import layout
from .grammar import RANK, Style
from .hands import read_faces, repeats, with_suits, with_the_rest
from .notes import NO_NOTES, Notes, doubts_about, not_played
from .remarks import refuse_slips
from .rows import TypedHand, Word, name_in, read_rows

AS_WE_WRITE = Style()
_RANK = rf"""['"]?{RANK}['"]?"""
_NUMBERED_SUIT = re.compile(rf"\( *(?:{_RANK}, *[0-4]|[0-4], *{_RANK}) *\)", re.I)  # (9, 3)
_NOT_TEXT = "The deal is not plain text: save it as CSV or as text in UTF-8."


@dataclass(frozen=True)
class TypedDeal:
    hands: tuple[Hand, ...]
    warnings: tuple[str, ...]  # Sentences for the user. The deal is played all the same.
    labels: tuple[str, ...]  # The name typed with each hand, or "".
    notes: Notes = NO_NOTES  # What only the text could tell, for keeping with a result.


def read_deal(data: bytes | str, rules: Rules, style: Style = AS_WE_WRITE) -> TypedDeal:
    """Every hand, from a whole file or a pasted text."""
    rows = read_rows(_as_text(data))
    if style.split:
        hands = [TypedHand("", layout.deck_in_file(rows, rules.players))]
        read_faces(hands, rules, style.notation)  # A card that is left over must be a card too.
        require_few_enough(len(hands[0].cards))
        refuse_slips(rows, hands)
        hands = _split(hands[0].cards, rules.players, style)
        return _deal(hands, not_played(rows, hands), [], rules, style)
    hands = layout.hands_in_file(rows, rules.players)
    refuse_slips(rows, hands)
    return _deal(hands, not_played(rows, hands), doubts_about(rows, hands), rules, style)


def read_hands(texts: Sequence[str], rules: Rules, style: Style = AS_WE_WRITE) -> TypedDeal:
    """One text for each hand, which may run over several lines; or one deck to split."""
    _as_text("\n".join(texts))  # Only for its refusals, such as of a deal that is too large.
    if style.split:
        if len(texts) != 1:
            already = f" deals one deck, but there are {len(texts)} hands already."
            raise SetupError(Remedy("split"), already)
        return read_deal(texts[0], rules, style)
    _require_one_each(len(texts), rules.players)
    boxes = [read_rows(text) for text in texts]
    rows = [layout.whole(box, f"Hand {n}", hand_field(n)) for n, box in enumerate(boxes, 1)]
    hands = layout.hands_in_rows(rows)
    unplayed = []
    for box, hand in zip(boxes, hands, strict=True):
        refuse_slips(box, hands)
        unplayed += not_played(box, [hand])
    doubts = set(doubts_about([row for box in boxes for row in box], hands)) - {"rows", "columns"}
    # A mistake is placed by its hand and card, since each box has its own line 1.
    hands = [TypedHand(label, [Word(card.text, 0) for card in cards]) for label, cards in hands]
    return _deal(hands, unplayed, doubts, rules, style)


def _require_one_each(hands: int, seats: int) -> None:
    if hands == seats:
        return
    wrong = f"A game for {seats} needs {seats} hands, not {hands}"
    if hands < 2:
        raise SetupError(f"{wrong}.", *layout.SAY_SPLIT)
    if hands > MOST_PLAYERS:
        raise SetupError(f"{wrong}.")
    raise SetupError(f"{wrong}: ", layout.say_players(hands), ".")


def _as_text(data: bytes | str) -> str:
    if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MAX_DEAL_BYTES:
        raise WarError(f"A deal may be at most {MAX_DEAL_BYTES // 1024} KB, and this is larger.")
    if isinstance(data, bytes):
        from ftfy import guess_bytes  # Here, so that text needs nothing installed.

        try:  # What is stripped is what ftfy makes of the Ctrl-Z that DOS adds.
            data = str(guess_bytes(data)[0]).rstrip("\N{REPLACEMENT CHARACTER}")
        except UnicodeError:
            raise WarError(_NOT_TEXT) from None
    if "\0" in data:
        raise WarError(_NOT_TEXT)
    if pair := _NUMBERED_SUIT.search(data):
        raise layout.one_card_or_two(pair[0])
    return data


def _deal(
    typed: list[TypedHand], unplayed: list[str], doubts: Iterable[str], rules: Rules, style: Style
) -> TypedDeal:
    faces = read_faces(typed, rules, style.notation)
    require_few_enough(sum(map(len, faces)))
    hands = with_suits([hand[::-1] if style.top_last else hand for hand in faces])
    hands = with_the_rest(hands, rules)
    require_few_enough(sum(map(len, hands)))
    labels = tuple("".join(filter(str.isprintable, name_in(hand.label))) for hand in typed)
    notes = Notes.of(unplayed, labels, doubts)
    return TypedDeal(hands, (*notes.warnings, *repeats(hands, rules)), labels, notes)


def _split(deck: list[Word], seats: int, style: Style) -> list[TypedHand]:
    """Equal hands, each written in the same direction as the deck."""
    size = len(deck) // seats
    if not size:
        raise WarError(f"The deck has too few cards for {seats} hands.")
    step = -1 if style.top_last else 1
    deck = deck[::step]
    if style.split == "alternate":
        hands = [deck[seat::seats][:size] for seat in range(seats)]
    else:
        hands = [deck[seat * size :][:size] for seat in range(seats)]
    return [TypedHand("", hand[::step]) for hand in hands]
