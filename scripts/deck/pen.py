"""The palette and drawing primitives.

Browsers disagree about styles, gradients, clips and masks in an external sprite, so everything
is a flat shape with presentation attributes.
"""

PAPER = "#fffaf0"
NAVY = "#1c2340"
RED = "#c8283c"
GOLD = "#f2b632"
OLD_GOLD = "#d18f1b"
FELT = "#14604a"
LEAF = "#2a9474"
WHITE = "#fff"


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """Write an element; underscores in attribute names become hyphens."""
    pairs = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name}{pairs}>{''.join(children)}</{name}>" if children else f"<{name}{pairs}/>"


def shape(path: str, colour: str) -> str:
    return tag("path", d=path, fill=colour)


def line(path: str, colour: str, width: float, fill: str = "none") -> str:
    return tag("path", d=path, fill=fill, stroke=colour, stroke_width=width)


def soft(path: str, colour: str) -> str:
    """Fill a shape and round its corners."""
    return line(path, colour, 1.5, fill=colour)


def dot(x: float, y: float, radius: float, colour: str) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=colour)


def box(x: float, y: float, width: float, height: float, radius: float, **paint: str) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, rx=radius, **paint)


def use(name: str, **attributes: str | float) -> str:
    return tag("use", href=f"#{name}", **attributes)


def rounded(*parts: str) -> str:
    """Give every line inside round ends and corners."""
    return tag("g", *parts, stroke_linecap="round", stroke_linejoin="round")


def placement(x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    steps = f"translate({x:g} {y:g})"
    if scale != 1:
        steps += f" scale({scale:g})"
    if turn:
        steps += f" rotate({turn:g})"
    return steps


def at(x: float, y: float, *parts: str, scale: float = 1, turn: float = 0) -> str:
    return tag("g", *parts, transform=placement(x, y, scale, turn))


def stamp(name: str, x: float, y: float, scale: float, colour: str, turn: float = 0) -> str:
    """Place one of the shared emblems, centred on (x, y)."""
    return use(name, transform=placement(x, y, scale, turn), fill=colour)


def mirrored(*parts: str) -> str:
    """Draw the parts and their reflection in the line x = 0."""
    return "".join(parts) + tag("g", *parts, transform="scale(-1 1)")


def both_ends(*parts: str) -> str:
    """Draw the parts, and again upside down at the other end of the card."""
    return "".join(parts) + tag("g", *parts, transform="rotate(180 50 70)")
