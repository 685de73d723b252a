"""How cards are typed: the styles that a writer may choose, and the grammar of one card."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from cards.engine.card import ACE, JOKER, Suit
from cards.engine.options import Choice, Option

NUMBERS = {
    name: {str(first + step): 2 + step for step in range(13)}
    for name, first in (("2-14", 2), ("1-13", 1), ("0-12", 0))
} | {"ace-1": {"1": ACE} | {str(value): value for value in range(2, ACE)}}

# fmt: off
NOTATION = Option("notation", "Notation", "What the numbers in a deal mean.", (
    Choice("2-14", "2-14: 14 is the ace", "14 is the ace"),
    Choice("ace-1", "ace-1: 1 is the ace, 13 the king", "1 is the ace"),
    Choice("1-13", "1-13: 1 is the two, 13 the ace", "1 is the lowest card"),
    Choice("0-12", "0-12: 0 is the two, 12 the ace", "0 is the lowest card"),
))
SPLIT = Option("split", "Split", "How to deal a text that is one undealt deck.", (
    Choice("alternate", "alternate: a card each in turn", "Deal it in turn from player 1."),
    Choice("halves", "halves: cut into equal runs", "Cut it into equal runs."),
))
# fmt: on


@dataclass(frozen=True)
class Style:
    """What a deal's text cannot tell, so that its writer must say it."""

    notation: str = "2-14"
    top_last: bool = False
    split: str | None = None

    def __post_init__(self) -> None:
        NOTATION.choice(self.notation)
        SPLIT.choice(self.split or SPLIT.classic)


Face = tuple[int, Suit | None]  # A card as typed, which may lack its suit.

RANK_WORDS = "TWO|THREE|FOUR|FIVE|SIX|SEVEN|EIGHT|NINE|TEN|JACK|QUEEN|KING|ACE"
_SUIT_WORDS = "(?:HEART|SPADE|CLUB|DIAMOND)S?"
_SIGNS = {Suit.HEARTS: "H♥♡❤", Suit.SPADES: "S♠♤", Suit.CLUBS: "C♣♧", Suit.DIAMONDS: "D♦♢"}
_SUITS = {sign: suit for suit, signs in _SIGNS.items() for sign in signs}
_VALUES = {word: value for value, word in enumerate(RANK_WORDS.split("|"), 2)}
_VALUES |= {letter: value for value, letter in enumerate("TJQKA", 10)} | {"JOKER": JOKER}

_SIGN = f"[{''.join(_SUITS)}]"
RANK = rf"(?:[0-9][0-9]?(?:\.0)?|{RANK_WORDS}|[TJQKA])"  # pandas writes 10 as 10.0.
SUIT = rf"(?:{_SUIT_WORDS}|(?<![A-Z]{{3}})[HSCD]|[♠-♧❤])"  # "Aces" is no ace of spades.
_OF = "(?:[ _-]OF[ _-]|[ _-]?)"
_CARD = re.compile(rf"({RANK})(?:{_OF}({SUIT}))?|({SUIT}){_OF}({RANK})|JOKER|🃏", re.I)
_CARD_OR_WORD = re.compile(rf"(?:{_CARD.pattern})(?!\S)|\S+", re.I)

# "Jack" and "DJ" may be names, and "1" a row's number. A plain card can be nothing else.
_PLAIN_RANK = r"(?:(?:[2-9]|1[0-4])(?:\.0)?|[TJQKA])"
is_plain = re.compile(rf"{_PLAIN_RANK}(?: ?{_SIGN})?|JOKER|🃏", re.I).fullmatch
has_suit = re.compile(rf"{_PLAIN_RANK} ?{_SIGN}", re.I).fullmatch
is_card = _CARD.fullmatch
is_near_miss = re.compile(
    rf"""(\d\d?|[TJQKA]).? | [HSCD](\d\d?|[TJQKA]) | .*[♠-♧❤].*          # 15, AX, S15
    | (?-i:[\dTJQKA][\dTJQKAHSCD]+|[\dtjqka][\dtjqkahscd]+)(?<!\d{{3}})  # spaces left out
    | (?-i:\d\w\w?[HSCD]) | [\d.]+E[+-]\d+                              # 1OH, 9E+00
    | ({RANK_WORDS})S? | {_SUIT_WORDS} | J[OC]*K+E*R*S?""",
    re.I | re.VERBOSE,
).fullmatch


def split_cards(text: str) -> list[str]:
    """Each card whole, and each other word: "2, 3 and 4 of clubs." has three."""
    text = re.sub(r"(?<!\S)and (?=\w)|(?<=.)\.$", "", text)
    return [word[0] for word in _CARD_OR_WORD.finditer(text)]


def parts(word: str) -> tuple[str, Suit | None]:
    """The rank, with a number in its shortest form, and the suit. What is no card has neither."""
    if not (card := is_card(word)):
        return "", None
    rank, suit = (card[1] or card[4] or "JOKER").upper(), (card[2] or card[3] or " ").upper()
    return str(int(float(rank))) if rank[0].isdigit() else rank, _SUITS.get(suit[0])


def form(card: str) -> str:
    """How a card shows its suit, in the words of a refusal."""
    if not ((found := is_card(card)) and parts(card)[1]):
        return "lacks a suit"
    return "has its suit after its rank" if found[1] else "has its suit before its rank"


def face(word: str, numbers: Mapping[str, int]) -> Face | None:
    rank, suit = parts(word)
    value = _VALUES.get(rank) or numbers.get(rank) or (suit and numbers.get(f"{rank} of a suit"))
    return (value, suit) if value else None
