"""A game of Tactics at a table."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple, Self

from cards.engine import Card
from cards.engine.errors import damaged
from cards.engine.setup import require_version
from cards.site.play.seats import Seat, numbers_of_people
from cards.tactics import OPPONENTS, Tactics
from cards.tactics.advice import certain_winner
from cards.tactics.game import other
from cards.text import counted

from .links import tactics_url

VERSION = 1
STAND_IN = "captain"  # It thinks for no time, so a room's moves stay cheap.
YOU, GENERAL, FRIEND, YOURSELF = "you", "general", "friend", "yourself"
WHOSE = {YOU: "You", GENERAL: "The general", FRIEND: "Your friend", YOURSELF: "Your last try"}


class DealScore(NamedTuple):
    """Somebody's score on a deal, which a player of the same deal tries to beat."""

    whose: str
    cards: int
    opponents_cards: int
    gave_up: bool = False

    @classmethod
    def of(cls, whose: str, game: Tactics, player: int) -> Self:
        own, theirs = (game.captured[each - 1] for each in (player, other(player)))
        return cls(whose, own, theirs, gave_up=not game.is_over)

    @property
    def name(self) -> str:
        return WHOSE[self.whose]

    @property
    def score(self) -> str:
        score = f"{self.cards} to {self.opponents_cards}"
        return f"gave up at {score}" if self.gave_up else score

    def compared_with(self, theirs: Self) -> str:
        """How the player did beside somebody else. An unfinished game has no score to compare."""
        if self.gave_up or theirs.gave_up:
            return ""
        them, more = theirs.name.lower(), self.cards - theirs.cards
        if more > 0:
            return f"You took {counted(more, 'card')} more than {them}. Well done!"
        if more < 0:
            return f"You took {counted(-more, 'card')} fewer than {them}."
        return f"You took as many cards as {them}."

    @classmethod
    def restore(cls, saved: Any) -> Self:
        whose, cards, opponents_cards, gave_up = saved
        if whose not in WHOSE:
            raise ValueError("nobody's score")
        return cls(whose, int(cards), int(opponents_cards), bool(gave_up))


def computer_seat(opponent: str) -> Seat:
    return Seat(opponent.capitalize(), opponent)


@dataclass
class TacticsTable:
    """It answers as `WarTable` does, so a slot or a room can keep either."""

    template = "tactics/game.html"

    id: str
    game: Tactics
    seats: list[Seat]  # The first has the first lead.
    stood_in: list[int] = field(default_factory=list)  # Moves not played by their people, from 1.
    gave_up: int | None = None
    to_beat: DealScore | None = None  # On a deal that somebody has played.
    day: date | None = None  # The day whose deal this is.
    friends_score: DealScore | None = None  # From a challenge to the day's deal.

    @classmethod
    def begin(cls, seats: list[Seat], game: Tactics | None = None) -> Self:
        """A new deal, unless it is given a game to go on with."""
        game = game or Tactics()
        table = cls(secrets.token_hex(8), game, seats, [move.number for move in game.history])
        table.let_computers_move()
        return table

    def again(self) -> Self:
        """The first lead passes to the other player."""
        return self.begin([replace(seat) for seat in reversed(self.seats)])

    @property
    def people(self) -> list[int]:
        return numbers_of_people(self.seats)

    @property
    def turn(self) -> str:
        return f"{self.id}.{self.progress}"

    @property
    def progress(self) -> int:
        return len(self.game.history) + (1 if self.gave_up else 0)

    @property
    def waiting_for(self) -> list[int]:
        return [self.game.to_move] if self.game.to_move and not self.gave_up else []

    @property
    def has_begun(self) -> bool:
        own = [move for move in self.game.history if move.number not in self.stood_in]
        return bool(self.gave_up) or any(move.player in self.people for move in own)

    @property
    def is_over(self) -> bool:
        return self.game.is_over or bool(self.gave_up)

    @property
    def winner(self) -> int | None:
        return other(self.gave_up) if self.gave_up else self.game.winner

    @property
    def is_waiting(self) -> bool:
        return self.has_begun and not self.is_over

    @property
    def is_settled(self) -> bool:
        return not self.is_over and certain_winner(self.game) is not None

    @property
    def choices(self) -> object:
        """On a deal that somebody has played, the deal and the moves kept are chosen too."""
        if self.to_beat:
            return self.opponent, self.to_beat, self.game.seed, self.game.game, self.stood_in
        return self.opponent

    @property
    def opponent(self) -> str:
        """The computer's face, which is also its name in OPPONENTS. In a room there is none."""
        return self.seats[0].face or self.seats[1].face

    def play(self, number: int, card: str) -> None:
        held = {str(each): each for each in self.game.view(number).hand}
        if number == self.game.to_move and card in held:
            self._lay(held[card])
            self.let_computers_move()

    def let_computers_move(self, *, for_everyone: bool = False) -> None:
        while number := self.game.to_move:
            seat = self.seats[number - 1]
            if not (for_everyone or seat.plays_itself):
                return
            choose = OPPONENTS[seat.face or STAND_IN]
            self._lay(choose(self.game.view(number)))
            if not seat.is_computer:
                self.stood_in.append(len(self.game.history))

    def finish(self) -> None:
        self.let_computers_move(for_everyone=True)

    def give_up(self, number: int) -> None:
        self.gave_up = number
        self.seats[other(number) - 1].wins += 1

    def _lay(self, card: Card) -> None:
        self.game.play(card)
        if self.game.winner:
            self.seats[self.game.winner - 1].wins += 1

    @property
    def replay_url(self) -> str:
        return tactics_url(self.game, self.gave_up)

    def save(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "id": self.id,
            "game": self.game.save(),
            "seats": [seat.save() for seat in self.seats],
            "stood_in": list(self.stood_in),
            "gave_up": self.gave_up,
            "mark": list(self.to_beat) if self.to_beat else None,
            "friends_mark": list(self.friends_score) if self.friends_score else None,
            "day": self.day.isoformat() if self.day else None,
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
            table = cls(str(saved["id"]), game, [first, second], stood_in)
            table.gave_up = saved.get("gave_up")
            if table.gave_up not in (None, 1, 2):
                raise ValueError("not a player")
            table.to_beat = DealScore.restore(saved["mark"]) if saved.get("mark") else None
            if saved.get("friends_mark"):
                table.friends_score = DealScore.restore(saved["friends_mark"])
            table.day = date.fromisoformat(saved["day"]) if saved.get("day") else None
            return table
