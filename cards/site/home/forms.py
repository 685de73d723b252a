"""Sitting down to play: against the computer, on one device, or in a room."""

from collections.abc import Mapping
from typing import Any

from django import forms

from cards.engine import Rules, WarError
from cards.engine.describing import preset_of, rules_name
from cards.engine.options import OPTIONS, PRESETS
from cards.engine.rules import chosen, house_rules
from cards.site.forms import (
    OWN_PICKUPS,
    SEATS,
    Form,
    RulesForm,
    name_field,
)
from cards.site.play.seats import (
    AVATARS,
    COMPUTERS,
    Seat,
    computer_for,
    free_avatar,
    free_name,
    look_alike,
    visible_part,
)
from cards.text import clean_name

RULE_FIELDS = ("preset", *(option.name for option in OPTIONS), *OWN_PICKUPS)
# The presets that say only how long a game is, and the fields that would overrule each.
LENGTHS = {"sprint": ["max-battles"], "quick": ["goal"], "classic": ["goal", "max-battles"]}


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


class PersonForm(Form):
    """Only a name and a face, for a game whose rules are settled."""

    name = name_field("Your name", read=read_other_name)
    avatar = avatar_field()

    def given(self) -> dict[str, str]:
        """A name can be cleared, but no face only means that none was picked."""
        return {field: text for field, text in self.cleaned_data.items() if text or field == "name"}


class TableForm(RulesForm):
    """The only presets here are the lengths, so every other rule's field shows its real value."""

    unset = ""
    avatar = avatar_field()

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(self._with_every_avatar(_spelled_out(data)))

    def _with_every_avatar(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """Whoever has no face yet, or an earlier player's, gets one that nobody else has."""
        avatars = {name: data.get(name, "") for name in self.base_fields if "avatar" in name}
        earlier: list[str] = []
        for name, avatar in avatars.items():
            if not avatar or avatar in earlier:
                avatars[name] = free_avatar(avatars.values())
            earlier.append(avatars[name])
        return {**data, **avatars}

    def filled_in(self) -> dict[str, str]:
        """Data that would fill the form in as it is now."""
        texts = {field.name: str(field.value()).strip() for field in self if field.value()}
        return texts | {"name": self.cleaned_data["name"]}

    def lengths(self) -> list[dict[str, object]]:
        """None is chosen while a goal or a last battle of one's own overrules it."""
        presets = self.presets()
        for name, overruling in LENGTHS.items():
            if any(self[field].value() for field in overruling):
                presets[name]["chosen"] = False
        return [presets[name] for name in LENGTHS]

    def other_games(self) -> list[dict[str, object]]:
        return [each for name, each in self.presets().items() if name not in LENGTHS]

    def unusual(self) -> list[str]:
        """The folded choices that are not the usual ones, named as the table names them."""
        if not self.is_valid():
            return []
        rules = self.setup.rules
        preset = preset_of(rules)
        if preset and preset.name not in LENGTHS:
            names, changed = [rules_name(rules)], {"players"}
        else:
            names, changed = [], set(self.given())
        for option in OPTIONS:
            choice = chosen(rules, option)
            if option.name in changed and choice.value != option.classic:
                is_clear = option.label.lower() in choice.label.lower()
                names.append(choice.label if is_clear else f"{option.label}: {choice.label}")
        return names


def _spelled_out(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """A preset that is more than a length becomes single rules."""
    preset = data.get("preset")
    if preset not in PRESETS or preset in LENGTHS:
        return data
    typed = {name: text for name, text in data.items() if text}
    rules = house_rules(Rules.preset(preset))
    length = "sprint" if rules.pop("max-battles", None) else "classic"
    return rules | typed | {"preset": length}


class PlayForm(TableForm):
    name = name_field("Your name", "You", read_own_name)
    computer = name_field("Computer’s name", COMPUTERS["robot"], read_other_name)

    def seats(self) -> list[Seat]:
        seats = [Seat(self.cleaned_data["name"], avatar=self.cleaned_data["avatar"])]
        seats.append(computer_for(seats, self.cleaned_data["computer"]))
        while len(seats) < self.setup.rules.players:
            seats.append(computer_for(seats))
        return seats


class TogetherForm(TableForm):
    name = name_field("Your name", "Player 1", read_other_name)
    name_2, name_3, name_4 = (
        name_field(f"Player {number}", f"Player {number}", read_other_name) for number in SEATS[1:]
    )
    avatar_2, avatar_3, avatar_4 = (avatar_field(f"Face of player {n}") for n in SEATS[1:])
    computer_3, computer_4 = (
        forms.BooleanField(label=f"Player {number} is a computer", required=False)
        for number in SEATS[2:]
    )

    def others(self) -> list[dict[str, object]]:
        """Each other seat's number and fields. Player 2 is always a person."""
        return [
            {
                "number": number,
                "name": self[f"name_{number}"],
                "avatar": self[f"avatar_{number}"],
                "computer": self[f"computer_{number}"] if number > 2 else None,
            }
            for number in SEATS[1:]
        ]

    def rules_for_a_room(self) -> dict[str, str]:
        """How many play is settled by who comes, but a goal or a pickup each needs a number."""
        given = self.given()
        if "," not in given.get("pickup", "") and "goal" not in given:
            given.pop("players", None)
        return given

    def first_seats(self) -> list[Seat]:
        """Those of a room that need no invitation."""
        host, *others = self.seats()
        return [host, *(seat for seat in others if seat.is_computer)]

    def seats(self) -> list[Seat]:
        seats = [Seat(self.cleaned_data["name"] or "Player 1", avatar=self.cleaned_data["avatar"])]
        for number in SEATS[1 : self.setup.rules.players]:
            name, avatar = (self.cleaned_data[f"{field}_{number}"] for field in ("name", "avatar"))
            if self.cleaned_data.get(f"computer_{number}"):
                seats.append(computer_for(seats, name))
            else:
                seats.append(Seat(free_name(name or f"Player {number}", seats), avatar=avatar))
        return seats
