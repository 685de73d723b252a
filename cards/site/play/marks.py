"""Somebody's score on a deal of Tactics, which a player of the same deal tries to beat."""

from typing import Any, NamedTuple, Self

from cards.tactics import Tactics
from cards.tactics.game import other
from cards.text import counted

YOU, GENERAL, FRIEND, YOURSELF = "you", "general", "friend", "yourself"
_NAMES = {YOU: "You", GENERAL: "The general", FRIEND: "Your friend", YOURSELF: "Your last try"}


class Mark(NamedTuple):
    whose: str
    cards: int
    opponents_cards: int
    gave_up: bool = False

    @classmethod
    def of(cls, whose: str, game: Tactics, player: int) -> Self:
        own, theirs = (game.captured[each - 1] for each in (player, other(player)))
        return cls(whose, own, theirs, gave_up=not game.is_over)

    @property
    def name(self) -> str:
        return _NAMES[self.whose]

    @property
    def score(self) -> str:
        score = f"{self.cards} to {self.opponents_cards}"
        return f"gave up at {score}" if self.gave_up else score

    def compared_with(self, mark: Self) -> str:
        """How the player did beside somebody else. An unfinished game has no score to compare."""
        if self.gave_up or mark.gave_up:
            return ""
        them, more = mark.name.lower(), self.cards - mark.cards
        if more > 0:
            return f"You took {counted(more, 'card')} more than {them}. Well done!"
        if more < 0:
            return f"You took {counted(-more, 'card')} fewer than {them}."
        return f"You took as many cards as {them}."

    @classmethod
    def restore(cls, saved: Any) -> Self:
        whose, cards, opponents_cards, gave_up = saved
        if whose not in _NAMES:
            raise ValueError("nobody's mark")
        return cls(whose, int(cards), int(opponents_cards), bool(gave_up))
