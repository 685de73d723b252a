"""A game of Tactics as an address. It holds every move, so no opponent is needed to open it."""

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from cards.engine import WarError
from cards.inputs.setups import read_game_number, read_seed
from cards.tactics import Tactics

from .envelope import Envelope, Query, checked, open_envelope

VERSION = 1
NAMES = ("seed", "game", "moves", "v")


def tactics_query(game: Tactics, *, is_whole: bool = True) -> Query:
    values = (game.seed, game.game, game.write_moves(), VERSION)
    return checked([*zip(NAMES, map(str, values), strict=True)], is_whole=is_whole)


def tactics_url(game: Tactics) -> str:
    return f"{reverse('tactics-replay')}?{urlencode(tactics_query(game))}"


def read_tactics(query: QueryDict) -> tuple[Tactics, Envelope]:
    envelope = open_envelope(query, ("you", "move", "skip"), checked_names=NAMES, version=VERSION)
    return envelope.read(_read_game), envelope


def _read_game(envelope: Envelope) -> Tactics:
    given = envelope.given
    if not envelope.is_whole and "moves" not in given:  # Even the seed may be cut short.
        raise WarError("The address has no moves.")
    seed, number = read_seed(given.get("seed", "")), read_game_number(given.get("game", "1"))
    return Tactics.replay(given.get("moves", ""), seed=seed, game=number)
