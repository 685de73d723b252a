"""A game of Tactics as an address. It holds every move, so no opponent is needed to open it."""

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from cards.engine import WarError
from cards.engine.setup import require_version
from cards.inputs.setups import read_game_number, read_seed
from cards.tactics import Tactics

from .links import ASK_AGAIN, INCOMPLETE, STRAY_MARKS, BrokenLink, Query, check_of, checked

VERSION = 1
NAMES = ("seed", "game", "moves", "v")


def tactics_query(game: Tactics, *, is_whole: bool = True) -> Query:
    values = (game.seed, game.game, game.write_moves(), VERSION)
    return checked([*zip(NAMES, map(str, values), strict=True)], is_whole=is_whole)


def tactics_url(game: Tactics) -> str:
    return f"{reverse('tactics-replay')}?{urlencode(tactics_query(game))}"


def read_tactics(query: QueryDict) -> tuple[Tactics, bool]:
    """The game, and whether its link is whole."""
    given = {name: str(query[name]).rstrip(STRAY_MARKS) for name in NAMES if query.get(name)}
    is_whole = query.get("check", check_of([*given.items()])) == check_of([*given.items()])
    if not is_whole and "moves" not in given:  # Even the seed may be cut short.
        raise BrokenLink(f"{INCOMPLETE} {ASK_AGAIN}")
    try:
        require_version(given.get("v", "1"), str(VERSION))
        seed, number = read_seed(given.get("seed", "")), read_game_number(given.get("game", "1"))
        return Tactics.replay(given.get("moves", ""), seed=seed, game=number), is_whole
    except WarError as error:
        doubt = "" if is_whole else f" {INCOMPLETE}"
        raise BrokenLink(f"{error}{doubt} {ASK_AGAIN}") from None
