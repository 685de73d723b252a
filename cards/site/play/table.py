"""What every game at a table answers, so that no view asks which game it has."""

from abc import ABC, abstractmethod
from datetime import timedelta
from typing import Any, ClassVar, Self

from cards.engine import WarError

from .scene import Scene
from .seats import Seat


class Table(ABC):
    """A game and who sits at it: the one value that a session or a room keeps.

    Every page is drawn from this and from who is looking, so no sentence is stored. Players are
    numbered from 1, and `you` is the viewer's number, or None for someone who only watches.
    """

    template: ClassVar[str]  # Holds the parts of the page that are the game's own.
    stand_in_after: ClassVar[timedelta]  # How long a room waits for a player's move.

    id: str  # What browsers know the game by, since the seed would give the cards away.
    seats: list[Seat]

    @property
    @abstractmethod
    def turn(self) -> str:
        """Names the move that is due. A request that brings any other turn is stale."""

    @property
    @abstractmethod
    def progress(self) -> int:
        """Goes up with each card that is turned, so a page can tell the later of two answers."""

    @property
    @abstractmethod
    def waiting_for(self) -> list[int]:
        """The people whose move it is."""

    @property
    @abstractmethod
    def has_begun(self) -> bool:
        """Whether any person has moved."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @property
    @abstractmethod
    def is_waiting(self) -> bool:
        """Whether its players must be asked before a new game takes its place."""

    @property
    @abstractmethod
    def is_settled(self) -> bool:
        """Whether the game goes on though nothing that a person does can change its result."""

    @property
    @abstractmethod
    def choices(self) -> object:
        """Equal for two tables that were asked for in the same way."""

    @abstractmethod
    def play(self, number: int, card: str = "") -> None:
        """A person's move, and the computers' that follow. One out of turn changes nothing."""

    @abstractmethod
    def let_computers_move(self) -> None:
        """Call it when a seat has got a stand-in."""

    @abstractmethod
    def finish(self) -> None:
        """Skip to the end."""

    @abstractmethod
    def again(self) -> Self:
        """A new deal for the same seats, who keep their wins."""

    @abstractmethod
    def scene(self, you: int | None) -> Scene: ...

    @property
    @abstractmethod
    def replay_url(self) -> str:
        """It gives the cards away, so it is only for a game that is over."""

    @abstractmethod
    def review_url(self, you: int | None) -> str:
        """Where an ending asks how the game went. Working that out is too slow for a move."""

    @abstractmethod
    def save(self) -> dict[str, Any]: ...

    @classmethod
    @abstractmethod
    def restore(cls, saved: Any) -> Self: ...

    def give_up(self, number: int) -> None:
        raise WarError("This game cannot be given up.")

    def retry_url(self, you: int) -> str:
        """Where to post to play the same deal again, in a game where that is worth doing."""
        return ""

    def lesson(self, you: int) -> str:
        """The line that someone new to the game needs just now, if any."""
        return ""

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats, 1) if not seat.is_computer]
