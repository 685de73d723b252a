"""Sitting down to play: against the computer, on one device, or in a room."""

from collections.abc import Mapping
from typing import Any

from django import forms

from cards.engine.options import PRESETS
from cards.site.forms.fields import name_field, read_other_name
from cards.site.forms.rules import SEATS, RulesForm
from cards.site.play.seats import COMPUTERS, Seat, computer_for, is_taken

# The presets that say only how long a game is, and how a child is offered each.
LENGTHS = {"sprint": "A minute", "quick": "Quick", "classic": "The whole game"}


class TableForm(RulesForm):
    """The length and the deck are offered plainly, and all other rules are folded away."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        if data.get("preset") == "numbers":  # Here that is two choices.
            data = {**data, "preset": "sprint", "ranking": data.get("ranking") or "numbers"}
        super().__init__(data)

    def lengths(self) -> list[tuple[str, str, dict[str, object]]]:
        presets = dict(zip(PRESETS, self.presets(), strict=True))
        return [(name, label, presets[name]) for name, label in LENGTHS.items()]

    def other_presets(self) -> list[dict[str, object]]:
        presets = zip(PRESETS, self.presets(), strict=True)
        return [each for name, each in presets if name not in (*LENGTHS, "numbers")]

    def option_fields(self) -> list[tuple[forms.BoundField, int]]:
        return [each for each in super().option_fields() if each[0].name != "ranking"]

    def options_in_use(self) -> bool:
        is_other_game = any(each["chosen"] for each in self.other_presets())
        return is_other_game or self["ranking"].value() == "ace-low" or super().options_in_use()


class PlayForm(TableForm):
    name = name_field("Your name", "You")
    computer = name_field("Computer’s name", COMPUTERS["robot"], read_other_name)

    def options_in_use(self) -> bool:
        return bool(self["computer"].value()) or super().options_in_use()

    def seats(self) -> list[Seat]:
        seats = [Seat(self.cleaned_data["name"] or "You")]
        while len(seats) < self.setup.rules.players:
            seats.append(computer_for(seats))
        seats[1].name = self.cleaned_data["computer"] or seats[1].name
        return seats


class TogetherForm(TableForm):
    name = name_field("Your name", "Player 1", read_other_name)
    name_2, name_3, name_4 = (
        name_field(f"Player {number}", f"Player {number}", read_other_name) for number in SEATS[1:]
    )
    computer_3, computer_4 = (
        forms.BooleanField(label=f"Player {number} is a computer", required=False)
        for number in SEATS[2:]
    )

    def others(self) -> list[tuple[int, forms.BoundField, forms.BoundField | None]]:
        """Each other seat's number and boxes. Player 2 is always a person."""
        return [(n, self[f"name_{n}"], self[f"computer_{n}"] if n > 2 else None) for n in SEATS[1:]]

    def rules_for_a_room(self) -> dict[str, str]:
        """How many play is settled by who comes, but a goal or a pickup each needs a number."""
        given = self.given()
        if "," not in given.get("pickup", "") and "goal" not in given:
            given.pop("players", None)
        return given

    def first_seats(self) -> list[Seat]:
        """Those of a room that need no invitation."""
        host, *others = self.seats()
        return [host, *(seat for seat in others if seat.face)]

    def host(self) -> Seat:
        return Seat(self.cleaned_data["name"] or "Player 1")

    def seats(self) -> list[Seat]:
        seats = [self.host()]
        for number in SEATS[1 : self.setup.rules.players]:
            is_computer = self.cleaned_data.get(f"computer_{number}")
            seat = computer_for(seats) if is_computer else Seat(f"Player {number}")
            seat.name = self.cleaned_data[f"name_{number}"] or seat.name
            seat.name += f" {number}" if is_taken(seat.name, seats) else ""
            seats.append(seat)
        return seats
