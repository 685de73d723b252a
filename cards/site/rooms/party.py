"""The people in a room, and what each of them may do. A room's row holds one of these."""

from dataclasses import dataclass
from itertools import count
from typing import Any, Self

from cards.engine import WarError
from cards.engine.describing import house_rules_in_words
from cards.engine.errors import damaged
from cards.engine.options import MOST_PLAYERS
from cards.engine.setup import require_version
from cards.inputs.setups import read_setup
from cards.site.play.seats import Seat, computer_for, is_taken
from cards.site.play.table import Table
from cards.site.play.tactics import TacticsTable
from cards.site.play.war import WarTable

VERSION = 1
HOST = 1


@dataclass
class Party:
    rules: dict[str, str] | None  # As typed, for however many come. Tactics has none.
    seats: list[Seat]
    table: Table | None = None
    last_replay: str = ""  # One player's rematch takes the ending from everyone's screen.

    @property
    def is_tactics(self) -> bool:
        return self.rules is None

    @property
    def size(self) -> int:
        if self.rules is None:
            return 2
        pickups = self.rules.get("pickup", "")
        return read_setup(self.rules).setup.rules.players if "," in pickups else MOST_PLAYERS

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= self.size

    def number_of(self, browser: str | None) -> int | None:
        """The seat that belongs to a browser. Any other only watches."""
        owners = [seat.owner for seat in self.seats]
        return owners.index(browser) + 1 if browser and browser in owners else None

    def join(self, browser: str, name: str) -> None:
        if self.number_of(browser):
            return
        self._require_a_free_seat()
        if is_taken(name, self.seats):
            raise WarError("Someone here has that name already. Please add a letter to yours.")
        unnamed = (f"Player {number}" for number in count(len(self.seats) + 1))
        name = name or next(each for each in unnamed if not is_taken(each, self.seats))
        self.seats.append(Seat(name, owner=browser))

    def add_computer(self) -> None:
        self._require_a_free_seat()
        if self.rules is not None:
            self.seats.append(computer_for(self.seats))

    def remove(self, name: str) -> None:
        """By name, since a second tap on the same button must not remove the next in line."""
        if not self.table:
            self.seats[HOST:] = [seat for seat in self.seats[HOST:] if seat.name != name]

    def change_to(self, other: "Party") -> None:
        """Take the host's new choices, and keep the guests, if that can be done."""
        host = other.seats[0]
        if self.table or host.owner != self.seats[0].owner or len(self.seats) > other.size:
            return
        has_computers = any(seat.face for seat in self.seats)
        if is_taken(host.name, self.seats[HOST:]) or (has_computers and other.is_tactics):
            return
        self.rules, self.seats[0] = other.rules, host

    def rules_in_words(self) -> list[str]:
        if self.rules is None:
            return []
        return house_rules_in_words(read_setup(self.rules).setup.rules)

    def start(self) -> None:
        if len(self.seats) < 2:
            raise WarError("It takes two to play, so the game can start once a friend is here.")
        if self.rules is None:
            self.table = TacticsTable.begin(self.seats)
        else:
            players = {"players": str(len(self.seats))}
            self.table = WarTable.begin(read_setup(self.rules | players).setup, self.seats)

    def set_table(self, table: Table) -> None:
        """The same game after a move, or the next."""
        if self.table and self.table.id != table.id:
            self.last_replay = self.table.replay_url
        self.table, self.seats = table, table.seats

    def stand_in_for(self, number: int) -> None:
        if self.table and number in self.table.waiting_for:
            self.seats[number - 1].has_stand_in = True
            self.table.let_computers_move()

    def _require_a_free_seat(self) -> None:
        if self.table or self.is_full:
            raise WarError("There is no seat left, but you can stay and watch.")

    def save(self) -> dict[str, Any]:
        saved: dict[str, Any] = {"version": VERSION, "rules": self.rules}
        if self.last_replay:
            saved["last_replay"] = self.last_replay
        if self.table:
            return saved | {"table": self.table.save()}
        return saved | {"seats": [seat.save() for seat in self.seats]}

    @classmethod
    def restore(cls, saved: Any) -> Self:
        with damaged("room"):
            require_version(saved["version"], VERSION)
            rules = None if saved["rules"] is None else dict(saved["rules"])
            kind = TacticsTable if rules is None else WarTable
            table = kind.restore(saved["table"]) if "table" in saved else None
            seats = table.seats if table else [*map(Seat.restore, saved["seats"])]
            if not all(isinstance(text, str) for text in (rules or {}).values()):
                raise TypeError("rules are kept as typed")
            if rules is None and any(seat.face for seat in seats):
                raise ValueError("a room of Tactics is for people")
            return cls(rules, seats, table, str(saved.get("last_replay", "")))
