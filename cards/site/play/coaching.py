"""The ladder of opponents at Tactics, and whom to play next."""

from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase

from cards.tactics import OPPONENTS

from .records import HeadToHead, load_tactics_record
from .tactics import TacticsTable

ABOUT = {
    "recruit": "Plays any old card. Start here.",
    "captain": "Never wastes a card, and loves a war.",
    "general": "Counts the cards, and plans ahead.",
}


class Rung(NamedTuple):
    opponent: str
    about: str
    results: str  # Empty until a game has been played.


class NextStep(NamedTuple):
    opponent: str  # To offer beside a rematch, if any.
    why: str


def ladder(session: SessionBase) -> list[Rung]:
    record = load_tactics_record(session)
    return [Rung(name, ABOUT[name], _in_words(record[name])) for name in OPPONENTS]


def _in_words(results: HeadToHead) -> str:
    if not results.played:
        return ""
    drawn = f"{results.drawn} drawn, " if results.drawn else ""
    return f"{results.won} won, {drawn}{results.lost} lost"


def next_step(table: TacticsTable) -> NextStep:
    """One up after a win, and one down after a loss."""
    names, now = list(OPPONENTS), table.opponent
    place, has_won = names.index(now), table.winner in table.people
    if has_won and place + 1 < len(names):
        harder = names[place + 1]
        return NextStep(harder, f"You beat the {now}. Are you ready for the {harder}?")
    if has_won:
        return NextStep("", "You beat the general! Now see whether you can beat a friend.")
    if place:
        easier = names[place - 1]
        return NextStep(easier, f"Try again, or practise on the {easier}.")
    return NextStep("", "Try again. When you are not sure what to play, ask for a hint.")
