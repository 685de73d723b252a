"""The rules, a seed and a deal of one's own: what games with no human are set up from."""

import re

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from cards.engine.reader.style import NOTATION, SPLIT
from cards.inputs.setups import (
    SetupError,
    TypedSetup,
    deal_warnings,
    read_seed,
    read_setup,
)

from .fields import NUMERIC, VERBATIM, ReadField
from .rules import SEATS, RulesForm, option_field

HANDS = [f"hand_{number}" for number in SEATS]
NAMES = [f"name_{number}" for number in SEATS]

STYLE = ("notation", "split", "top_last")
_EXAMPLES = ("AS 10H 2C", "K, 7, 7", "9D 4C", "Q 3")


def _hand_field(number: int) -> forms.CharField:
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
    hand_1, hand_2, hand_3, hand_4 = map(_hand_field, SEATS)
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
            raise SetupError(self._with_fields_named(str(error)), error.part) from None

    def _with_fields_named(self, message: str) -> str:
        """The reader's advice names flags, which on a page are fields."""
        for flag in dict.fromkeys(re.findall(r" --([a-z]+)", message)):
            if flag in self.fields:
                message += f" On this page, --{flag} is the field “{self.fields[flag].label}”."
        return message

    def field_for(self, error: SetupError) -> str | None:
        if error.part != "hands":
            return super().field_for(error)
        named = re.search(r"\b[Hh]and ([1-4])\b", str(error))
        has_own_boxes = any(self.cleaned_data[name].strip() for name in HANDS[1:])
        return f"hand_{named[1]}" if named and has_own_boxes else "hand_1"


def pass_on_warnings(request: HttpRequest, form: DealForm) -> None:
    """Show on the next page what only the typed text could tell, such as a skipped line."""
    for warning in form.typed.warnings:
        if warning not in deal_warnings(form.setup):
            messages.warning(request, warning)
