"""The choice of rules: a preset, and single options over it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.http import urlencode

from cards.engine import Rules, Setup
from cards.engine.errors import SetupError
from cards.engine.options import MOST_PLAYERS, OPTION_NAMED, OPTIONS, PRESETS, Option, spell
from cards.engine.rules import house_rules
from cards.inputs.setups import NAMES, TypedSetup, read_setup
from cards.simulation.reporting.wording import SECONDS_PER_BATTLE
from cards.text import counted

from .fields import VERBATIM, Form, ReadField

SEATS = range(1, MOST_PLAYERS + 1)
OWN_PICKUPS = {f"pickup-{number}": number for number in SEATS[1:]}

_MOVE_THE_GOAL = {"deck", "jokers", "ranking", "players", "hand_1"}
OFFERED_PRESETS: dict[str, dict[str, object]] = {
    name: {
        "preset": preset,
        "query": urlencode(house_rules(Rules.preset(name))),
        "time": counted(round(preset.battles * SECONDS_PER_BATTLE / 60), "minute"),
    }
    for name, preset in PRESETS.items()
}


def option_field(option: Option, unset: str = "As in the game above") -> ReadField:
    widget: forms.Widget = forms.TextInput(VERBATIM | {"placeholder": unset})
    if len(option.choices) > 1:
        choices = [(spell(choice.value), choice.label) for choice in option.choices]
        widget = forms.Select(choices=[("", unset), *choices])
    return ReadField(option.read, label=option.label, help_text=option.help, widget=widget)


def _own_pickup_field(number: int) -> ReadField:
    field = option_field(OPTION_NAMED["pickup"], "The same way")
    field.label, field.help_text = f"Player {number} picks up", ""
    return field


def as_shown(data: Mapping[str, str]) -> dict[str, str]:
    """Rules as a link spells them out, as the form shows them: under their preset, if any."""
    shown = {
        name: text.lower() if name in (*OPTION_NAMED, "preset") else text
        for name, text in data.items()
    }
    for name in reversed(PRESETS):  # The later ones hold more options.
        options = house_rules(Rules.preset(name))
        is_scaled = "goal" in options and _MOVE_THE_GOAL & shown.keys()
        if options and options.items() <= shown.items() and not is_scaled and "preset" not in shown:
            shown = {key: shown[key] for key in shown.keys() - options} | {"preset": name}
    orders = shown.get("pickup", "").replace(" ", "").split(",")
    if str(len(orders)) == shown.get("players", "2"):
        shown |= zip(("pickup", *OWN_PICKUPS), orders, strict=False)
    return shown


class RulesForm(Form):
    """Once valid, it has a `setup`."""

    preset = forms.ChoiceField(choices=[(name, name) for name in PRESETS], required=False)
    typed: TypedSetup

    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        for option in OPTIONS:
            self.fields[option.name] = self.rule_field(option)
            if option.name == "pickup":
                self.fields |= {name: _own_pickup_field(n) for name, n in OWN_PICKUPS.items()}

    def rule_field(self, option: Option) -> ReadField:
        return option_field(option)

    @property
    def setup(self) -> Setup:
        return self.typed.setup

    def presets(self) -> dict[str, dict[str, object]]:
        chosen = self["preset"].value() if self["preset"].value() in PRESETS else "classic"
        return {name: each | {"chosen": name == chosen} for name, each in OFFERED_PRESETS.items()}

    def player_counts(self) -> list[tuple[int, bool]]:
        """Each number of players, and whether it is the one chosen."""
        counts, chosen = SEATS[1:], str(self["players"].value())
        chosen = chosen if chosen in map(str, counts) else "2"
        return [(count, str(count) == chosen) for count in counts]

    def option_fields(self) -> list[tuple[forms.BoundField, int]]:
        """The house rules, each with the number of players that it takes to matter."""
        names = (name for name in self.fields if name in OPTION_NAMED or name in OWN_PICKUPS)
        return [(self[name], OWN_PICKUPS.get(name, 2)) for name in names if name != "players"]

    def options_in_use(self) -> bool:
        return any(field.value() or field.errors for field, _ in self.option_fields())

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.typed = self.read_setup()
        except SetupError as error:
            self.add_error(self.field_for(error), str(error))

    def read_setup(self) -> TypedSetup:
        return read_setup(self.given())

    def field_for(self, error: SetupError) -> str | None:
        return error.field if error.field in self.fields else None

    def given(self) -> dict[str, str]:
        """All that was filled in, spelled as on the command line."""
        texts = {name: self._text_of(name) for name in NAMES}
        given = {name: text for name, text in texts.items() if text}
        own = [self._text_of(name) for name in OWN_PICKUPS][: int(given.get("players", 2)) - 1]
        if any(own):
            first = given.get("pickup") or Rules.preset(given.get("preset", "classic")).pickup
            given["pickup"] = ",".join([first, *(order or first for order in own)])
        return given

    def _text_of(self, name: str) -> str:
        field = self.fields.get(name) or self.fields.get(name := name.replace("-", "_"))
        if isinstance(field, forms.BooleanField):
            return spell(self.cleaned_data[name])
        return str(self[name].value() or "").strip() if field else ""
