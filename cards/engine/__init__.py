"""The card game War in plain Python. The names below are public; the submodules are not."""

from .card import Card, Suit
from .errors import WarError
from .game import Game
from .player import Player
from .records import Ending, Flip, Loop, Outcome
from .rules import Rules
from .setup import Deck, Setup

__all__ = [
    "Card",
    "Deck",
    "Ending",
    "Flip",
    "Game",
    "Loop",
    "Outcome",
    "Player",
    "Rules",
    "Setup",
    "Suit",
    "WarError",
]
