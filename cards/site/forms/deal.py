"""The rules, a seed and a deal of one's own: what games with no human are set up from."""

from django import forms

from cards.engine.errors import Remedy, SetupError, hand_field
from cards.engine.options import OPTION_NAMED
from cards.engine.reader.grammar import NOTATION, SPLIT
from cards.inputs.setups import TypedSetup, read_seed, read_setup

from .fields import NUMERIC, VERBATIM, ReadField
from .rules import SEATS, RulesForm, option_field

HANDS = [hand_field(number) for number in SEATS]
NAMES = [f"name_{number}" for number in SEATS]

STYLE = ("notation", "split", "top_last")
PLAYERS_LABEL = "How many players?"  # The heading of its buttons.
_OPTIONS = OPTION_NAMED | {"notation": NOTATION, "split": SPLIT}
_EXAMPLES = ("AS 10H 2C", "K, 7, 7", "9D 4C", "Q 3")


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
