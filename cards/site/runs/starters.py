"""Questions to start from. Each is the simulate form, filled in, and runs at one tap."""

from typing import NamedTuple

from django.conf import settings

from cards.models import Run


class Starter(NamedTuple):
    question: str
    method: str
    rules: dict[str, str]  # By the form's fields.
    games: int = 10_000
    leads_to: str = "results"  # The name of the run's page that has the answer.

    @property
    def fields(self) -> dict[str, str]:
        return self.rules | {"games": f"{min(self.games, settings.WAR_MAX_GAMES):,}"}


STARTERS = {
    "endless": Starter(
        "Can a game go on for ever?",
        "Won cards always go under in the same order, player 1’s first.",
        {"pickup": "player1-first"},
    ),
    "sorting": Starter(
        "Does sorting your winnings help?",
        "Player 1 puts won cards under highest first, and player 2 in random order.",
        {"pickup": "high-first", "pickup-2": "shuffled"},
    ),
    "aces": Starter(
        "Do four aces beat the other 48 cards?",
        "Player 1 has only the aces. A war has one card down, and whoever runs short loses.",
        {"preset": "one-down", "hand_1": "A A A A", "hand_2": "the rest", "shuffle_hands": "on"},
    ),
    "four": Starter(
        "How much longer is a game for four?",
        "Four play by the classic rules, with 13 cards each.",
        {"players": "4"},
    ),
    # A ranking plays its own games. These few are what a chosen row is then compared with.
    "ranking": Starter("Which rule changes the game most?", "", {}, 1000, leads_to="ranking"),
}


def asked_by(run: Run) -> Starter | None:
    """The starting question that this run's results answer, if any."""
    typed = run.saved_form["fields"] if run.saved_form else None
    answered = (each for each in STARTERS.values() if each.leads_to == "results")
    return next((each for each in answered if each.fields == typed), None)
