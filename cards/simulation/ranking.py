"""Every single change to a setup's rules, each played for a while, the shortest games first.

A ranking's link must never change, so neither may the list of changes, nor how far each is played.
"""

import math
from dataclasses import replace
from typing import Any, NamedTuple

from cards import limits
from cards.engine import Rules, Setup, WarError
from cards.engine.describing import rules_in_brief, why_idle
from cards.engine.options import OPTIONS, Choice, Option, Value
from cards.text import counted, listed

from .execution.batch import games_to_play
from .execution.chunk import Chunk
from .execution.engines import KERNEL
from .reporting import wording
from .reporting.comparison import rise
from .results import Results
from .statistics import is_clear
from .tally import Tally

_LARGEST_CHUNK = 1000
NAMED = 3  # How many of the changes that shorten the game are named in the conclusion.


class Change(NamedTuple):
    option: Option
    choice: Choice

    @property
    def label(self) -> str:
        return f"{self.option.label}: {self.choice.label}"

    def made_to(self, setup: Setup) -> Setup:
        values: dict[str, Any] = {self.option.field: self.choice.value}
        return replace(setup, rules=replace(setup.rules, **values))


class Trial(NamedTuple):
    change: Change | None  # None for the rules as they are.
    results: Results

    @property
    def label(self) -> str:
        return self.change.label if self.change else "No change"


def ranking(setup: Setup) -> list[Trial]:
    trials = [Trial(None, _played(setup))]
    for change in changes(setup):
        if not why_not_tried(setup, change):
            trials.append(Trial(change, _played(change.made_to(setup))))
    return sorted(trials, key=_length)


def _length(trial: Trial) -> float:
    return trial.results.battles.mean if trial.results.battles else math.inf


def why_not_tried(setup: Setup, change: Change) -> str:
    """Empty for a change that is played."""
    if setup.hands and change.option.name in ("deck", "jokers"):
        return "the hands already say which cards there are"
    try:
        change.made_to(setup)
    except WarError:  # Such as a deck with too few cards for the goal.
        return "the other rules or the hands do not allow it"
    return why_idle(setup, change.option, change.choice.value)


def changes(setup: Setup) -> list[Change]:
    values = ((option, value) for option in OPTIONS for value in _other_values(option, setup))
    return [Change(option, option.choice(value)) for option, value in values]


def _other_values(option: Option, setup: Setup) -> list[Value]:
    values = [choice.value for choice in option.choices]
    # A number could be anything, so the presets' own stand for them all.
    if option.name == "goal":
        values.append(Rules.preset("quick", cards_in_play=setup.cards_in_play).goal)
    if option.name == "max-battles":
        values.append(Rules.preset("sprint").max_battles)
    return [value for value in values if value != getattr(setup.rules, option.field)]


def _played(setup: Setup) -> Results:
    """The chunks depend on nothing but the games, so every machine stops at the same one."""
    tally, flips, games = Tally(), 0, games_to_play(setup, limits.RANKING_GAMES)
    while tally.games < games and flips < limits.RANKING_FLIPS:
        count = min(max(1, tally.games), _LARGEST_CHUNK, games - tally.games)
        played = KERNEL.play(Chunk(setup, tally.games + 1, count))
        tally.merge(played.tally)
        flips += played.flips
    return Results(setup, tally)


def conclusion(trials: list[Trial]) -> str:
    """`trials` are in order, the shortest games first."""
    now = next(trial.results for trial in trials if not trial.change)
    base = f"Under {rules_in_brief(now.setup.rules)}{' with this deal' if now.setup.hands else ''}"
    if not now.all_ended:
        ended = [_named(each) for each in trials if each.results.all_ended][:NAMED]
        cure = f" Every game ended with {listed(ended)}." if ended else ""
        return f"{base}, {wording.without_a_winner(now)}.{cure}"
    shorter = [_named(each) for each in trials if _clear_rise(now, each.results) < 0]
    longer = [_named(each) for each in trials if _clear_rise(now, each.results) > 0]
    sentences = [f"{base}, the average game takes {_average(now)}."]
    if shorter:
        sentences.append(f"It is shorter with {listed(shorter[:NAMED])}.")
    if longer:
        sentences.append(f"It is longer with {longer[-1]}.")
    if not shorter and not longer:
        sentences.append("No change under which every game ended makes a clear difference.")
    return " ".join(sentences)


def _clear_rise(before: Results, after: Results) -> float:
    change = rise(before, after, before.battles, after.battles)
    return change.value if change and is_clear(change) else 0


def _average(results: Results) -> str:
    assert results.battles
    battles = counted(round(results.battles.mean), "battle")
    undecided = wording.without_a_winner(results)
    return f"{battles}, but {undecided}" if undecided else battles


def _named(trial: Trial) -> str:
    return f"“{trial.label}” ({_average(trial.results)})"
