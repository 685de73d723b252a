"""A replay's address, read as it arrives: typed by hand, or cut short by a chat or a mail."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches

from django.http import QueryDict

from cards.engine import Setup, WarError
from cards.engine.errors import quoted, read_whole
from cards.engine.setup import GAME_VERSION, require_version
from cards.engine.stream import MAX_SEED
from cards.inputs.setups import NAMES, TypedSetup, read_setup, read_switch
from cards.site.links import (
    ASK_AGAIN,
    INCOMPLETE,
    STRAY_MARKS,
    BrokenLink,
    Query,
    checked,
    game_query,
    passes_check,
)
from cards.text import clean_name

GAME_NAMES = (*NAMES, "hand", "name", "v")
KNOWN_NAMES = (*GAME_NAMES, "check", "flip", "battle", "go", "stacks")
STEPS = ("here", "start", "back", "forward", "war", "battle", "end")

MOST_NOTES = 3
SHORT = 40  # Characters. No name of ours is longer, nor any value but a hand.


@dataclass(frozen=True)
class Link:
    setup: Setup
    names: list[str]
    flip: int
    battle: int | None
    go: str
    stacks: bool
    is_whole: bool
    near_misses: Query
    warnings: tuple[str, ...]  # About the hands.

    @property
    def query(self) -> Query:
        """The game. A failed check or a near miss is kept, so that its note travels along."""
        query = checked(game_query(self.setup, self.names), is_whole=self.is_whole)
        return query + self.near_misses

    @property
    def notes(self) -> list[str]:
        doubt = f"{INCOMPLETE} The game below may not be the one that was meant. {ASK_AGAIN}"
        return [doubt] * (not self.is_whole) + _in_words(self.near_misses)


def read_link(query: QueryDict) -> Link:
    if "check" in query and "amp;seed" in query:  # A mail has escaped one of ours once too often.
        query = QueryDict(query.urlencode().replace("amp%3B", ""))
    try:
        return _read(query)
    except WarError as error:
        for mended in _mendings(query):
            with suppress(WarError):
                return _read(mended)
        is_whole = passes_check(query, GAME_NAMES)
        cause = "Part of this link is missing or wrong." if is_whole else INCOMPLETE
        details = " ".join([str(error), *_in_words(_near_misses(query))])
        raise BrokenLink(f"{cause} {ASK_AGAIN}", details=details) from None


def _mendings(query: QueryDict) -> Iterator[QueryDict]:
    """The link without a sentence's last marks; then, if it is ours, without its broken end."""
    if not query:
        return
    *_, name = query
    *others, last = query.getlist(name)
    mended = query.copy()
    mended.setlist(name, [*others, last.rstrip(STRAY_MARKS)])
    yield mended
    if "check" in query and name != "hand":  # With no hands it would be quite another game.
        del mended[name]
        yield mended


def _read(query: QueryDict) -> Link:
    given = {name: str(query[name]) for name in query if query[name]}
    flip, battle = given.get("flip", "0"), given.get("battle", "").replace(",", "")
    go = given.get("go", "battle" if battle else "here")
    if go not in STEPS:
        raise WarError("go must be start, back, forward, war, battle or end.")
    wants_battle = go == "battle" and battle
    typed = _read_setup(given, query.getlist("hand"))
    seats = typed.setup.rules.players
    return Link(
        setup=typed.setup,
        warnings=typed.warnings,
        # A link may name more players than it has, or fewer.
        names=[clean_name(name) for name in [*query.getlist("name"), *[""] * seats][:seats]],
        flip=MAX_SEED if flip == "end" else read_whole(flip, 0, MAX_SEED, "The flip"),
        battle=read_whole(battle, 0, MAX_SEED, "The battle") if wants_battle else None,
        go=go,
        stacks=read_switch(given, "stacks"),
        is_whole=passes_check(query, GAME_NAMES),
        near_misses=_near_misses(query),
    )


def _near_misses(query: QueryDict) -> Query:
    """Unknown names are ignored, since chats add their own. One that is nearly ours gets a note."""
    unknown = [name for name in query if name not in KNOWN_NAMES and query[name]]
    near = [name for name in unknown[: len(KNOWN_NAMES)] if _meant_by(name)]
    return [(name, str(query[name])[:SHORT]) for name in near[:MOST_NOTES]]


def _meant_by(name: str) -> str:
    plain = name[:SHORT].lower().replace("amp;", "").replace("_", "-").strip("- ")
    return "".join(get_close_matches(plain, KNOWN_NAMES, n=1, cutoff=0.8))


def _in_words(near_misses: Query) -> list[str]:
    return [
        f'The link says {quoted(name)}, which is ignored. Did it mean "{_meant_by(name)}"?'
        for name, _ in near_misses
    ]


def _read_setup(given: dict[str, str], hands: list[str]) -> TypedSetup:
    require_version(given.get("v", "1"), str(GAME_VERSION))
    if not hands and "seed" not in given:
        raise WarError("The address needs a seed, or two hands.")
    return read_setup({"seed": "0"} | given, hands)
