"""Who sits at a table. The engine knows only players' numbers and names."""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

from confusable_homoglyphs.confusables import confusables_data

from cards.limits import MAX_NAME

# Each computer's face in static/faces.svg, and the name that it goes by.
COMPUTERS = {"robot": "Robo", "owl": "Hoot", "fox": "Foxy"}
# The faces there that a person can pick, and what a screen reader calls each.
AVATARS = {
    "cat": "Cat",
    "frog": "Frog",
    "bear": "Bear",
    "rabbit": "Rabbit",
    "child": "Child with red hair",
    "friend": "Child with dark hair",
}
# Unicode counts these as letters, marks or symbols, but they show nothing.
_BLANKS = {*"\u034f\u115f\u1160\u2800\u3164\uffa0", *map(chr, range(0xFE00, 0xFE10))}


@dataclass
class Seat:
    name: str  # Empty for the only person at a table, if they gave none.
    face: str = ""  # Only a computer has one.
    owner: str = ""  # In a room: the token of the browser that the seat belongs to.
    has_stand_in: bool = False  # The computer plays it until its owner is back.
    wins: int = 0  # Across rematches.
    avatar: str = ""  # The face that a person chose.
    at_ending: str = ""  # In a room: the id of an earlier game that its owner has not yet left.

    @property
    def label(self) -> str:
        return self.name or "You"

    @property
    def is_computer(self) -> bool:
        return bool(self.face)

    @property
    def picture(self) -> str:
        return self.face or self.avatar

    @property
    def plays_itself(self) -> bool:
        return self.is_computer or self.has_stand_in

    def save(self) -> dict[str, Any]:
        return dict(vars(self))

    @classmethod
    def restore(cls, saved: Any) -> Self:
        name, face, owner = (str(saved[key]) for key in ("name", "face", "owner"))
        if name == "You":  # Up to 2.0, this was saved for a person with no name.
            name = ""
        seat = cls(name, face, owner, bool(saved["has_stand_in"]), int(saved["wins"]))
        seat.avatar, seat.at_ending = str(saved.get("avatar", "")), str(saved.get("at_ending", ""))
        return seat


def numbers_of_people(seats: Sequence[Seat]) -> list[int]:
    return [number for number, seat in enumerate(seats, 1) if not seat.is_computer]


def computer_for(seats: Sequence[Seat], name: str = "") -> Seat:
    """The first computer that is not at the table yet."""
    face = next(face for face in COMPUTERS if all(seat.face != face for seat in seats))
    if not name and is_taken(COMPUTERS[face], seats):
        name = f"{COMPUTERS[face]} the {face}"
    return Seat(free_name(name or COMPUTERS[face], seats), face)


def free_name(name: str, seats: Sequence[Seat]) -> str:
    """The name, with a number after it if it would look like one that is at the table."""
    if not is_taken(name, seats):
        return name
    numbered = (f"{name[: MAX_NAME - 2].rstrip()} {number}" for number in count(2))
    return next(each for each in numbered if not is_taken(each, seats))


def free_avatar(taken: Collection[str], wanted: str = "") -> str:
    """The wanted face, or another if that is taken. There are more faces than seats."""
    return next(each for each in (wanted, *AVATARS) if each in AVATARS and each not in taken)


def is_taken(name: str, seats: Sequence[Seat]) -> bool:
    return any(look_alike(name, seat.name) for seat in seats)


def look_alike(one: str, other: str) -> bool:
    """Whether two names would look the same on the screen."""
    one, other = visible_part(one), visible_part(other)
    if one.casefold() == other.casefold():
        return True
    one, other = _in_latin(one), _in_latin(other)
    # In many fonts a capital I is a small l.
    return one.casefold() == other.casefold() or one.replace("I", "l") == other.replace("I", "l")


def visible_part(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name)
    return "".join(c for c in plain if unicodedata.category(c)[0] not in "CZ" and c not in _BLANKS)


def _in_latin(name: str) -> str:
    return "".join(map(_latin_twin, name))


def _latin_twin(letter: str) -> str:
    """Such as A for the Cyrillic А."""
    if letter.isascii():
        return letter
    twins: list[str] = [twin["c"] for twin in confusables_data.get(letter, [])]
    return next((twin for twin in twins if twin.isascii()), letter)
