"""A setup as a query string, and back. The address of a replay is the game."""

from collections.abc import Sequence
from typing import Any

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from cards.engine import Rules, Setup, WarError
from cards.engine.errors import quoted, read_whole
from cards.engine.notation import write_cards
from cards.engine.options import OPTIONS
from cards.engine.reader import read_hands
from cards.engine.rules import house_rules
from cards.engine.setup import SEATS, VERSION, require_version
from cards.engine.stream import MAX_SEED
from cards.names import clean_name

Query = list[tuple[str, str]]


def deal_query(setup: Setup) -> Query:
    """The rules and any hands. Never a preset, which a later release might define otherwise."""
    query = list(house_rules(setup.rules).items())
    query += [("hand", write_cards(hand)) for hand in setup.hands or ()]
    switches = {"shuffle-hands": setup.shuffle_hands, "swapped": setup.swapped}
    return query + [(name, "on") for name, is_on in switches.items() if is_on]


def game_query(setup: Setup, names: Sequence[str] = ()) -> Query:
    query = [("seed", str(setup.seed)), ("game", str(setup.game)), *deal_query(setup)]
    query += [("name", name) for name in names] if any(names) else []
    return [*query, ("v", str(VERSION))]


def replay_url(setup: Setup, names: Sequence[str] = (), **view: object) -> str:
    query = game_query(setup, names) + [(name, str(value)) for name, value in view.items()]
    return f"{reverse('replay')}?{urlencode(query)}"


class GameLinks:
    """Links to the games of one run. A page has hundreds, so the shared part is made once."""

    def __init__(self, setup: Setup) -> None:
        self._before = f"{reverse('replay')}?seed={setup.seed}&game="
        self._after = "&" + urlencode([*deal_query(setup), ("v", VERSION), ("flip", "end")])

    def to(self, game: int | None) -> str:
        return f"{self._before}{game}{self._after}" if game else ""


def read_setup(query: QueryDict) -> Setup:
    require_version(query.get("v") or "1", str(VERSION))
    preset = query.get("preset") or "classic"
    changes: dict[str, Any] = {
        option.field: option.read(text) for option in OPTIONS if (text := query.get(option.name))
    }
    hands = None
    if "hand" in query:
        hands = read_hands(query.getlist("hand"), Rules.preset(preset, **changes)).hands
    elif not query.get("seed"):
        raise WarError("The address needs a seed, or two hands.")
    return Setup(
        rules=Rules.preset(preset, cards_in_play=sum(map(len, hands or ())), **changes),
        seed=read_whole(query.get("seed") or "0", 0, MAX_SEED, "The seed"),
        game=read_whole(query.get("game") or "1", 1, MAX_SEED, "The game number"),
        hands=hands,
        shuffle_hands=read_switch(query, "shuffle-hands"),
        swapped=read_switch(query, "swapped"),
    )


def read_names(query: QueryDict) -> list[str]:
    return [clean_name(name) for name in [*query.getlist("name"), "", ""][:SEATS]]


def read_switch(query: QueryDict, name: str) -> bool:
    text = (query.get(name) or "off").lower()
    if text not in ("on", "off"):
        raise WarError(f"{name} must be on or off, not {quoted(text)}.")
    return text == "on"
