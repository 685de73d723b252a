"""What a ranking of single changes comes to, in a few sentences."""

from cards.engine.rules import can_loop
from cards.text import counted, listed

from ..ranking import Trial
from ..results import Results
from ..statistics import is_clear
from . import wording
from .comparison import rise

NAMED = 3  # Of the changes that shorten the game.


def headline(trials: list[Trial]) -> str:
    """`trials` are in order, the shortest games first."""
    now = next(trial.results for trial in trials if not trial.change)
    if not now.all_ended:
        ended = [_named(each) for each in trials if each.results.all_ended][:NAMED]
        cure = f" Every game ended with {listed(ended)}." if ended else ""
        return f"With no change, {wording.left_out(now)}.{cure}"
    shorter = [_named(each) for each in trials if _clear_rise(now, each.results) < 0]
    longer = [_named(each) for each in trials if _clear_rise(now, each.results) > 0]
    sentences = [f"With no change, a game took {_average(now)} on average."]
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
    return counted(round(results.battles.mean), "battle")


def _named(trial: Trial) -> str:
    return f"“{trial.label}” ({_average(trial.results)})"


def warning(results: Results) -> str:
    if missing := wording.left_out(results):
        return f"{missing.capitalize()}."
    if can_loop(results.setup.rules) and not results.deterministic:
        return "These ended, but some may never end."
    return ""
