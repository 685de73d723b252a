"""What a student tells us about their own program."""

from functools import partial
from typing import Any

from django import forms

from cards import limits
from cards.checker.averages import require_covered
from cards.checker.counting import OUR_COUNTING, Counting
from cards.checker.explanations import GUESSED_RULES
from cards.checker.pasted import pick_out
from cards.checker.questions import (
    EXTREMES,
    LABELS,
    NOUNS,
    Question,
    known_rules,
    read_average,
    read_game_count,
    read_winner,
)
from cards.checker.variants import Variants
from cards.engine import WarError
from cards.engine.errors import SetupError
from cards.engine.options import OPTIONS
from cards.inputs.counts import read_count
from cards.site.forms.deal import HANDS, DealForm
from cards.site.forms.fields import NUMERIC, VERBATIM, ReadField
from cards.site.forms.rules import RulesForm

from .cases import COUNTING_FIELDS, CountingForm

_GUESSED = [option.name for option in OPTIONS if option.field in GUESSED_RULES]
_EXAMPLE = "For 1000 games:\nAverage battles: 190.3\nAverage wars: 13.31\nAverage double wars: 0.90"
_DECIMAL = forms.TextInput(VERBATIM | {"inputmode": "decimal"})


class QuestionForm(RulesForm):
    """Once valid, it has a `question`."""

    question: Question
    counting: Counting = OUR_COUNTING
    unset = "As in classic War"  # What a rule that is not chosen means.

    def __init__(self, data: dict[str, str]) -> None:
        super().__init__(data)
        for option in OPTIONS:
            field = self.fields[option.name]
            if isinstance(field.widget, forms.Select):
                field.widget.choices = [("", self.unset), *list(field.widget.choices)[1:]]
            else:
                field.widget.attrs["placeholder"] = self.unset

    def figure_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("games", "winner", *LABELS) if name in self.fields]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        given = self.cleaned_data
        try:
            self.question = Question(
                self.setup,
                known_rules(self.given()),
                {name: given[name] for name in NOUNS if given[name] != ""},
                games=given.get("games"),
                winner=None if given.get("winner", "") == "" else given["winner"],
                extremes={name: given[name] for name in EXTREMES if given.get(name, "") != ""},
                counting=self.counting,
            )
            self.accept(self.question)
        except SetupError as error:
            self.add_error(error.field if error.field != "players" else None, str(error))

    def accept(self, question: Question) -> None:
        """Refuse now whatever could not be answered, so that it is shown beside its field."""
        raise NotImplementedError


def _average_field(name: str) -> ReadField:
    label = f"Average {NOUNS[name]}"
    return ReadField(partial(read_average, figure=name), label=label, widget=_DECIMAL)


def _count_field(name: str, **more: Any) -> ReadField:
    read = partial(read_game_count, figure=name)
    return ReadField(read, label=LABELS[name].capitalize(), widget=NUMERIC, **more)


class AveragesForm(QuestionForm, CountingForm):
    statistics = forms.CharField(
        label="Paste your program’s statistics",
        required=False,
        widget=forms.Textarea(VERBATIM | {"rows": 4, "placeholder": _EXAMPLE}),
    )
    games = ReadField(
        partial(read_count, limit=limits.MAX_GAMES),
        label="Number of games",
        widget=forms.TextInput(VERBATIM),
    )
    battles, wars, double_wars = map(_average_field, NOUNS)
    most_battles, fewest_battles, most_wars, fewest_wars = map(_count_field, EXTREMES)

    def __init__(self, data: dict[str, str]) -> None:
        super().__init__(data)
        self.picked: dict[str, str] = {}  # Out of the pasted text, for the boxes left empty.
        self.doubtful: list[str] = []  # The labels of what it did not make clear.
        # Our way is the empty choice, since the page unfolds the rules if any has a value.
        for name in COUNTING_FIELDS:
            (_, ours), *others = self.fields[name].widget.choices
            self.fields[name].widget.choices = [("", ours), *others]

    def picked_in_words(self) -> str:
        return ", ".join(f"{text} {LABELS.get(name, name)}" for name, text in self.picked.items())

    def option_fields(self) -> list[tuple[forms.BoundField, int]]:
        """Other rules cannot be explained from averages, so they show only if a link set them."""
        fields = super().option_fields()
        rules = [(f, needs) for f, needs in fields if f.name in _GUESSED or f.value() or f.errors]
        return rules + [(field, 2) for field in self.counting_fields()]

    def options_in_use(self) -> bool:
        chosen = (
            f.errors or f.value() not in (None, "", *OUR_COUNTING) for f, _ in self.option_fields()
        )
        return any(chosen)

    def clean(self) -> None:
        try:
            self._fill_in(pick_out(self.cleaned_data.get("statistics", "")))
        except WarError as error:
            self.add_error("statistics", str(error))
        if not self.errors:
            self._require_games_and_battles()
        super().clean()

    def accept(self, question: Question) -> None:
        require_covered(question)

    def _fill_in(self, found: dict[str, str]) -> None:
        wanted = [name for name in found if self.cleaned_data.get(name) == ""]
        self.picked = {name: found[name] for name in wanted if found[name]}
        self.doubtful = [LABELS.get(name, name) for name in wanted if not found[name]]
        for name, text in self.picked.items():
            try:
                self.cleaned_data[name] = self.fields[name].clean(text)
            except forms.ValidationError as error:
                self.add_error(name, error)

    def _require_games_and_battles(self) -> None:
        wanted = {"games": "how many games were played", "battles": "the average number of battles"}
        for name, what in wanted.items():
            if self.cleaned_data[name] == "":
                unfound = f"We could not tell {what} from your text. Type it here."
                has_text = self.cleaned_data["statistics"]
                self.add_error(name, unfound if has_text else f"Give {what}.")


class OneDealForm(QuestionForm, DealForm):
    search: Variants
    unset = "I’m not sure"

    winner = ReadField(read_winner, label="Winner")
    battles = _count_field(
        "battles", required=True, error_messages={"required": "Give the number of battles."}
    )
    wars, double_wars = _count_field("wars"), _count_field("double_wars")

    def __init__(self, data: dict[str, str]) -> None:
        super().__init__(data)
        players = [(str(number), f"Player {number}") for number in range(1, len(HANDS) + 1)]
        choices = [("", "Not given"), *players, ("draw", "A draw")]
        self.fields["winner"].widget = forms.Select(choices=choices)
        del self.fields["seed"], self.fields["shuffle_hands"]

    def deal_in_use(self) -> bool:
        return True

    def accept(self, question: Question) -> None:
        if not question.setup.hands:
            raise SetupError("Give the hands that your program was dealt.", field="hand_1")
        self.search = Variants(question)
