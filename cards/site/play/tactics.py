"""A game of Tactics at a table."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.urls import reverse
from django.utils.http import urlencode

from cards import limits
from cards.engine import Card, WarError
from cards.engine.errors import damaged
from cards.engine.setup import require_version
from cards.site.links import tactics_query, tactics_url
from cards.tactics import OPPONENTS, Tactics

from .lessons import lesson
from .seats import Seat
from .table import Table
from .tactics_scene import TacticsScene, tactics_scene

VERSION = 1
STAND_IN = "captain"  # It thinks for no time, so a room's moves stay cheap.


@dataclass
class TacticsTable(Table):
    template = "play/games/tactics.html"
    stand_in_after = limits.STAND_IN_AFTER_THOUGHT

    id: str
    game: Tactics
    seats: list[Seat]  # The first has the first lead.
    stood_in: list[int] = field(default_factory=list)  # The moves that a stand-in made, from 1.

    @classmethod
    def begin(cls, seats: list[Seat]) -> Self:
        table = cls(secrets.token_hex(8), Tactics(), seats)
        table.let_computers_move()
        return table

    def again(self) -> Self:
        """The first lead passes to the other player."""
        return self.begin([replace(seat) for seat in reversed(self.seats)])

    @property
    def turn(self) -> str:
        return f"{self.id}.{len(self.game.history)}"

    @property
    def progress(self) -> int:
        return len(self.game.history)

    @property
    def waiting_for(self) -> list[int]:
        return [self.game.to_move] if self.game.to_move else []

    @property
    def has_begun(self) -> bool:
        return any(move.player in self.people for move in self.game.history)

    @property
    def is_over(self) -> bool:
        return self.game.is_over

    @property
    def is_waiting(self) -> bool:
        return self.has_begun and not self.is_over

    @property
    def is_settled(self) -> bool:
        return False

    @property
    def choices(self) -> object:
        return self.opponent

    @property
    def opponent(self) -> str:
        """The computer's face, which is also its name in OPPONENTS. In a room there is none."""
        return self.seats[0].face or self.seats[1].face

    def play(self, number: int, card: str = "") -> None:
        held = {str(each): each for each in self.game.view(number).hand}
        if number == self.game.to_move and card in held:
            self._lay(held[card])
            self.let_computers_move()

    def let_computers_move(self) -> None:
        while (number := self.game.to_move) and (seat := self.seats[number - 1]).plays_itself:
            choose = OPPONENTS[seat.face or STAND_IN]
            self._lay(choose(self.game.view(number)))
            if seat.has_stand_in:
                self.stood_in.append(len(self.game.history))

    def finish(self) -> None:
        raise WarError("A game of Tactics is played to its end.")

    def _lay(self, card: Card) -> None:
        self.game.play(card)
        if self.game.winner:
            self.seats[self.game.winner - 1].wins += 1

    def scene(self, you: int | None) -> TacticsScene:
        return tactics_scene(self, you)

    def lesson(self, you: int) -> str:
        return lesson(self.game.view(you))

    @property
    def replay_url(self) -> str:
        return tactics_url(self.game)

    def review_url(self, you: int | None) -> str:
        if not you:
            return ""
        # Nobody is blamed for what a stand-in played for them.
        skipped = [("skip", str(move)) for move in self.stood_in]
        query = [*tactics_query(self.game), ("you", str(you)), *skipped]
        return f"{reverse('tactics-review')}?{urlencode(query)}"

    def save(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "id": self.id,
            "game": self.game.save(),
            "seats": [seat.save() for seat in self.seats],
            "stood_in": list(self.stood_in),
        }

    @classmethod
    def restore(cls, saved: Any) -> Self:
        with damaged("game"):
            require_version(saved["version"], VERSION)
            first, second = map(Seat.restore, saved["seats"])
            if not {first.face, second.face} <= {"", *OPPONENTS}:
                raise ValueError("not an opponent")
            game = Tactics.restore(saved["game"])
            stood_in = [n for n in range(1, len(game.history) + 1) if n in saved["stood_in"]]
            return cls(str(saved["id"]), game, [first, second], stood_in)
