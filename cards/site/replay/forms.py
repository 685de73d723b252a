"""Setting up one game with no human."""

from django import forms

from cards.inputs.setups import read_game_number
from cards.site.forms import NUMERIC, PLAYERS_NAMES, SEATS, DealForm, ReadField, name_field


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
        return [self[name] for name in PLAYERS_NAMES]

    def names(self) -> list[str]:
        typed = [self.cleaned_data[name] for name in PLAYERS_NAMES]
        return self.typed.names(typed[: self.setup.rules.players])
