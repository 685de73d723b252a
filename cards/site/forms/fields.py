"""What all the forms are made of."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms

from cards.engine import WarError
from cards.text import clean_name

# Typed in as the browser gets them, with no help from its spelling checker. Autocomplete
# stays on: without it, Back would bring back the menus' choices but empty the boxes.
VERBATIM = {"autocapitalize": "off", "spellcheck": "false"}
NUMERIC = forms.TextInput(VERBATIM | {"inputmode": "numeric"})


class ReadField(forms.CharField):
    """Text for one of our readers, so that the form and the command accept the same things."""

    def __init__(self, read: Callable[[str], object], **kwargs: Any) -> None:
        super().__init__(**{"required": False, **kwargs})
        self.read = read

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self.read(text) if text else ""
        except WarError as error:
            raise forms.ValidationError(str(error)) from None


def name_field(
    label: str, placeholder: str = "", read: Callable[[str], str] = clean_name
) -> ReadField:
    widget = forms.TextInput({"placeholder": placeholder, "dir": "auto"})
    return ReadField(read, label=label, widget=widget)


class Form(forms.Form):
    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, label_suffix="", use_required_attribute=False)

    def full_clean(self) -> None:
        super().full_clean()
        # The page then opens at the first mistake, however far down it is.
        if wrong := next((name for name in self.errors if name in self.fields), None):
            self.fields[wrong].widget.attrs["autofocus"] = True
