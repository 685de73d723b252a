"""Asking for a run: by the form, by a question that fills it in, or to compare with another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.conf import settings

from cards.engine import Setup
from cards.engine.notation import write_cards
from cards.engine.options import OPTION_NAMED, OPTIONS
from cards.engine.rules import chosen, house_rules
from cards.engine.setup import leaves_nothing_to_chance, require_version
from cards.inputs.counts import read_count
from cards.models import Run
from cards.site.forms import HANDS, OWN_PICKUPS, VERBATIM, DealForm, ReadField, as_shown

VERSION = 1  # Of a form as its run keeps it.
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

    def save(self) -> dict[str, Any]:
        """All that was typed or chosen, for `form_values`."""
        fields = {}
        for field in self:
            text = "on" if field.value() is True else str(field.value() or "")
            if text.strip():
                fields[field.name] = text if field.name in HANDS else text.strip()
        return {"version": VERSION, "fields": fields}


def form_values(run: Run) -> dict[str, str]:
    """What the run's author typed. If that was not kept, the rules and cards as played."""
    if run.saved_form:
        require_version(run.saved_form["version"], VERSION)
        return dict(run.saved_form["fields"])
    setup = run.setup
    # A deal that goes only one way was played once, however many games were asked for.
    games = USUAL_GAMES if leaves_nothing_to_chance(setup) else run.games
    values = house_rules(setup.rules) | {"games": f"{games:,}", "seed": str(setup.seed)}
    values |= zip(HANDS, map(write_cards, setup.hands or ()), strict=False)
    return as_shown(values | ({"shuffle_hands": "on"} if setup.shuffle_hands else {}))


def with_a_new_seed(run: Run, changes: Mapping[str, str]) -> dict[str, str]:
    """The form for another run like this one, with any preset or single rules changed."""
    stale = {"seed"}
    if "preset" in changes:
        stale |= OPTION_NAMED.keys() - {"players"}
    if "preset" in changes or "pickup" in changes:
        stale |= OWN_PICKUPS.keys()
    kept = {name: text for name, text in form_values(run).items() if name not in stale}
    return kept | {name: changes[name] for name in ("preset", *OPTION_NAMED) if name in changes}


class CompareForm(SimulateForm):
    """Each rule's field has the first run's value beside it."""

    def __init__(self, data: Mapping[str, Any], first: Setup) -> None:
        super().__init__(data)
        for option in OPTIONS:
            self.fields[option.name].help_text = f"First run: {chosen(first.rules, option).label}"

    def options_in_use(self) -> bool:
        return True  # Changing one is what the page is for.


@dataclass(frozen=True)
class Starter:
    question: str
    method: str
    rules: dict[str, str]  # By the form's fields.
    games: int = 10_000
    leads_to: str = "results"  # The name of the run's page that has the answer.

    @property
    def fields(self) -> dict[str, str]:
        return self.rules | {"games": f"{min(self.games, settings.WAR_MAX_GAMES):,}"}


STARTERS = {
    "endless": Starter(
        "Can a game go on for ever?",
        "Won cards always go under in the same order, player 1’s first.",
        {"pickup": "player1-first"},
    ),
    "sorting": Starter(
        "Does sorting your winnings help?",
        "Player 1 puts won cards under highest first, and player 2 in random order.",
        {"pickup": "high-first", "pickup-2": "shuffled"},
    ),
    "aces": Starter(
        "Do four aces beat the other 48 cards?",
        "Player 1 has only the aces. A war has one card down, and whoever runs short loses.",
        {"preset": "one-down", "hand_1": "A A A A", "hand_2": "the rest", "shuffle_hands": "on"},
    ),
    "four": Starter(
        "How much longer is a game for four?",
        "Four play by the classic rules, with 13 cards each.",
        {"players": "4"},
    ),
    # A ranking plays its own games. These few are what a chosen row is then compared with.
    "ranking": Starter("Which rule changes the game most?", "", {}, 1000, leads_to="ranking"),
}


def asked_by(run: Run) -> Starter | None:
    """The starting question that this run's results answer, if any."""
    typed = run.saved_form["fields"] if run.saved_form else None
    answered = (each for each in STARTERS.values() if each.leads_to == "results")
    return next((each for each in answered if each.fields == typed), None)
