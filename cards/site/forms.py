"""What the forms share: rules, a deal of one's own, and filling them in from a query string.

The rule fields come from the engine's declaration of the options.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.utils.http import urlencode

from cards.engine import Rules, Setup, WarError
from cards.engine.errors import Remedy, SetupError, hand_field
from cards.engine.options import MOST_PLAYERS, OPTION_NAMED, OPTIONS, PRESETS, Option, spell
from cards.engine.reader.grammar import NOTATION, SPLIT
from cards.engine.rules import house_rules
from cards.engine.setup import GAME_VERSION
from cards.inputs.setups import NAMES, TypedSetup, read_seed, read_setup, read_switch
from cards.simulation.reporting.wording import SECONDS_PER_BATTLE
from cards.text import clean_name, counted

from .envelope import Envelope, open_envelope

# Typed in as the browser gets them, with no help from its spelling checker. Autocomplete
# stays on: without it, Back would bring back the menus' choices but empty the boxes.
VERBATIM = {"autocapitalize": "off", "spellcheck": "false"}
NUMERIC = forms.TextInput(VERBATIM | {"inputmode": "numeric"})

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

HANDS = [hand_field(number) for number in SEATS]
PLAYERS_NAMES = [f"name_{number}" for number in SEATS]

STYLE = ("notation", "split", "top_last")
PLAYERS_LABEL = "How many players?"  # The heading of its buttons.
_OPTIONS = OPTION_NAMED | {"notation": NOTATION, "split": SPLIT}
_EXAMPLES = ("AS 10H 2C", "K, 7, 7", "9D 4C", "Q 3")

# As a link spells each switch, and the name of its field.
SWITCHES = {"shuffle-hands": "shuffle_hands", "swapped": "swapped", "top-last": "top_last"}
LINK_SPELLINGS = {field: name for name, field in SWITCHES.items()}
LINK_SPELLINGS |= {HANDS[0]: "hand", PLAYERS_NAMES[0]: "name"}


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


def option_field(option: Option, unset: str) -> ReadField:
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
    unset = "As in the game above"  # An empty rule's words. With none, its classic value's.
    typed: TypedSetup

    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        for option in OPTIONS:
            self.fields[option.name] = option_field(option, self.unset or option.choices[0].label)
            if option.name == "pickup":
                self.fields |= {name: _own_pickup_field(n) for name, n in OWN_PICKUPS.items()}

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


def _hand_box(number: int) -> forms.CharField:
    box = forms.Textarea(VERBATIM | {"rows": 2, "placeholder": _EXAMPLES[number - 1]})
    return forms.CharField(label=f"Player {number}’s hand", required=False, strip=False, widget=box)


class DealForm(RulesForm):
    """Rules, a seed, and a deal of one's own."""

    seed = ReadField(
        read_seed,
        label="Seed",
        help_text="The same seed always gives the same games. Leave it empty for a new one.",
        widget=NUMERIC,
    )
    hand_1, hand_2, hand_3, hand_4 = map(_hand_box, SEATS)
    notation = option_field(NOTATION, "Numbers mean what they say")
    split = option_field(SPLIT, "The hands are dealt already")
    top_last = forms.BooleanField(label="Top card last", required=False)
    shuffle_hands = forms.BooleanField(label="Shuffle each hand before each game", required=False)

    def hand_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in HANDS]

    def deal_in_use(self) -> bool:
        return any(self[name].value() for name in (*HANDS, *STYLE, "shuffle_hands"))

    def read_setup(self) -> TypedSetup:
        hands = [self.cleaned_data[name] for name in HANDS]
        while hands and not hands[-1].strip():
            hands.pop()
        try:
            if len(hands) == 1:  # The first box may hold the whole deal.
                return read_setup(self.given(), file=hands[0])
            return read_setup(self.given(), hands)
        except SetupError as error:
            raise SetupError(error.worded(self._as_field), field=error.field) from None

    def _as_field(self, remedy: Remedy) -> str:
        """What a command would name as a flag, in the words of this page."""
        option = _OPTIONS[remedy.option]
        label = PLAYERS_LABEL if option.name == "players" else self.fields[option.name].label
        if not remedy.values:
            return f"“{label}”"
        choices = " or ".join(f"“{option.choice(value).label}”" for value in remedy.values)
        return f"set “{label}” to {choices}"

    def field_for(self, error: SetupError) -> str | None:
        if error.field not in ("hands", *HANDS):
            return super().field_for(error)
        has_own_boxes = any(self.cleaned_data[name].strip() for name in HANDS[1:])
        return error.field if has_own_boxes and error.field in HANDS else HANDS[0]


def as_form_data(query: QueryDict, **defaults: str) -> dict[str, str]:
    """A query string, which is spelled as on the command line, as the data of a form."""
    data = defaults | {name: str(query[name]) for name in query}
    data |= zip(HANDS, query.getlist("hand"), strict=False)
    data |= zip(PLAYERS_NAMES, query.getlist("name"), strict=False)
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
