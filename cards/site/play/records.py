"""A browser's results against the computer, which its session keeps."""

from contextlib import suppress
from dataclasses import asdict, dataclass

from django.contrib.sessions.backends.base import SessionBase

from cards.engine import Game, Outcome
from cards.engine.setup import require_version
from cards.tactics import OPPONENTS

from .tactics import TacticsTable
from .war import WarTable

RECORD_VERSION = TACTICS_RECORD_VERSION = 1
PERSON = 1  # At War against the computer, the person is player 1.


@dataclass
class Scorecard:
    played: int = 0
    won: int = 0
    longest: int = 0  # In battles.

    def add(self, game: Game) -> None:
        self.played += 1
        if game.winner and game.winner.number == PERSON:
            self.won += 1
        if game.outcome in (Outcome.WIN, Outcome.DRAW):
            self.longest = max(self.longest, game.battles)


def load_record(session: SessionBase) -> Scorecard:
    try:
        require_version(session["record"]["version"], RECORD_VERSION)
        return Scorecard(**{name: int(session["record"][name]) for name in asdict(Scorecard())})
    except (LookupError, TypeError, ValueError):
        return Scorecard()


def add_to_record(session: SessionBase, table: WarTable) -> None:
    record = load_record(session)
    record.add(table.game)
    session["record"] = {"version": RECORD_VERSION, **asdict(record)}


@dataclass
class HeadToHead:
    """At Tactics, against one opponent."""

    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def load_tactics_record(session: SessionBase) -> dict[str, HeadToHead]:
    with suppress(LookupError, TypeError, ValueError):
        saved = session["tactics-record"]
        require_version(saved["version"], TACTICS_RECORD_VERSION)
        return {
            name: HeadToHead(**{key: int(count) for key, count in dict(saved[name]).items()})
            for name in OPPONENTS
        }
    return {name: HeadToHead() for name in OPPONENTS}


def is_new_to_tactics(session: SessionBase) -> bool:
    return not any(results.played for results in load_tactics_record(session).values())


def add_to_tactics_record(session: SessionBase, table: TacticsTable) -> None:
    record, winner = load_tactics_record(session), table.winner
    results = record[table.opponent]
    if winner is None:
        results.drawn += 1
    elif winner in table.people:
        results.won += 1
    else:
        results.lost += 1
    saved = {name: asdict(each) for name, each in record.items()}
    session["tactics-record"] = {"version": TACTICS_RECORD_VERSION, **saved}
