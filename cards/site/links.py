"""A setup as an address. The address of a replay is the game."""

import zlib
from collections.abc import Sequence

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from cards.engine import Setup, WarError
from cards.engine.notation import write_cards
from cards.engine.rules import house_rules
from cards.engine.setup import GAME_VERSION

from .refusals import Refusal

Query = list[tuple[str, str]]

STRAY_MARKS = ".,;:!?)]}>\"'…”’»。）*"  # What a sentence leaves on the end of a link.
ASK_AGAIN = "Ask whoever sent it to send it again."
INCOMPLETE = "This link looks incomplete, or it was changed after it was made."


class BrokenLink(Refusal, WarError):
    status, title = 400, "This link does not open"


def deal_query(setup: Setup) -> Query:
    """The rules and any hands. Never a preset, which a later release might define otherwise."""
    query = list(house_rules(setup.rules).items())
    query += [("hand", write_cards(hand)) for hand in setup.hands or ()]
    switches = {"shuffle-hands": setup.shuffle_hands, "swapped": setup.swapped}
    return query + [(name, "on") for name, is_on in switches.items() if is_on]


def game_query(setup: Setup, names: Sequence[str] = ()) -> Query:
    query = [("seed", str(setup.seed)), ("game", str(setup.game)), *deal_query(setup)]
    query += [("name", name) for name in names] if any(names) else []
    return [*query, ("v", str(GAME_VERSION))]


def check_of(query: Query) -> str:
    """Links hold this for ever, so it may never change. It does not mind the order of names."""
    text = "&".join(f"{name}={value}" for name, value in sorted(query, key=lambda pair: pair[0]))
    return f"{zlib.crc32(text.encode()) % 16**6:06x}"


def checked(query: Query, *, is_whole: bool = True) -> Query:
    """The check goes first, since it is the end of a link that gets cut off."""
    return [("check", check_of(query) if is_whole else "failed"), *query]


def passes_check(query: QueryDict, names: Sequence[str]) -> bool:
    """A link with no check was written by hand or by the first release, and is taken on trust."""
    covered = [(name, value) for name in names for value in query.getlist(name)]
    return "check" not in query or str(query["check"]).lower() == check_of(covered)


def replay_url(setup: Setup, names: Sequence[str] = (), **view: str) -> str:
    return f"{reverse('replay')}?{urlencode([*checked(game_query(setup, names)), *view.items()])}"


def story_url(setup: Setup, names: Sequence[str], you: int | None) -> str:
    query = [*checked(game_query(setup, names)), ("you", you or "")]
    return f"{reverse('story')}?{urlencode(query)}"


def form_url(page: str, setup: Setup, names: Sequence[str] = (), **more: str) -> str:
    """A form, filled in with all that was played."""
    query = [("seed", str(setup.seed)), *more.items(), *deal_query(setup)]
    query += [("name", name) for name in names] if any(names) else []
    return f"{reverse(page)}?{urlencode(query)}"


class GameLinks:
    """Links to the games of one run. A page has hundreds, so the shared part is made once."""

    def __init__(self, setup: Setup) -> None:
        self._path, self._seed = reverse("replay"), str(setup.seed)
        self._rest = [*deal_query(setup), ("v", str(GAME_VERSION))]
        self._ending = urlencode([*self._rest, ("flip", "end")])

    def to(self, game: int | None) -> str:
        if not game:
            return ""
        check = check_of([("seed", self._seed), ("game", str(game)), *self._rest])
        return f"{self._path}?check={check}&seed={self._seed}&game={game}&{self._ending}"
