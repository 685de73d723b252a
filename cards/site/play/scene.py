"""What the scenes of both games share. A scene is a table as one viewer sees it."""

from dataclasses import dataclass
from typing import NamedTuple

from .reactions import Reaction
from .seats import Seat
from .sides import Side

BANNER_NAME = 10  # Characters. The banner has one line, and must keep its verb.


class Place(NamedTuple):
    where: str
    key: str
    side: Side
    seat: Seat
    reaction: Reaction
    is_awaited: bool
    colour: int  # Which of the style sheet's four.

    @property
    def classes(self) -> str:
        states = {
            "awaited": self.is_awaited,
            "has-wars": self.side.wars,
            "speaks": self.reaction.remark,
        }
        in_force = [name for name, applies in states.items() if applies]
        return " ".join([self.where, f"seat-{self.colour}", self.side.state, *in_force])


class Caption(NamedTuple):
    mood: str  # For the style sheet and the sounds.
    banner: str
    detail: str = ""


@dataclass
class Scene:
    places: list[Place]  # By seat.
    battles: int
    wars: int
    caption: Caption
    said: str
    heard: str  # What a screen reader is told besides.

    confetti = range(24)
