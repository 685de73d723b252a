"""What a deal's text cannot tell, so that its writer must. Flags and fields come from here."""

from dataclasses import dataclass

from cards.engine.card import ACE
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
    notation: str = "2-14"
    top_last: bool = False
    split: str | None = None

    def __post_init__(self) -> None:
        NOTATION.choice(self.notation)
        SPLIT.choice(self.split or SPLIT.classic)
