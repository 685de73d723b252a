"""The fields in which a player gives a name and picks a face, the same on every form."""

from django import forms

from cards.engine import WarError
from cards.text import clean_name

from .names import look_alike, visible_part
from .seats import AVATARS


def read_own_name(text: str) -> str:
    """For the only person at a table, who is "You" unless they give another name."""
    name = _visible_name(text)
    return "" if look_alike(name, "You") else name


def read_other_name(text: str) -> str:
    """The table says "You win" to whoever is looking, so nobody else may be called that."""
    name = _visible_name(text)
    if look_alike(name, "You"):
        raise WarError("Please choose another name: “You” would be mixed up with whoever reads it.")
    return name


def _visible_name(text: str) -> str:
    """A name that shows nothing counts as no name."""
    name = clean_name(text)
    return name if visible_part(name) else ""


def avatar_field(label: str = "Your face") -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices=AVATARS.items(),
        required=False,
        error_messages={"invalid_choice": "Please pick one of these faces."},
    )
