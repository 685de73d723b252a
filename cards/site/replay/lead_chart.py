"""Who held how many cards, battle by battle."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import add

from cards.engine.records import Loop
from cards.text import counted, in_sentence

WIDTH = 1000  # Of the view box, whose height is the number of cards in play.
COLUMNS = 250  # A longer game is drawn by each column's fewest and most cards.


@dataclass(frozen=True)
class LeadChart:
    names: Sequence[str]
    cards: int
    battles: int
    lines: list[tuple[int, str]]  # A player's number, and the SVG points of the top of their band.
    wars: str  # An SVG path.
    sentence: str
    loop: Loop | None  # An endless game is drawn to the end of its first lap.


def lead_chart(
    held: Sequence[bytearray], war_battles: Sequence[int], names: Sequence[str], loop: Loop | None
) -> LeadChart:
    """Each player's cards are a band, stacked on those of the players before."""
    cards, battles = sum(each[0] for each in held), len(held[0]) - 1
    tops = accumulate(held[:-1], lambda below, own: bytearray(map(add, below, own)))
    lines = [
        " ".join(f"{WIDTH * battle / battles:.0f},{cards - top}" for battle, top in _points(each))
        for each in tops
    ]
    marks = sorted({round(WIDTH * battle / battles) for battle in war_battles})
    wars = "".join(f"M{x} 0v1" for x in marks)
    bands = [*enumerate(lines, 1)][::-1]
    return LeadChart(names, cards, battles, bands, wars, _story(held, names), loop)


def _story(held: Sequence[bytearray], names: Sequence[str]) -> str:
    told = held if len(held) > 2 else held[:1]  # Of two, the second's is the first's upside down.
    return " ".join(
        f"{in_sentence(name)} went from {counted(own[0], 'card')} to {own[-1]}, "
        f"holding {min(own)} at the lowest and {max(own)} at the highest."
        for name, own in zip(names, told, strict=False)
    )


def _points(lead: bytearray) -> list[tuple[int, int]]:
    if len(lead) <= 2 * COLUMNS:
        return list(enumerate(lead))
    step = -(-len(lead) // COLUMNS)
    points = {(0, lead[0]), (len(lead) - 1, lead[-1])}
    for start in range(0, len(lead), step):
        part = lead[start : start + step]
        points |= {(start + part.index(held), held) for held in (min(part), max(part))}
    return sorted(points)
