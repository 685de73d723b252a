"""A browser's results against the computer, which its session keeps."""

from dataclasses import asdict, dataclass

from django.contrib.sessions.backends.base import SessionBase

from cards.engine import Outcome
from cards.engine.setup import require_version

from .table import WarTable

VERSION = 1


@dataclass
class Scorecard:
    played: int = 0
    won: int = 0
    longest: int = 0  # In battles.


def load_record(session: SessionBase) -> Scorecard:
    try:
        require_version(session["record"]["version"], VERSION)
        return Scorecard(**{name: int(session["record"][name]) for name in asdict(Scorecard())})
    except (LookupError, TypeError, ValueError):
        return Scorecard()


def add_to_record(session: SessionBase, table: WarTable) -> None:
    record, game = load_record(session), table.game
    record.played += 1
    if game.winner and game.winner.number in table.people:
        record.won += 1
    if game.outcome in (Outcome.WIN, Outcome.DRAW):
        record.longest = max(record.longest, game.battles)
    session["record"] = {"version": VERSION, **asdict(record)}
