"""What a student tells us about their own program."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict

from cards import limits
from cards.checker.averages import require_covered
from cards.checker.counting import OUR_COUNTING, WAYS, WAYS_IN_WORDS, Counting, read_counting
from cards.checker.one_deal import require_explainable
from cards.checker.pasted import left_out, pick_out
from cards.checker.questions import (
    EXTREMES,
    GUESSED_RULES,
    LABELS,
    NOUNS,
    Question,
    known_rules,
    read_average,
    read_game_count,
    read_winner,
)
from cards.checker.referee import Ruling, referee
from cards.engine import WarError
from cards.engine.errors import SetupError, quoted
from cards.engine.options import OPTION_NAMED
from cards.engine.reader.grammar import NOTATION, Style
from cards.inputs.counts import read_count
from cards.site.forms import NUMERIC, SEATS, VERBATIM, DealForm, ReadField, RulesForm, option_field
from cards.site.jobs.middleware import LOG_TOO_LARGE
from cards.text import counted, listed

COUNTING_FIELDS = {f"count-{figure.replace('_', '-')}": figure for figure in WAYS}
MOST_LINES_QUOTED = 5  # A note about a paste travels in a cookie.

_EXAMPLE = "For 1000 games:\nAverage battles: 190.3\nAverage wars: 13.31\nAverage double wars: 0.90"
_LOG_EXAMPLE = "@war 7H AC 10D | 2S 3S 9C\n@war AC 10D 7H 2S | 3S 9C"
_DECIMAL = forms.TextInput(VERBATIM | {"inputmode": "decimal"})


class CountingForm(RulesForm):
    """Rules and ways of counting. A link may give all the ways at once, as `counting`."""

    counting: Counting

    def __init__(self, data: dict[str, str]) -> None:
        super().__init__(data)
        for name, figure in COUNTING_FIELDS.items():
            # Our way is the empty choice, since a page unfolds the rules if any has a value.
            choices = [(_as_choice(way), WAYS_IN_WORDS[way].capitalize()) for way in WAYS[figure]]
            label, menu = f"Counting {NOUNS[figure]}", forms.Select(choices=choices)
            self.fields[name] = forms.CharField(label=label, required=False, widget=menu)

    def option_fields(self) -> list[tuple[forms.BoundField, int]]:
        return super().option_fields() + [(self[name], 2) for name in COUNTING_FIELDS]

    def clean(self) -> None:
        super().clean()
        ways = [self.cleaned_data.get(name, "") for name in COUNTING_FIELDS]
        try:
            self.counting = read_counting(self.data.get("counting") or ",".join(ways))
        except WarError as error:
            self.add_error(None, str(error))
        else:
            chosen = zip(COUNTING_FIELDS, map(_as_choice, self.counting), strict=True)
            self.data = {**self.data, **dict(chosen)}


def _as_choice(way: str) -> str:
    return "" if way in OUR_COUNTING else way


def _average_field(name: str) -> ReadField:
    label = f"Average {NOUNS[name]}"
    return ReadField(partial(read_average, figure=name), label=label, widget=_DECIMAL)


def _count_field(name: str, **more: Any) -> ReadField:
    read = partial(read_game_count, figure=name)
    return ReadField(read, label=LABELS[name].capitalize(), widget=NUMERIC, **more)


class AveragesForm(CountingForm):
    """Once valid, it has a `question`."""

    unset = "As in classic War"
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
        self.about_paste: list[str] = []

    def figure_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("games", *LABELS)]

    def option_fields(self) -> list[tuple[forms.BoundField, int]]:
        """Other rules cannot be explained from averages, so they show only if a link set them."""
        return [
            (field, needs)
            for field, needs in super().option_fields()
            if field.name.replace("-", "_") in GUESSED_RULES
            or field.name in COUNTING_FIELDS
            or field.value()
            or field.errors
        ]

    def clean(self) -> None:
        if text := self.cleaned_data.get("statistics"):
            try:
                self._fill_in(text)
            except WarError as error:
                self.add_error("statistics", str(error))
        wanted = {"games": "how many games were played", "battles": "the average number of battles"}
        for name, what in wanted.items():
            if self.cleaned_data.get(name) == "" and "statistics" not in self.errors:
                unfound = f"We could not tell {what} from your text. Type it here."
                self.add_error(name, unfound if text else f"Give {what}.")
        super().clean()
        if self.errors:
            return
        try:
            more = {"extremes": _filled(self, EXTREMES), "counting": self.counting}
            self.question = _question(self, games=self.cleaned_data["games"], **more)
            require_covered(self.question)
        except SetupError as error:
            self.add_error(error.field if error.field != "players" else None, str(error))

    def _fill_in(self, text: str) -> None:
        """A figure that was typed goes before one that was pasted."""
        found = pick_out(text)
        empty = [name for name in ("games", *LABELS) if self.cleaned_data.get(name) == ""]
        picked = {name: found[name] for name in empty if found.get(name)}
        for name, digits in picked.items():
            try:
                self.cleaned_data[name] = self.fields[name].clean(digits)
            except forms.ValidationError as error:
                self.add_error(name, error)
        if picked:
            figures = (f"{digits} {LABELS.get(name, name)}" for name, digits in picked.items())
            self.about_paste.append(f"Picked out of your text: {', '.join(figures)}.")
        if lines := left_out(text, picked.values()):
            shown = [quoted(line, 60) for line in lines[:MOST_LINES_QUOTED]]
            if more := len(lines) - len(shown):
                shown.append(counted(more, "more line"))
            self.about_paste.append(f"We left out numbers in {listed(shown)}.")
        if missing := [LABELS.get(name, name) for name in empty if name not in picked]:
            self.about_paste.append(f"Not found, so you may type them below: {listed(missing)}.")


class LogForm(CountingForm):
    """Sent with its files, and once valid, it has a `ruling`."""

    unset = "As in classic War"
    log = forms.CharField(
        label="Paste your program’s log",
        required=False,
        strip=False,
        widget=forms.Textarea(VERBATIM | {"rows": 4, "wrap": "off", "placeholder": _LOG_EXAMPLE}),
    )
    file = forms.FileField(
        label="Choose a file",
        required=False,
        help_text=f"Up to {limits.MAX_LOG_BYTES // 2**20} MB. We do not keep it.",
    )
    notation = option_field(NOTATION, "Find out from the log")
    top_last = forms.BooleanField(label="Top card last", required=False)

    def __init__(self, data: dict[str, str], files: Any = None) -> None:
        super().__init__(data)
        self.files, self._is_sent = files or MultiValueDict(), files is not None
        self.fields["pickup"] = option_field(OPTION_NAMED["pickup"], "In any order")

    def clean(self) -> None:
        super().clean()
        if self.errors or not self._is_sent:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["log"]
        try:
            self.ruling = self._judge(file.read() if file else text)
        except WarError as error:
            self.add_error("file" if file else "log", str(error))
        else:
            self.data = {**self.data, "log": ""}  # Or the next log might be pasted under this one.

    def _judge(self, log: bytes | str) -> Ruling:
        if len(log) > limits.MAX_LOG_BYTES:
            raise WarError(LOG_TOO_LARGE)
        if not log.strip():
            raise WarError("Paste what your program printed, or choose a file that holds it.")
        notation = self.cleaned_data["notation"] or NOTATION.classic
        style = Style(str(notation), self.cleaned_data["top_last"])
        is_named = "pickup" in known_rules(self.given())
        return referee(log, self.setup.rules, self.counting, style, pickup_is_named=is_named)


class OneDealForm(DealForm):
    """Once valid, it has a `question`."""

    unset = "I’m not sure"
    winner = ReadField(read_winner, label="Winner")
    battles = _count_field(
        "battles", required=True, error_messages={"required": "Give the number of battles."}
    )
    wars, double_wars = _count_field("wars"), _count_field("double_wars")

    def __init__(self, data: dict[str, str]) -> None:
        super().__init__(data)
        players = [(str(number), f"Player {number}") for number in SEATS]
        choices = [("", "Not given"), *players, ("draw", "A draw")]
        self.fields["winner"].widget = forms.Select(choices=choices)
        del self.fields["seed"], self.fields["shuffle_hands"]

    def figure_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("winner", *NOUNS)]

    def deal_in_use(self) -> bool:
        return True

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        try:
            if not self.setup.hands:
                raise SetupError("Give the hands that your program was dealt.", field="hand_1")
            self.question = _question(self, **_filled(self, ["winner"]))
            require_explainable(self.question)
        except SetupError as error:
            self.add_error(error.field if error.field != "players" else None, str(error))


def _filled(form: RulesForm, names: Iterable[str]) -> dict[str, Any]:
    return {name: form.cleaned_data[name] for name in names if form.cleaned_data[name] != ""}


def _question(form: RulesForm, **more: Any) -> Question:
    return Question(form.setup, known_rules(form.given()), _filled(form, NOUNS), **more)
