"""A browser's results against each opponent, and whom it should play next."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase

from cards.engine.setup import require_version
from cards.tactics import OPPONENTS

from .table import TacticsTable

VERSION = 1
ABOUT = {
    "recruit": "Plays any card. Start here.",
    "captain": "Never wastes a card, and loves a war.",
    "general": "Counts the cards, and plans ahead.",
}


@dataclass
class HeadToHead:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def load_tactics_record(session: SessionBase) -> dict[str, HeadToHead]:
    with suppress(LookupError, TypeError, ValueError):
        saved = session["tactics-record"]
        require_version(saved["version"], VERSION)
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
    session["tactics-record"] = {"version": VERSION, **saved}


class Rung(NamedTuple):
    opponent: str
    about: str
    results: str  # Empty until a game has been played.


def ladder(session: SessionBase) -> list[Rung]:
    record = load_tactics_record(session)
    return [Rung(name, ABOUT[name], _in_words(record[name])) for name in OPPONENTS]


def _in_words(results: HeadToHead) -> str:
    if not results.played:
        return ""
    drawn = f"{results.drawn} drawn, " if results.drawn else ""
    return f"{results.won} won, {drawn}{results.lost} lost"


def next_step(table: TacticsTable) -> tuple[str, str]:
    """Whom to offer beside a rematch, and why: one up after a win, and one down after a loss."""
    names, now = list(OPPONENTS), table.opponent
    place, has_won = names.index(now), table.winner in table.people
    if has_won and place + 1 < len(names):
        harder = names[place + 1]
        return harder, f"You beat the {now}. Are you ready for the {harder}?"
    if has_won:
        return "", "You beat the general! Now see whether you can beat a friend."
    if place:
        easier = names[place - 1]
        return easier, f"Try again, or practise on the {easier}."
    return "", "Try again. When you are not sure what to play, ask for a hint."
