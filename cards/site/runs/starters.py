"""Questions to start from. Each is the simulate form, filled in."""

from typing import NamedTuple

from django.conf import settings
from django.utils.http import urlencode

GAMES = 10_000


class Starter(NamedTuple):
    name: str
    question: str
    method: str
    values: dict[str, str | list[str]]
    leads_to: str = "results"  # The name of the run's page that has the answer.

    @property
    def query(self) -> str:
        games = f"{min(GAMES, settings.WAR_MAX_GAMES):,}"
        return urlencode({"question": self.name, "games": games, **self.values}, doseq=True)


STARTERS = (
    Starter(
        "endless",
        "Can a game go on for ever?",
        "Won cards always go under in the same order, player 1’s first.",
        {"pickup": "player1-first"},
    ),
    Starter(
        "sorting",
        "Does sorting your winnings help?",
        "Player 1 puts won cards under highest first, and player 2 in random order.",
        {"pickup": "high-first,shuffled"},
    ),
    Starter(
        "aces",
        "Do four aces beat the other 48 cards?",
        "Player 1 has only the aces. A war has one card down, and whoever runs short loses.",
        {"preset": "one-down", "hand": ["A A A A", "the rest"], "shuffle-hands": "on"},
    ),
    Starter(
        "four",
        "How much longer is a game for four?",
        "Four play by the classic rules, with 13 cards each.",
        {"players": "4"},
    ),
    Starter(
        "ranking",
        "Which rule changes the game most?",
        "Every single change to the rules below is played, to see how long its games are.",
        {},
        leads_to="ranking",
    ),
)
