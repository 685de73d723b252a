"""Asking for a run, or for a second one to compare it with."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import NON_FIELD_ERRORS

from cards.engine import Rules, Setup
from cards.engine.options import OPTION_NAMED, OPTIONS, PRESETS, Number, spell
from cards.engine.rules import chosen, house_rules
from cards.engine.setup import leaves_nothing_to_chance
from cards.inputs.counts import read_count
from cards.inputs.setups import hands_as_typed
from cards.models import Run
from cards.simulation.reporting.comparison import rule_differences
from cards.site.forms.deal import HANDS, DealForm
from cards.site.forms.fields import VERBATIM, ReadField
from cards.site.forms.rules import OWN_PICKUPS, as_shown

USUAL_GAMES = 1000


class SimulateForm(DealForm):
    games = ReadField(
        lambda text: read_count(text, settings.WAR_MAX_GAMES),
        label="Number of games",
        required=True,
        error_messages={"required": "Give a number of games, such as 1000 or 10k."},
        widget=forms.TextInput(VERBATIM),
    )

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        limit = settings.WAR_MAX_GAMES
        self.fields["games"].help_text = f"Such as 1000, 10k or 2.5M. At most {limit:,}."


def form_values(run: Run) -> dict[str, Any]:
    """What the simulate form needs to ask for the same again, with a new seed."""
    setup, games = run.setup, run.games_played or run.games
    if leaves_nothing_to_chance(setup):  # It was played once, but other rules may need more.
        games = USUAL_GAMES
    values = house_rules(setup.rules) | {"games": f"{min(games, settings.WAR_MAX_GAMES):,}"}
    values |= zip(HANDS, hands_as_typed(setup), strict=False)
    return values | ({"shuffle_hands": "on"} if setup.shuffle_hands else {})


class CompareForm(SimulateForm):
    """Every rule's field shows the value that will be played, and the first run's beside it."""

    anyway = forms.BooleanField(required=False)  # Compare even if the rules are the same.

    def __init__(self, data: Mapping[str, Any], first: Setup, *, is_sent: bool) -> None:
        super().__init__(data)
        self.first, self.is_sent = first, is_sent
        for option in OPTIONS:
            field = self.fields[option.name]
            field.help_text = f"First run: {chosen(first.rules, option).label}"
            if isinstance(field.widget, forms.Select):
                field.widget.choices = [(spell(each.value), each.label) for each in option.choices]
            elif isinstance(option, Number):
                field.widget.attrs["placeholder"] = option.choices[0].label

    def clean(self) -> None:
        super().clean()
        is_settled = self.errors or not self.is_sent or self.cleaned_data["anyway"]
        if is_settled or rule_differences(self.first, self.setup):
            return
        raise forms.ValidationError(
            "These are the first run’s rules, so only chance would differ. "
            "Change a rule, or compare them anyway.",
            code="same",
        )

    def repeats_the_first(self) -> bool:
        return self.has_error(NON_FIELD_ERRORS, "same")


def starting_values(run: Run, asked: Mapping[str, str]) -> dict[str, str]:
    """The run's own rules, changed by any preset or single options that a link asks for."""
    values = form_values(run)
    if (preset := asked.get("preset", "").lower()) in PRESETS:
        return with_preset(values, preset)
    changes = {option.name: asked[option.name] for option in OPTIONS if option.name in asked}
    return as_shown(values | changes | {"preset": "classic"})


def with_preset(values: Mapping[str, str], preset: str) -> dict[str, str]:
    """A preset's rules, each spelled out. The players, hands, count and seed stay as they are."""
    rule_fields = {*OPTION_NAMED, *OWN_PICKUPS} - {"players"}
    kept = {name: text for name, text in values.items() if name not in rule_fields}
    form = DealForm(kept | {"preset": preset})  # It fits a goal to the cards in play.
    rules = form.setup.rules if form.is_valid() else Rules.preset(preset)
    return as_shown(kept | house_rules(rules) | {"preset": "classic"})
