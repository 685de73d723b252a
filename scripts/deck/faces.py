"""The players' heads, and the looks that any of them can wear. Each is 64 units square."""

from .pen import (
    GOLD,
    NAVY,
    OLD_GOLD,
    PAPER,
    RED,
    WHITE,
    at,
    box,
    dot,
    line,
    mirrored,
    rounded,
    shape,
    soft,
    tag,
)

STEEL, SKY, BROWN, TAN = "#8fa6c4", "#d3e0f5", "#9c6238", "#fde6b8"
ORANGE, OLIVE, PINK, BLUE = "#f0803c", "#6f8f45", "#f0778a", "#4f7fd0"


def both_sides(*parts: str) -> str:
    """Parts drawn to the right of the nose, at x = 0, and their reflection."""
    return at(32, 0, mirrored(*parts))


def robot() -> str:
    aerial = line("M32 17V8", STEEL, 3) + dot(32, 6.5, 4.5, RED)
    head = box(8, 16, 48, 44, 12, fill=STEEL) + box(13, 23, 38, 32, 8, fill=SKY)
    return aerial + both_sides(box(21, 30, 9, 16, 3, fill=GOLD)) + head


def owl() -> str:
    head = both_sides(soft("M8 16 25 5 25 30Z", BROWN)) + box(6, 12, 52, 49, 23, fill=BROWN)
    mask = both_sides(dot(9, 35, 13.5, TAN)) + dot(32, 46, 12.5, TAN)
    return head + mask + soft("M29 39H35L32 44Z", ORANGE)


def fox() -> str:
    ears = both_sides(soft("M5 17 24 3 25 30Z", ORANGE), shape("M12 17 21 10 21.5 23Z", NAVY))
    head = both_sides(soft("M0 14C14 14 25 22 30 41 23 53 10 61 0 61Z", ORANGE))
    cheeks = both_sides(soft("M0 42C7 42 17 38 29 41.5 22 53 10 60.5 0 60.5Z", PAPER))
    return ears + head + cheeks + dot(32, 42, 2.8, NAVY)


def person(skin: str) -> str:
    return both_sides(dot(22, 38, 4.5, skin)) + box(10, 14, 44, 47, 21, fill=skin)


def recruit() -> str:
    helmet = soft("M8 25C8-2 56-2 56 25Z", OLIVE) + box(4, 22, 56, 5, 2.5, fill="#566f35")
    return person("#fbc9a4") + both_sides(dot(16, 44, 3.2, PINK)) + helmet


def captain() -> str:
    cap = soft("M12 22 5 12C20 1 44 1 59 12L52 22Z", BLUE) + soft("M11 21H53L49 27H15Z", NAVY)
    hair = both_sides(dot(22, 50, 7, "#3d2620"), dot(21, 31, 6, "#3d2620"))
    return hair + person("#c98d5f") + cap + dot(32, 13, 4.2, GOLD)


def general() -> str:
    hat = "M1 26C14 22 17 4 32 4S50 22 63 26Z"
    whiskers = both_sides(soft("M0 41C7 38 12 46 19 41 17 49 6 49 0 44Z", WHITE))
    badge = dot(32, 16, 5, GOLD) + dot(32, 16, 2.4, RED)
    return person("#e5ac7e") + whiskers + line(hat, OLD_GOLD, 2, fill=NAVY) + badge


def child() -> str:
    hair = soft("M10 32C6 4 58 4 54 32 48 27 44 22 42 19 34 26 20 24 10 32Z", "#a8481f")
    return person("#fbd3b0") + both_sides(dot(16, 44, 3.2, PINK)) + hair


def friend() -> str:
    fringe = soft("M10 31C8 5 56 5 54 31 44 20 20 20 10 31Z", "#353a5c")
    return person("#bd7d4f") + both_sides(dot(20, 12, 9, "#353a5c")) + fringe


def cat() -> str:
    fur = "#b4b2b8"
    ears = both_sides(soft("M6 18 24 4 26 31Z", fur), soft("M14 18 21.5 11 22.5 24Z", PINK))
    stripes = line("M32 16V23M25 17 26 22M39 17 38 22", "#6b6a75", 2.4)
    whiskers = both_sides(line("M18 43 30 41M18 47 29 50", "#6b6a75", 1.5))
    nose = soft("M29.5 41H34.5L32 44Z", RED)
    return ears + box(5, 14, 54, 47, 23, fill=fur) + stripes + whiskers + nose


def frog() -> str:
    green = "#7cc95a"
    bumps = both_sides(dot(11, 25, 14, green))
    cheeks = both_sides(dot(10, 33, 8, WHITE), dot(21, 46, 3.6, PINK))
    return bumps + box(2, 24, 60, 37, 18.5, fill=green) + cheeks


def bear() -> str:
    fur = "#c48a55"
    ears = both_sides(dot(20, 15, 10, fur), dot(20, 15, 5, TAN))
    muzzle = dot(32, 48, 11, TAN) + box(28, 40, 8, 5, 2.5, fill=NAVY)
    return ears + box(6, 12, 52, 49, 24, fill=fur) + muzzle


def rabbit() -> str:
    fur = "#cdb8ee"
    ears = both_sides(box(4, 0, 14, 34, 7, fill=fur), box(8, 5, 6, 19, 3, fill=PINK))
    cheeks = both_sides(dot(17, 45, 3.2, PINK)) + soft("M29.5 41H34.5L32 44Z", RED)
    return ears + box(8, 21, 48, 40, 20, fill=fur) + cheeks


def open_eyes(radius: float) -> str:
    return both_sides(dot(9, 35, radius, NAVY), dot(10, 33.8, radius / 3, WHITE))


LOOKS = {
    "calm": open_eyes(3.4) + line("M26 49Q32 54 38 49", NAVY, 2.4),
    "keen": open_eyes(4.2)
    + both_sides(line("M5 28Q10 25 14 28.5", NAVY, 2.2))
    + dot(32, 51, 3.8, NAVY),
    "sad": open_eyes(3.2)
    + both_sides(line("M5 28 14 31", NAVY, 2))
    + line("M26 53Q32 48 38 53", NAVY, 2.4)
    + soft("M46 39C42 45 50 45 46 39Z", BLUE),
    "glad": both_sides(line("M5 37Q9 30 13 37", NAVY, 2.6))
    + soft("M25 48H39C38 57 26 57 25 48Z", NAVY)
    + box(29, 52, 6, 3, 1.5, fill=PINK),
}
HEADS = (robot, owl, fox, recruit, captain, general, child, friend, cat, frog, bear, rabbit)


def faces() -> str:
    drawings = {head.__name__: head() for head in HEADS} | LOOKS
    rows = [
        tag("symbol", rounded(drawing), id=name, viewBox="0 0 64 64") + "\n"
        for name, drawing in drawings.items()
    ]
    return tag("svg", "\n", *rows, xmlns="http://www.w3.org/2000/svg") + "\n"
