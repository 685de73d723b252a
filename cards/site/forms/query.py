"""Filling a form in from a query string."""

from collections.abc import Collection

from django import forms
from django.contrib import messages
from django.http import HttpRequest, QueryDict

from cards.engine.setup import GAME_VERSION
from cards.inputs.setups import read_switch
from cards.site.envelope import Envelope, open_envelope

from .deal import HANDS, NAMES, STYLE
from .rules import as_shown

# As a link spells each switch, and the name of its field.
SWITCHES = {"shuffle-hands": "shuffle_hands", "swapped": "swapped", "top-last": "top_last"}
LINK_SPELLINGS = {field: name for name, field in SWITCHES.items()}
LINK_SPELLINGS |= {HANDS[0]: "hand", NAMES[0]: "name"}


def as_form_data(query: QueryDict, **defaults: str) -> dict[str, str]:
    """A query string, which is spelled as on the command line, as the data of a form."""
    data = defaults | {name: str(query[name]) for name in query}
    data |= zip(HANDS, query.getlist("hand"), strict=False)
    data |= zip(NAMES, query.getlist("name"), strict=False)
    if len(query.getlist("hand")) > 2:
        data.setdefault("players", str(len(query.getlist("hand"))))
    for name, field in SWITCHES.items():
        data[field] = "on" if _is_on(query, name) else ""
    return as_shown(data | {name: data[name].lower() for name in STYLE if name in data})


def _is_on(query: QueryDict, name: str) -> bool:
    """Django's checkbox would take almost any word for on, even "off"."""
    text = query.get(name) or query.get(SWITCHES[name]) or "off"
    return read_switch({name: text}, name)


def envelope_for(
    form: forms.Form,
    query: QueryDict,
    *other_names: str,
    checked_names: Collection[str] = (),
    version: int = GAME_VERSION,
) -> Envelope:
    names = [*form.fields, *other_names]
    names += [name for field, name in LINK_SPELLINGS.items() if field in form.fields]
    return open_envelope(query, names, checked_names=checked_names, version=version)


def note_what_is_ignored(request: HttpRequest, form: forms.Form, *other_names: str) -> None:
    """For a page whose form was filled in from its address."""
    envelope_for(form, request.GET, *other_names).show_notes(request)
    note_unused_switches(request, form)


def note_unused_switches(request: HttpRequest, form: forms.Form) -> None:
    for name, field in SWITCHES.items():
        if field not in form.fields and _is_on(request.GET, name):
            messages.warning(request, f'The link says "{name}", which this page does not use.')
