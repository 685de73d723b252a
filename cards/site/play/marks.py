"""Somebody's score on a deal of Tactics, which a player of the same deal tries to beat."""

from typing import Any, NamedTuple, Self

from cards.tactics import Tactics

YOU, GENERAL, FRIEND, YOURSELF = "you", "general", "friend", "yourself"
_NAMES = {YOU: "You", GENERAL: "The general", FRIEND: "Your friend", YOURSELF: "Your last try"}


class Mark(NamedTuple):
    whose: str
    cards: int
    opponents_cards: int
    gave_up: bool = False

    @classmethod
    def of(cls, whose: str, game: Tactics, player: int) -> Self:
        return cls(whose, game.captured[player - 1], game.captured[2 - player], not game.is_over)

    @property
    def name(self) -> str:
        return _NAMES[self.whose]

    @property
    def score(self) -> str:
        score = f"{self.cards} to {self.opponents_cards}"
        return f"gave up at {score}" if self.gave_up else score

    @classmethod
    def restore(cls, saved: Any) -> Self:
        whose, cards, opponents_cards, gave_up = saved
        if whose not in _NAMES:
            raise ValueError("nobody's mark")
        return cls(whose, int(cards), int(opponents_cards), bool(gave_up))
