"""A game as an address, written and read. The address of a replay is the game."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from cards.engine import Setup, WarError
from cards.engine.errors import read_whole
from cards.engine.notation import write_cards
from cards.engine.reader.notes import NO_NOTES, NOTE_KEYS, Notes
from cards.engine.rules import house_rules
from cards.engine.setup import GAME_VERSION
from cards.engine.stream import MAX_SEED
from cards.inputs.setups import NAMES, read_setup, read_switch
from cards.text import clean_name

from .envelope import Envelope, Query, check_of, checked, open_envelope

GAME_NAMES = (*NAMES, "hand", "name", *NOTE_KEYS, "v")
VIEW_NAMES = ("flip", "battle", "go", "stacks", "you")
STEPS = ("here", "start", "back", "forward", "war", "battle", "end")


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


def replay_url(
    setup: Setup, names: Sequence[str] = (), notes: Notes = NO_NOTES, **view: str
) -> str:
    query = [*checked(game_query(setup, names, notes)), *view.items()]
    return f"{reverse('replay')}?{urlencode(query)}"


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


@dataclass(frozen=True)
class Link:
    setup: Setup
    names: list[str]
    flip: int
    battle: int | None
    go: str
    stacks: bool
    envelope: Envelope
    deal_notes: Notes

    @property
    def query(self) -> Query:
        """The game. A failed check or a near miss is kept, so that the next page notes it too."""
        query = game_query(self.setup, self.names, self.deal_notes)
        return checked(query, is_whole=self.envelope.is_whole) + self.envelope.near_misses


def read_link(query: QueryDict) -> Link:
    envelope = open_envelope(query, VIEW_NAMES, checked_names=GAME_NAMES, version=GAME_VERSION)
    return envelope.read(_read)


def _read(envelope: Envelope) -> Link:
    query, given = envelope.query, envelope.given
    flip, battle = given.get("flip", "0"), given.get("battle", "").replace(",", "")
    go = given.get("go", "battle" if battle else "here")
    if go not in STEPS:
        raise WarError("go must be start, back, forward, war, battle or end.")
    wants_battle = go == "battle" and battle
    if "hand" not in query and "seed" not in given:
        raise WarError("The address needs a seed, or two hands.")
    typed = read_setup({"seed": "0"} | given, query.getlist("hand"))
    return Link(
        setup=typed.setup,
        deal_notes=Notes.restore(typed.notes.save(), dict(query.lists())),
        names=_one_for_each_seat(query.getlist("name"), typed.setup.rules.players),
        flip=MAX_SEED if flip == "end" else read_whole(flip, 0, MAX_SEED, "The flip"),
        battle=read_whole(battle, 0, MAX_SEED, "The battle") if wants_battle else None,
        go=go,
        stacks=read_switch(given, "stacks"),
        envelope=envelope,
    )


def _one_for_each_seat(names: list[str], seats: int) -> list[str]:
    """A link may name more players than it has, or fewer."""
    return [clean_name(names[seat]) if seat < len(names) else "" for seat in range(seats)]
