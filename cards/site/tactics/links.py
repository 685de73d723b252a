"""Games of Tactics as addresses. Each holds every move, so no opponent is needed to open it."""

from dataclasses import dataclass

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from cards.engine import WarError
from cards.engine.errors import read_whole
from cards.inputs.setups import read_game_number, read_seed
from cards.site.envelope import Envelope, Query, checked, open_envelope
from cards.tactics import OPPONENTS, Tactics
from cards.text import listed

VERSION = 1
PLAYERS = {"1": 1, "2": 2}
REPLAY_NAMES = ("seed", "game", "moves", "gave-up", "v")
CHALLENGE_NAMES = ("seed", "game", "moves", "opponent", "you", "v")


def tactics_query(game: Tactics, gave_up: int | None = None, *, is_whole: bool = True) -> Query:
    values = zip(
        REPLAY_NAMES, (game.seed, game.game, game.write_moves(), gave_up, VERSION), strict=True
    )
    given = [(name, str(value)) for name, value in values if value is not None]
    return checked(given, is_whole=is_whole)


def tactics_url(game: Tactics, gave_up: int | None = None) -> str:
    return f"{reverse('tactics-replay')}?{urlencode(tactics_query(game, gave_up))}"


@dataclass(frozen=True)
class Challenge:
    """A link that lets someone play a game's deal, from the same seat."""

    game: Tactics  # As it was played, which gives the score to beat.
    opponent: str
    you: int

    @property
    def query(self) -> Query:
        game = self.game
        values = (game.seed, game.game, game.write_moves(), self.opponent, self.you, VERSION)
        return checked([*zip(CHALLENGE_NAMES, map(str, values), strict=True)])

    @property
    def url(self) -> str:
        return f"{reverse('tactics-challenge')}?{urlencode(self.query)}"

    def retry_url(self, moves_kept: int = 0) -> str:
        """Where its own player posts to play it again, from the deal or from some later move."""
        return f"{reverse('tactics-retry')}?{urlencode([*self.query, ('move', moves_kept)])}"


def read_tactics(query: QueryDict) -> tuple[Tactics, int | None, Envelope]:
    """The game, and who gave it up. Links up to 2.0 do not say that."""
    view_names = ("you", "opponent", "move", "advice", "skip")
    envelope = open_envelope(query, view_names, checked_names=REPLAY_NAMES, version=VERSION)
    game = envelope.read(_read_moves)
    gave_up = None if game.is_over else PLAYERS.get(query.get("gave-up", ""))
    return game, gave_up, envelope


def read_challenge(query: QueryDict) -> Challenge:
    """One that was cut short is refused, since it would show a wrong score to beat."""
    envelope = open_envelope(query, ("move",), checked_names=CHALLENGE_NAMES, version=VERSION)
    envelope.require_exact()
    return envelope.read(_read_challenge)


def _read_challenge(envelope: Envelope) -> Challenge:
    opponent = envelope.given.get("opponent", "")
    if opponent not in OPPONENTS:
        raise WarError(f"The opponent must be {listed(OPPONENTS, 'or')}.")
    you = read_whole(envelope.given.get("you", ""), 1, 2, "The player")
    return Challenge(_read_moves(envelope), opponent, you)


def _read_moves(envelope: Envelope) -> Tactics:
    given = envelope.given
    if not envelope.is_whole and "moves" not in given:  # Even the seed may be cut short.
        raise WarError("The address has no moves.")
    seed, number = read_seed(given.get("seed", "")), read_game_number(given.get("game", "1"))
    return Tactics.replay(given.get("moves", ""), seed=seed, game=number)
