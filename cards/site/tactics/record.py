"""A browser's results against each opponent, and whom it should play next."""

from contextlib import suppress
from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase

from cards.engine.setup import require_version
from cards.tactics import OPPONENTS

from .table import TacticsTable

KEY = "tactics-record"  # In the session, once a game has ended.
VERSION = 1
RESULTS = ("won", "drawn", "lost")
ABOUT = {
    "recruit": "Plays any card. Start here.",
    "captain": "Never wastes a card, and loves a war.",
    "general": "Counts the cards, and plans ahead.",
}


def load_tactics_record(session: SessionBase) -> dict[str, dict[str, int]]:
    """For each opponent, the number of games with each result."""
    with suppress(LookupError, TypeError, ValueError):
        saved = session[KEY]
        require_version(saved["version"], VERSION)
        return {name: {key: int(saved[name][key]) for key in RESULTS} for name in OPPONENTS}
    return {name: dict.fromkeys(RESULTS, 0) for name in OPPONENTS}


def add_to_tactics_record(session: SessionBase, table: TacticsTable) -> None:
    record = load_tactics_record(session)
    result = {None: "drawn", table.people[0]: "won"}.get(table.winner, "lost")
    record[table.opponent][result] += 1
    session[KEY] = {"version": VERSION, **record}


class Rung(NamedTuple):
    opponent: str
    about: str
    results: str  # Empty until a game has been played.


def ladder(session: SessionBase) -> list[Rung]:
    rungs = []
    for name, results in load_tactics_record(session).items():
        in_words = ", ".join(f"{count} {result}" for result, count in results.items() if count)
        rungs.append(Rung(name, ABOUT[name], in_words))
    return rungs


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
