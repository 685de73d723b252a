"""Games as addresses. The address of a replay is the game."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.http import urlencode

from cards.engine import Setup
from cards.engine.notation import write_cards
from cards.engine.reader.notes import NO_NOTES, Notes
from cards.engine.rules import house_rules
from cards.engine.setup import GAME_VERSION

from .envelope import Query, check_of, checked


def deal_query(setup: Setup) -> Query:
    """The rules and any hands. Never a preset, which a later release might define otherwise."""
    query = list(house_rules(setup.rules).items())
    query += [("hand", write_cards(hand)) for hand in setup.hands or ()]
    switches = {"shuffle-hands": setup.shuffle_hands, "swapped": setup.swapped}
    return query + [(name, "on") for name, is_on in switches.items() if is_on]


def notes_query(notes: Notes) -> Query:
    """What the typed text held besides the cards, so that a reload still shows it."""
    return [(key, text) for key, texts in notes.save().items() for text in texts]


def game_query(setup: Setup, names: Sequence[str] = (), notes: Notes = NO_NOTES) -> Query:
    query = [("seed", str(setup.seed)), ("game", str(setup.game)), *deal_query(setup)]
    query += [("name", name) for name in names] if any(names) else []
    return [*query, *notes_query(notes), ("v", str(GAME_VERSION))]


def replay_url(setup: Setup, names: Sequence[str] = (), **view: str) -> str:
    return replay_of(game_query(setup, names), **view)


def replay_of(game: Query, **view: str) -> str:
    return f"{reverse('replay')}?{urlencode([*checked(game), *view.items()])}"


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
