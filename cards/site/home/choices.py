"""What a visitor last filled in on the way to a table, kept in the session for the next time."""

from collections.abc import Mapping

from django.contrib.sessions.backends.base import SessionBase

from cards.engine.setup import require_version
from cards.site.forms.query import as_form_data
from cards.site.http import Request
from cards.site.play.views import DEVICE
from cards.site.sessions import SessionStore

from .forms import RULE_FIELDS

VERSION = 1
OWN_FIELDS = ("name", "avatar")  # Every form has these, so one form can offer another's.


def last_choices(session: SessionBase, page: str) -> dict[str, str]:
    last, own = _load(session).get(page, {}), last_name_and_avatar(session)
    if page == "together" and DEVICE.key in session:
        # A company is remembered whole: whoever played alone last may have another seat in it.
        return own | last
    return last | own


def last_name_and_avatar(session: SessionBase) -> dict[str, str]:
    """The latest, whichever page they were given on."""
    return _load(session).get("own", {})


def with_link(request: Request, remembered: dict[str, str]) -> dict[str, str]:
    """A link that gives any rule means a whole game, so no remembered rule is mixed into it."""
    linked = as_form_data(request.GET)
    if any(linked.get(field) for field in RULE_FIELDS):
        remembered = without_rules(remembered)
    return remembered | linked


def without_rules(choices: dict[str, str]) -> dict[str, str]:
    return {field: text for field, text in choices.items() if field not in RULE_FIELDS}


def remember_choices(session: SessionStore, filled_in: Mapping[str, str], page: str = "") -> None:
    """With no `page`, only the visitor's own name and face are kept."""
    with session.locked():
        pages = _load(session)
        own = {field: filled_in[field] for field in OWN_FIELDS if field in filled_in}
        pages["own"] = pages.get("own", {}) | own
        if page:
            pages[page] = dict(filled_in)
        session["choices"] = {"version": VERSION, "pages": pages}


def _load(session: SessionBase) -> dict[str, dict[str, str]]:
    try:
        require_version(session["choices"]["version"], VERSION)
        return {
            page: {field: str(text) for field, text in dict(fields).items()}
            for page, fields in dict(session["choices"]["pages"]).items()
        }
    except (LookupError, TypeError, ValueError):
        return {}
