"""What a replay's address says: the game, and where in it to look."""

from dataclasses import dataclass

from django.http import QueryDict

from cards.engine import Setup, WarError
from cards.engine.errors import read_whole
from cards.engine.reader.notes import NOTE_KEYS, Notes
from cards.engine.setup import GAME_VERSION
from cards.engine.stream import MAX_SEED
from cards.inputs.setups import NAMES, read_setup, read_switch
from cards.site.envelope import Envelope, Query, checked, open_envelope
from cards.site.links import game_query
from cards.text import clean_name

GAME_NAMES = (*NAMES, "hand", "name", *NOTE_KEYS, "v")
VIEW_NAMES = ("flip", "battle", "go", "stacks", "you")
STEPS = ("here", "start", "back", "forward", "war", "battle", "end")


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
