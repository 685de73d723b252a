"""A link to a game of Tactics that lets someone play its deal, from the same seat."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.http import urlencode

from cards.site.envelope import Query, checked
from cards.tactics import Tactics

VERSION = 1
NAMES = ("seed", "game", "moves", "opponent", "you", "v")


@dataclass(frozen=True)
class Challenge:
    game: Tactics  # As it was played, which gives the score to beat.
    opponent: str
    you: int

    @property
    def query(self) -> Query:
        game = self.game
        values = (game.seed, game.game, game.write_moves(), self.opponent, self.you, VERSION)
        return checked([*zip(NAMES, map(str, values), strict=True)])

    @property
    def url(self) -> str:
        return f"{reverse('tactics-challenge')}?{urlencode(self.query)}"

    def retry_url(self, moves_kept: int = 0) -> str:
        """Where its own player posts to play it again, from the deal or from some later move."""
        return f"{reverse('tactics-retry')}?{urlencode([*self.query, ('move', moves_kept)])}"
