"""Who sits at a table. The engine knows only players' numbers and names."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

# Each computer's face in static/faces.svg, and the name that it goes by.
COMPUTERS = {"robot": "Robo", "owl": "Hoot", "fox": "Foxy"}


@dataclass
class Seat:
    name: str
    face: str = ""  # Only a computer has one.
    owner: str = ""  # In a room: the token of the browser that the seat belongs to.
    has_stand_in: bool = False  # The computer plays it until its owner is back.
    wins: int = 0  # Across rematches.

    @property
    def plays_itself(self) -> bool:
        return bool(self.face) or self.has_stand_in

    def save(self) -> dict[str, Any]:
        return dict(vars(self))

    @classmethod
    def restore(cls, saved: Any) -> Self:
        name, face, owner = (str(saved[key]) for key in ("name", "face", "owner"))
        return cls(name, face, owner, bool(saved["has_stand_in"]), int(saved["wins"]))


def computer_for(seats: Sequence[Seat]) -> Seat:
    """The first computer that is not at the table yet."""
    face = next(face for face in COMPUTERS if all(seat.face != face for seat in seats))
    name = COMPUTERS[face]
    return Seat(f"{name} the {face}" if is_taken(name, seats) else name, face)


def is_taken(name: str, seats: Sequence[Seat]) -> bool:
    return name.casefold() in (seat.name.casefold() for seat in seats)
