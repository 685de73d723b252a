"""The jack, queen, king and joker. Each head is drawn with the nose at the origin."""

from typing import NamedTuple

from .pen import (
    GOLD,
    LEAF,
    NAVY,
    OLD_GOLD,
    PAPER,
    RED,
    WHITE,
    at,
    dot,
    line,
    mirrored,
    shape,
    soft,
    stamp,
)

BLUSH = "#ee7f72"
STEEL = "#a9b6cc"
ROBE = "M13 70.3C14 56 30 48 51 48S86 56 87 70.3Z"


class Suit(NamedTuple):
    """A suit and the colours of its royal family."""

    emblem: str
    ink: str
    accent: str
    tint: str
    skin: str
    shade: str
    hair: str
    beard: str


def face(skin: str, shade: str) -> str:
    return (
        shape("M-13-12H13V0A13 13.5 0 0 1-13 0Z", skin)
        + mirrored(dot(8.6, 3, 2.6, BLUSH), dot(5.3, -2.3, 1.9, NAVY), dot(5.8, -3, 0.6, WHITE))
        + line("M-1.4 2q1.4 1.4 2.8 0", shade, 1.3)
    )


def grin() -> str:
    return shape("M-5 5.2Q0 6.6 5 5.2C4 12.4-4 12.4-5 5.2Z", NAVY) + shape(
        "M-3.7 6.2Q0 7.2 3.7 6.2L3 7.8Q0 8.6-3 7.8Z", WHITE
    )


def king(suit: Suit) -> str:
    return "".join(
        [
            shape(ROBE, suit.ink),
            shape("M39 55H61V70.3H39Z", suit.accent),
            shape("M25 55Q33 47 51 46Q68 47 76 55Q66 66 51 63Q35 66 25 55Z", WHITE),
            *(stamp("diamond", x, 55.5, 0.2, NAVY) for x in (32, 69)),
            at(52, 36, king_head(suit)),
            at(81, 60, sword(), dot(0, 0, 4.2, suit.skin)),
        ]
    )


def king_head(suit: Suit) -> str:
    return "".join(
        [
            mirrored(*(dot(x, y, 5, suit.beard) for x, y in ((12.5, -6), (14, 1)))),
            face(suit.skin, suit.shade),
            shape("M-14 0Q-12 8 0 4.5Q12 8 14 0C20 14 9 23 0 27C-9 23-20 14-14 0Z", suit.beard),
            shape("M-5 7.5a5 6.3 0 0 0 10 0Z", NAVY),
            shape("M-4 7H4V10Q0 11.6-4 10Z", WHITE),
            mirrored(
                line("M0 4.5C4 2 7 7.5 12 4C11 10 3 9.5 0 6.5", suit.hair, 0.8, fill=suit.hair),
                line("M3.2-6.3q2.3-1.2 4.6.2", suit.hair, 1.5),
            ),
            dot(0, 2.2, 2.3, suit.shade),
            shape("M-12-12C-13-27 13-27 12-12Z", suit.ink),
            soft("M-14-10-17-23-8-16 0-25 8-16 17-23 14-10Z", GOLD),
            line("M-13.8-10H13.8", OLD_GOLD, 2.6),
            mirrored(dot(17, -23.5, 2.2, GOLD)),
            dot(0, -25.5, 2.2, GOLD),
            stamp("diamond", 0, -16.5, 0.32, RED),
        ]
    )


def sword() -> str:
    return "".join(
        [
            shape("M-4-7V-42L0-50 4-42V-7Z", WHITE),
            shape("M0-7V-50L4-42V-7Z", STEEL),
            line("M-4-7V-42L0-50 4-42V-7", NAVY, 0.9),
            line("M-7.5-8.5Q0-4 7.5-8.5M0-6V5", GOLD, 3.4),
            dot(0, 6, 2.5, GOLD),
        ]
    )


def queen(suit: Suit) -> str:
    return "".join(
        [
            shape(ROBE, suit.ink),
            shape("M36 52H67L59 70.3H41Z", suit.accent),
            at(52, 36, queen_head(suit)),
            at(81, 60, flower(suit), dot(0, 0, 3.9, suit.skin)),
        ]
    )


def queen_head(suit: Suit) -> str:
    return "".join(
        [
            mirrored(
                shape(
                    "M-1-18C13-19 19-10 18 0C18 6 23 8 21 15C26 24 15 30 10 23L8 15H-1Z", suit.hair
                )
            ),
            shape("M-4 10V15L-10 17Q0 32 10 17L4 15V10Z", suit.skin),
            shape("M-4 10V14.5Q0 17 4 14.5V10Z", suit.shade),
            face(suit.skin, suit.shade),
            mirrored(
                shape("M-.5-15H14V-1Q11-6 7-7T0-11.5H-.5Z", suit.hair),
                line("M6.5-3 8.5-4.2", NAVY, 1),
                dot(13.6, 5.5, 2, GOLD),
                dot(8, 19.5, 1.7, WHITE),
                dot(4.6, 22.5, 1.7, WHITE),
            ),
            dot(0, 24.5, 2.7, GOLD),
            shape("M-4.2 6Q0 7.2 4.2 6C3 11.3-3 11.3-4.2 6Z", RED),
            mirrored(soft("M0-25 5.5-19Q7-16 13-20L10.5-13.5Q5-15.3 0-15.3Z", GOLD)),
            mirrored(dot(13.3, -21.3, 1.8, WHITE)),
            dot(0, -26, 1.8, WHITE),
            dot(0, -19, 2, suit.ink),
        ]
    )


def flower(suit: Suit) -> str:
    petals = (at(0, -34, dot(0, -5.3, 4.2, suit.accent), turn=72 * i) for i in range(5))
    return "".join(
        [
            line("M0 6Q-1.5-14 0-30", LEAF, 2),
            shape("M-.5-10Q0-20 9-20Q9-11-.5-10ZM-.5-15Q-7-16-7-23Q0-22-.5-15Z", LEAF),
            *petals,
            dot(0, -34, 4.4, PAPER),
            dot(0, -34, 3, GOLD),
        ]
    )


def jack(suit: Suit) -> str:
    return "".join(
        [
            shape(ROBE, suit.accent),
            shape("M29 53Q51 43 72 53L68 70.3H32Z", suit.ink),
            line("M30 54 32.5 69M71 54 67.5 69", GOLD, 2),
            dot(51.5, 60, 1.7, GOLD),
            dot(50.5, 66.5, 1.7, GOLD),
            at(52, 49, mirrored(soft("M0-2H10L14 2 7 9 0 3Z", WHITE))),
            at(52, 37, jack_head(suit), turn=-5),
        ]
    )


def jack_head(suit: Suit) -> str:
    return "".join(
        [
            shape("M-15-12H15Q19 0 15 7H-15Q-19 0-15-12Z", suit.hair),
            mirrored(dot(13.3, 0.5, 2.9, suit.skin)),
            face(suit.skin, suit.shade),
            grin(),
            shape("M-14-13H14V-3Q9-5 7-9Q2-4.5-3-6L-2-8.5Q-8-4-14-4Z", suit.hair),
            shape("M-15-10C-27-16-16-27 0-26C12-26 21-19 15-10Z", suit.ink),
            line("M-14.5-10Q0-14 14.5-10", suit.accent, 4),
            shape(
                "M10-13C11-24 24-28 38-21Q36-17 31-17L33-15Q29-11 24-13L25-10.5Q17-8 10-13Z", GOLD
            ),
            line("M11-13Q19-21 31-21", OLD_GOLD, 1),
            dot(10.5, -12.5, 2.8, WHITE),
            dot(10.5, -12.5, 1.4, RED),
        ]
    )


def jester() -> str:
    skin = "#fbd3b0"
    return "".join(
        [
            soft("M0 8H10Q18 10 23 17L12 17 13 26 0 19Z", RED),
            soft("M0 8H-10Q-18 10-23 17L-12 17-13 26 0 19Z", NAVY),
            soft("M-7 12H7V20L0 29-7 20Z", GOLD),
            mirrored(dot(23, 18, 2.3, GOLD), dot(13, 27, 2.3, GOLD), dot(13.3, 0, 2.8, skin)),
            dot(0, 30, 2.3, RED),
            face(skin, RED),
            grin(),
            dot(0, 1.8, 2.4, RED),
            shape("M-8-12C-9-26-2-38 11-36C4-32 7-22 8-12Z", LEAF),
            shape("M0-9C-3-26-24-30-26-8C-21-16-15-15-13.5-6Z", RED),
            shape("M0-9C3-26 24-30 26-8C21-16 15-15 13.5-6Z", NAVY),
            line("M-13-7Q0-12 13-7", GOLD, 3.6),
            mirrored(dot(26, -6.5, 2.8, GOLD)),
            dot(12.5, -35.5, 2.8, GOLD),
        ]
    )
