"""Games with no human: one to watch, or many to count."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict

from cards.deals.counts import read_count
from cards.deals.setups import SetupError, TypedSetup, read_game_number, read_seed, read_setup
from cards.deals.style import NOTATION, SPLIT
from cards.engine.notation import write_cards
from cards.engine.rules import house_rules
from cards.models import Run

from .fields import NUMERIC, VERBATIM, ReadField, name_field
from .rules import SEATS, RulesForm, as_shown, option_field

HANDS = [f"hand_{number}" for number in SEATS]
NAMES = [f"name_{number}" for number in SEATS]

_STYLE = ("notation", "split", "top_last")
_EXAMPLES = ("AS 10H 2C", "K, 7, 7", "9D 4C", "Q 3")


def _hand_field(number: int) -> forms.CharField:
    box = forms.Textarea(VERBATIM | {"rows": 2, "placeholder": _EXAMPLES[number - 1]})
    return forms.CharField(label=f"Player {number}’s hand", required=False, strip=False, widget=box)


def as_form_data(query: QueryDict, **defaults: str) -> dict[str, str]:
    """A query string, which is spelled as on the command line, as the data of a deal form."""
    data = defaults | {name: str(query[name]) for name in query}
    data |= zip(HANDS, query.getlist("hand"), strict=False)
    data |= zip(NAMES, query.getlist("name"), strict=False)
    if len(query.getlist("hand")) > 2:
        data.setdefault("players", str(len(query.getlist("hand"))))
    for switch in ("shuffle-hands", "swapped", "top-last"):
        if switch in query:
            data[switch.replace("-", "_")] = "on" if str(query[switch]).lower() == "on" else ""
    return as_shown(data | {name: data[name].lower() for name in _STYLE if name in data})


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
        return any(self[name].value() for name in (*HANDS, *_STYLE, "shuffle_hands"))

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


class WatchForm(DealForm):
    name_1, name_2, name_3, name_4 = (
        name_field(f"Player {number}’s name", f"Player {number}") for number in SEATS
    )
    game = ReadField(
        read_game_number,
        label="Game number",
        help_text="Which of the seed’s games. The first, unless you say.",
        widget=NUMERIC,
    )
    swapped = forms.BooleanField(label="Swap the hands after the deal", required=False)

    def name_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in NAMES]

    def names(self) -> list[str]:
        typed = [self.cleaned_data[name] for name in NAMES]
        return self.typed.names(typed[: self.setup.rules.players])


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
    values = house_rules(setup.rules) | {"games": f"{min(games, settings.WAR_MAX_GAMES):,}"}
    values |= zip(HANDS, map(write_cards, setup.hands or ()), strict=False)
    return values | ({"shuffle_hands": "on"} if setup.shuffle_hands else {})
