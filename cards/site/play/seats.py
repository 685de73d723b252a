"""Who sits at a table. The engine knows only players' numbers and names."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

from cards.limits import MAX_NAME

from .names import look_alike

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


@dataclass
class Seat:
    name: str
    face: str = ""  # Only a computer has one.
    owner: str = ""  # In a room: the token of the browser that the seat belongs to.
    has_stand_in: bool = False  # The computer plays it until its owner is back.
    wins: int = 0  # Across rematches.
    avatar: str = ""  # The face that a person chose.
    at_ending: str = ""  # In a room: the id of an earlier game that its owner has not yet left.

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
        seat = cls(name, face, owner, bool(saved["has_stand_in"]), int(saved["wins"]))
        seat.avatar, seat.at_ending = str(saved.get("avatar", "")), str(saved.get("at_ending", ""))
        return seat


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
