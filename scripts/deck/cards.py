"""Whole cards, the sprite that holds them and the site icon."""

from .figures import Suit, jack, jester, king, queen
from .glyphs import EMBLEMS, LAYOUTS, RANKS
from .pen import (
    FELT,
    GOLD,
    NAVY,
    PAPER,
    RED,
    at,
    both_ends,
    box,
    dot,
    line,
    mirrored,
    placement,
    rounded,
    shape,
    stamp,
    tag,
    use,
)

XMLNS = "http://www.w3.org/2000/svg"
SUITS = {
    "C": Suit("club", NAVY, "#2a9d8f", "#cfe9dc", "#c98d5f", "#9c6238", "#3d2620", "#6e4a3a"),
    "D": Suit("diamond", RED, "#f0803c", "#fde6b8", "#e5ac7e", "#bd7d4f", "#4a2b25", "#80503a"),
    "H": Suit("heart", RED, "#f0778a", "#fbd9d3", "#fbc9a4", "#de9870", "#a8481f", "#db7a35"),
    "S": Suit("spade", NAVY, "#4f7fd0", "#d3e0f5", "#fbd3b0", "#de9870", "#353a5c", "#a3abc2"),
}
COURTS = {"J": jack, "Q": queen, "K": king}
# The picture panel of a court card, notched to leave room for the indices.
PANEL = (
    "M33 5H90q5 0 5 5V81q0 5-5 5H77q-5 0-5 5V130q0 5-5 5"
    "H10q-5 0-5-5V59q0-5 5-5H23q5 0 5-5V10q0-5 5-5Z"
)


def shared_parts() -> str:
    paper = box(0.3, 0.3, 99.4, 139.4, 8, fill=PAPER, stroke="#cfc5ae")
    return tag(
        "defs",
        tag("g", paper, id="blank", stroke_width=0.6),
        tag("path", id="panel", d=PANEL),
        *(tag("path", id=name, d=path) for name, path in EMBLEMS.items()),
        *(tag("path", id=f"rank-{rank}", d=path, fill="none") for rank, path in RANKS.items()),
    )


def index(rank: str, suit: Suit) -> str:
    return both_ends(
        use(f"rank-{rank}", x=14.5, y=9.5, stroke=suit.ink, stroke_width=4),
        stamp(suit.emblem, 14.5, 42.5, 0.75, suit.ink),
    )


def pips(rank: str, suit: Suit) -> str:
    scale, centres = LAYOUTS[rank]
    marks = (
        use(suit.emblem, transform=placement(x, y, scale, 180 if y > 70 else 0)) for x, y in centres
    )
    return tag("g", *marks, fill=suit.ink)


def ace(suit: Suit) -> str:
    return stamp(suit.emblem, 50, 70, 2.7, suit.ink)


def ace_of_spades() -> str:
    return at(
        50,
        70,
        stamp("spade", 0, 0, 3.3, NAVY),
        line("M0-26C8-16 26-5 26 7C26 19 9 22 0 6C-9 22-26 19-26 7C-26-5-8-16 0-26Z", GOLD, 1.3),
        stamp("sparkle", 0, -11, 0.8, GOLD),
        mirrored(
            line("M4-1C8-7 18-3 19 5a5.2 5.2 0 0 1-10.3 1.4a2.6 2.6 0 0 1 5-1", PAPER, 1.3),
            line("M5 40C14 40 18 38 22 34a3.5 3.5 0 1 0-5-2", GOLD, 1.6),
        ),
        stamp("diamond", 0, 40, 0.3, RED),
        at(0, -40, shape("M-7 0-9-10-4-6 0-12 4-6 9-10 7 0Z", GOLD)),
    )


def picture(rank: str, suit: Suit) -> str:
    if rank in LAYOUTS:
        return pips(rank, suit)
    if rank in COURTS:
        medal = dot(50, 70, 6.5, GOLD) + stamp(suit.emblem, 50, 70, 0.4, suit.ink)
        belt = line("M14.2 70H85.8", GOLD, 2.4)
        return use("panel", fill=suit.tint) + both_ends(COURTS[rank](suit)) + belt + medal
    return ace_of_spades() if suit.emblem == "spade" else ace(suit)


def joker() -> str:
    sparkles = ((86, 16, 0.6, GOLD), (89, 31, 0.3, RED))
    return "".join(
        [
            both_ends(
                stamp("star", 15, 18, 1.1, RED),
                *(stamp("sparkle", x, y, scale, colour) for x, y, scale, colour in sparkles),
            ),
            at(50, 75, jester(), scale=1.42),
        ]
    )


def back() -> str:
    lattice = (
        stamp("diamond", 20 + 10 * column, 20 + 12.5 * row, 0.82, RED)
        if row % 2 == column % 2
        else stamp("sparkle", 20 + 10 * column, 20 + 12.5 * row, 0.22, GOLD)
        for row in range(9)
        for column in range(7)
        if (row - 4) ** 2 * 1.5 + (column - 3) ** 2 > 4
    )
    return "".join(
        [
            box(5, 5, 90, 130, 4.5, fill=NAVY),
            box(8.5, 8.5, 83, 123, 2.5, fill="none", stroke=GOLD),
            *lattice,
            medallion(),
        ]
    )


def medallion() -> str:
    return at(
        50,
        70,
        dot(0, 0, 27, NAVY),
        dot(0, 0, 24.5, GOLD),
        dot(0, 0, 22.5, PAPER),
        dot(0, 0, 20, RED),
        stamp("sparkle", 0, 0, 1.6, PAPER, turn=45),
        stamp("sparkle", 0, 0, 2.1, GOLD),
        dot(0, 0, 3, NAVY),
    )


def symbol(name: str, *parts: str) -> str:
    return tag("symbol", use("blank"), rounded(*parts), id=name, viewBox="0 0 100 140")


def sprite() -> str:
    faces = [
        symbol(rank + letter, picture(rank, suit), index(rank, suit))
        for rank in RANKS
        for letter, suit in SUITS.items()
    ]
    rows = [shared_parts(), *faces, symbol("JOKER", joker()), symbol("back", back())]
    return tag("svg", "\n", *(f"{row}\n" for row in rows), xmlns=XMLNS) + "\n"


def icon() -> str:
    """Two fanned cards on a square of felt."""
    behind = box(-14, -20, 28, 40, 4.5, fill=GOLD)
    spade = at(-3, -2, shape(EMBLEMS["spade"], NAVY), scale=0.9)
    gap = box(-16, -22, 32, 44, 6.5, fill=FELT)
    front = box(-14, -20, 28, 40, 4.5, fill=PAPER)
    heart = at(0, 0, shape(EMBLEMS["heart"], RED), scale=1.15)
    parts = (
        box(0, 0, 64, 64, 14, fill=FELT),
        at(22, 30, behind, spade, turn=-14),
        at(42, 34, gap, front, heart, turn=12),
    )
    return tag("svg", *parts, xmlns=XMLNS, viewBox="0 0 64 64") + "\n"
