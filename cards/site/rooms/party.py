"""The people in a room, and what each of them may do. A room's row holds one of these."""

from dataclasses import dataclass, field
from itertools import count
from typing import Any, Self

from cards.engine import WarError
from cards.engine.describing import house_rules_in_words
from cards.engine.errors import damaged
from cards.engine.options import MOST_PLAYERS
from cards.engine.setup import require_version
from cards.inputs.setups import read_setup
from cards.site.play.seats import Seat, computer_for, free_avatar, free_name, is_taken, visible_part
from cards.site.play.table import WarTable
from cards.site.tactics.table import TacticsTable

EitherTable = WarTable | TacticsTable

VERSION = 1
MOST_REMOVED = 8  # Guests who are kept out. Past that, the first may come back.


@dataclass
class Party:
    rules: dict[str, str] | None  # As typed, for however many come. Tactics has none.
    seats: list[Seat]
    table: EitherTable | None = None
    last_replay: str = ""
    host: str = ""  # The owner of the seat that the lobby was handed to, if it was.
    removed: list[Seat] = field(default_factory=list)
    # Saved tables, by their ids: the last to end, and any that a player has not yet left.
    endings: dict[str, Any] = field(default_factory=dict)
    _opened: dict[str, EitherTable] = field(default_factory=dict, compare=False)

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

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_computer]

    @property
    def avatars(self) -> list[str]:
        return [seat.avatar for seat in self.people]

    @property
    def host_seat(self) -> Seat:
        return self.seat_of(self.host) or self.people[0]

    def seat_of(self, browser: str | None) -> Seat | None:
        """The seat that belongs to a browser. Any other only watches."""
        return next((seat for seat in self.seats if browser and seat.owner == browser), None)

    def has_removed(self, browser: str | None) -> bool:
        return any(seat.owner == browser for seat in self.removed)

    def rules_in_words(self) -> list[str]:
        if self.rules is None:
            return []
        return house_rules_in_words(read_setup(self.rules).setup.rules)

    # In the lobby. Seats are asked for by name, so that a second tap finds nobody else.

    def join(self, browser: str, name: str, avatar: str = "") -> None:
        if self.seat_of(browser):
            return
        if self.has_removed(browser):
            raise WarError("The host took you out of this room. Ask them to let you back in.")
        self._require_a_free_seat()
        if not visible_part(name):
            unnamed = (f"Player {number}" for number in count(len(self.seats) + 1))
            name = next(each for each in unnamed if not is_taken(each, self.seats))
        if is_taken(name, self.seats):
            raise WarError("Someone here has that name already. Please add a letter to yours.")
        self.seats.append(Seat(name, owner=browser, avatar=free_avatar(self.avatars, avatar)))

    def update_host(self, asked: Seat) -> None:
        """The host takes the new face and name, unless someone has them or no name was typed."""
        host = self.host_seat
        if asked.avatar not in self.avatars:
            host.avatar = asked.avatar
        others = [seat for seat in self.seats if seat is not host]
        if asked.name != "Player 1" and not is_taken(asked.name, others):
            host.name = asked.name

    def add_computer(self) -> None:
        self._require_a_free_seat()
        if not self.is_tactics:
            self.seats.append(computer_for(self.seats))

    def remove(self, name: str) -> None:
        seat = self._named(name)
        if seat and seat is not self.host_seat:
            self.seats.remove(seat)
            if seat.owner:
                self.removed = [*self.removed, seat][-MOST_REMOVED:]

    def let_back_in(self, name: str) -> None:
        """They get their seat back. If the room is full, they may join once a seat is free."""
        for seat in [seat for seat in self.removed if seat.name == name]:
            self.removed.remove(seat)
            if not self.is_full:
                self.join(seat.owner, free_name(seat.name, self.seats), seat.avatar)

    def leave(self, seat: Seat) -> None:
        """If that is the host, the next person becomes it. The last person stays."""
        if len(self.people) > 1:
            self.seats.remove(seat)

    def hand_over(self, name: str) -> None:
        if (seat := self._named(name)) and seat.owner:
            self.host = seat.owner

    def start(self, *, without_host: bool = False) -> None:
        if len(self.seats) < 2:
            raise WarError("It takes two to play, so the game can start once a friend is here.")
        self.host_seat.has_stand_in = without_host
        if self.rules is None:
            self.table = TacticsTable.begin(self.seats)
        else:
            players = {"players": str(len(self.seats))}
            self.table = WarTable.begin(read_setup(self.rules | players).setup, self.seats)

    def _named(self, name: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.name == name), None)

    def _require_a_free_seat(self) -> None:
        if self.table or self.is_full:
            raise WarError("There is no seat left, but you can stay and watch.")

    # At the table.

    def deal_again(self) -> None:
        """Everyone stays at the ending, until they choose to leave it for the new game."""
        ended = self.table
        assert ended and ended.is_over
        saved = ended.save()
        for seat in self.people:
            seat.at_ending = seat.at_ending or ended.id
            seat.has_stand_in = False  # Or it would play the new game before anyone had joined.
        wanted = {seat.at_ending for seat in self.people}
        self.endings = {id: each for id, each in self.endings.items() if id in wanted}
        self.endings[ended.id] = saved
        self.last_replay = ended.replay_url
        self.table = ended.again()
        self.seats = self.table.seats

    def ending(self, table_id: str) -> EitherTable | None:
        if table_id in self.endings and table_id not in self._opened:
            self._opened[table_id] = _kind_of(self.rules).restore(self.endings[table_id])
        return self._opened.get(table_id)

    def save(self) -> dict[str, Any]:
        saved: dict[str, Any] = {"version": VERSION, "rules": self.rules}
        if self.table:
            saved["table"] = self.table.save()
        else:
            saved["seats"] = [seat.save() for seat in self.seats]
        extras = {
            "last_replay": self.last_replay,
            "host": self.host,
            "removed": [seat.save() for seat in self.removed],
            "endings": self.endings,
        }
        return saved | {name: value for name, value in extras.items() if value}

    @classmethod
    def restore(cls, saved: Any) -> Self:
        with damaged("room"):
            require_version(saved["version"], VERSION)
            rules = None if saved["rules"] is None else dict(saved["rules"])
            table = _kind_of(rules).restore(saved["table"]) if "table" in saved else None
            party = cls(
                rules,
                table.seats if table else [*map(Seat.restore, saved["seats"])],
                table,
                last_replay=str(saved.get("last_replay", "")),
                host=str(saved.get("host", "")),
                removed=[*map(Seat.restore, saved.get("removed", []))],
                endings=dict(saved.get("endings", {})),
            )
            if not all(isinstance(text, str) for text in (rules or {}).values()):
                raise TypeError("rules are kept as typed")
            if not party.people or (party.is_tactics and party.people != party.seats):
                raise ValueError("a room needs a person, and one of Tactics is only for people")
            return party


def _kind_of(rules: dict[str, str] | None) -> type[EitherTable]:
    return TacticsTable if rules is None else WarTable
