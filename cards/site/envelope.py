"""What every kind of link has in common: mending, a check, a version and misspelled names.

Links arrive typed by hand, or changed by a chat or a mail. `mended` undoes the harmless changes
at every address, and `open_envelope` finds those that the visitor must be told of.
"""

import re
import string
import zlib
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import TypeVar

from django.contrib import messages
from django.http import HttpRequest, QueryDict

from cards.engine import WarError
from cards.engine.errors import Remedy, SetupError, quoted
from cards.engine.options import spell
from cards.engine.setup import require_version

from .refusals import Refusal

T = TypeVar("T")
Query = list[tuple[str, str]]

# What a sentence leaves on the end of a link.
STRAY_MARKS = ".,;:!?)]}>\"'…”’»。）*\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}" + string.whitespace
BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">", '"': '"', "'": "'"}
ASK_AGAIN = "Ask whoever sent it to send it again."
INCOMPLETE = "This link looks incomplete, or it was changed after it was made."
DOUBT = f"{INCOMPLETE} What is below may not be what was meant. {ASK_AGAIN}"

MOST_NAMES_TRIED = 30
MOST_NEAR_MISSES = 3
LONGEST_NAME = 40  # No name of ours is longer, nor any value but a hand.


class BrokenLink(Refusal, WarError):
    status, title = 400, "This link does not open"


def mended(query_string: bytes) -> QueryDict:
    """The query without a mail's `&amp;`, or the end of the sentence that it stood in."""
    query_string = re.sub(rb"(?i)&(amp(;|%3B))+", b"&", query_string)
    query = QueryDict(query_string, mutable=True)
    for name in QueryDict(query_string.rpartition(b"&")[2]):
        if name != "name":  # "Bob Jr." keeps his full stop.
            *others, last = query.getlist(name)
            query.setlist(name, [*others, without_stray_marks(last)])
    return query


def without_stray_marks(text: str) -> str:
    """A bracket that the text itself opened is kept, as in the hand `[A, K]`."""
    bare = text.rstrip(STRAY_MARKS)
    own = {closing for opening, closing in BRACKETS.items() if opening in bare}
    return text.rstrip("".join(set(STRAY_MARKS) - own))


def check_of(query: Query) -> str:
    """Links hold this for ever, so it may never change. It does not mind the order of names."""
    text = "&".join(f"{name}={value}" for name, value in sorted(query, key=lambda pair: pair[0]))
    return f"{zlib.crc32(text.encode()) % 16**6:06x}"


def checked(query: Query, *, is_whole: bool = True) -> Query:
    """The check goes first, since it is the end of a link that gets cut off."""
    return [("check", check_of(query) if is_whole else "failed"), *query]


@dataclass(frozen=True)
class Envelope:
    query: QueryDict
    checked_names: Collection[str]
    misspelled: dict[str, str]  # Each name that is nearly one of ours, and the one that it is near.

    @property
    def given(self) -> dict[str, str]:
        """Each name's last value. An empty one counts as not given."""
        return {name: str(self.query[name]) for name in self.query if self.query[name]}

    @property
    def is_whole(self) -> bool:
        """A link with no check was written by hand or by the first release, and is trusted."""
        if "check" not in self.query or not self.checked_names:
            return True
        covered = [(name, each) for name in self.checked_names for each in self.query.getlist(name)]
        return str(self.query["check"]).lower() == check_of(covered)

    @property
    def near_misses(self) -> Query:
        """For a page to pass on in its own links, so that their notes are shown there too."""
        return [(name, self.given[name][:LONGEST_NAME]) for name in self.misspelled]

    @property
    def spelling_notes(self) -> list[str]:
        return [
            f'The link says {quoted(name)}, which is ignored. Did it mean "{meant}"?'
            for name, meant in self.misspelled.items()
        ]

    @property
    def notes(self) -> list[str]:
        return self.spelling_notes if self.is_whole else [DOUBT, *self.spelling_notes]

    def show_notes(self, request: HttpRequest) -> None:
        """At the top of the page that answers this request."""
        for note in self.notes:
            messages.warning(request, note)

    def require_exact(self) -> None:
        """For a file, which has nowhere to show a note."""
        if not self.is_whole:
            raise BrokenLink(f"{INCOMPLETE} {ASK_AGAIN}")
        if self.misspelled:
            spellings = (
                f'The link says {quoted(name)}. Did it mean "{meant}"?'
                for name, meant in self.misspelled.items()
            )
            raise BrokenLink(" ".join(spellings))

    def read(self, reader: Callable[["Envelope"], T]) -> T:
        """What the link holds. One of ours that was cut short is read without its broken end."""
        try:
            return reader(self)
        except WarError as error:
            if shorter := self._without_its_end():
                with suppress(WarError):
                    return reader(shorter)
            cause = "Part of this link is missing or wrong." if self.is_whole else INCOMPLETE
            details = " ".join([_for_a_links_writer(error), *self.spelling_notes])
            raise BrokenLink(f"{cause} {ASK_AGAIN}", details=details) from None

    def _without_its_end(self) -> "Envelope | None":
        if "check" not in self.query:
            return None
        *_, last = self.query
        # With no hands it would be quite another game. An ignored name cannot be the fault.
        if last in ("check", "hand", *self.misspelled):
            return None
        query = self.query.copy()
        del query[last]
        return replace(self, query=query)


def _for_a_links_writer(error: WarError) -> str:
    """A command would name an option as a flag, and a link spells it as `name=value`."""
    return error.worded(_as_in_a_link) if isinstance(error, SetupError) else str(error)


def _as_in_a_link(remedy: Remedy) -> str:
    if not remedy.values:
        return remedy.option
    return "add " + " or ".join(f"{remedy.option}={spell(value)}" for value in remedy.values)


def open_envelope(
    query: QueryDict,
    names: Collection[str] = (),
    *,
    checked_names: Collection[str] = (),
    version: int = 1,
) -> Envelope:
    """The link may hold any of `checked_names`, which its check covers, and of `names`."""
    try:
        require_version(query.get("v") or "1", str(version))
    except WarError as error:
        raise BrokenLink(f"{error} {ASK_AGAIN}") from None
    known = {*names, *checked_names, "check", "v"}
    return Envelope(query, checked_names, _misspelled(query, known))


def _misspelled(query: QueryDict, known: set[str]) -> dict[str, str]:
    """Other unknown names are ignored, since chats add their own."""
    unknown = [name for name in query if name not in known and query[name]]
    found = []
    for name in unknown[:MOST_NAMES_TRIED]:
        plain = name[:LONGEST_NAME].lower().replace("_", "-").strip("- ")
        found += [(name, meant) for meant in get_close_matches(plain, known, n=1, cutoff=0.75)]
    return dict(found[:MOST_NEAR_MISSES])
