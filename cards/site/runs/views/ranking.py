"""Which rule changes the game most: every single change to a run's rules, ranked."""

from functools import lru_cache
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from cards.engine import Setup
from cards.engine.options import spell
from cards.engine.rules import can_loop
from cards.models import Run
from cards.simulation.execution.engines import KERNEL
from cards.simulation.ranking import Trial, ranking
from cards.simulation.reporting import wording
from cards.simulation.reporting.figures import NOTHING, Figure, figure
from cards.simulation.results import Results
from cards.site.http import Request
from cards.site.refusals import Refusal
from cards.site.runs.charts.preview import bars_png
from cards.site.sharing import public_link
from cards.text import listed

TITLE = "Which rule changes the game most?"
UNCHANGED = "No change"


class TooSlow(Refusal):
    status, title = 422, "This site cannot rank the rules"


class Row(NamedTuple):
    label: str
    link: str
    length: Figure
    bar: list[str]  # Where it ends, and then where its interval begins and ends.
    warning: str
    results: Results


@require_safe
def page(request: Request, run_id: str) -> HttpResponse:
    run = get_object_or_404(Run, id=run_id)
    trials = _ranking(run.setup)
    widest = max(_averages(trials).values(), default=1) * 1.05
    games = [trial.results.games for trial in trials]
    context = {
        "run": run,
        "title": TITLE,
        "headline": _headline(trials),
        "rows": [_row(run, trial, widest) for trial in trials],
        "fewest_games": min(games),
        "most_games": max(games),
        "share": public_link(request, reverse("ranking", args=[run.id])),
    }
    return render(request, "runs/ranking.html", context)


@require_safe
def preview(request: Request, run_id: str) -> HttpResponse:
    trials = _ranking(get_object_or_404(Run, id=run_id).setup)
    picture = bars_png(TITLE, _headline(trials), _averages(trials))
    return HttpResponse(picture, "image/png", headers={"Cache-Control": "max-age=60"})


@lru_cache(maxsize=4)  # A whole class opens the same link.
def _ranking(setup: Setup) -> list[Trial]:
    if not KERNEL.load():
        raise TooSlow("It would take too long without the fast simulator. Compare one at a time.")
    return ranking(setup)


def _label(trial: Trial) -> str:
    if not trial.change:
        return UNCHANGED
    return f"{trial.change.option.label}: {trial.change.choice.label}"


def _averages(trials: list[Trial]) -> dict[str, float]:
    """Only where every game ended, since no other average can be set against these."""
    ended = [trial for trial in trials if trial.results.all_ended]
    return {_label(each): each.results.battles.mean for each in ended if each.results.battles}


def _headline(trials: list[Trial]) -> str:
    averages = _averages(trials)
    now = averages.pop(UNCHANGED, None)
    named = [f"“{label}” ({average:,.0f})" for label, average in averages.items()]
    if len(named) < 3:
        return "Under nearly every change, some of these games never end."
    start = f"With no change, a game took {now:,.0f} battles on average. " if now else ""
    return f"{start}Games were shortest with {listed(named[:2])}, and longest with {named[-1]}."


def _row(run: Run, trial: Trial, widest: float) -> Row:
    link, results = run.get_absolute_url(), trial.results
    if trial.change:
        option, choice = trial.change
        query = urlencode({option.name: "" if choice.value is None else spell(choice.value)})
        link = f"{reverse('compare', args=[run.id])}?{query}"
    if not results.battles:
        return Row(_label(trial), link, Figure(NOTHING), [], _warning(results), results)
    average = results.battles.average
    bar = [f"{100 * end / widest:.1f}%" for end in (average.value, *(average.interval or ()))]
    return Row(_label(trial), link, figure(average), bar, _warning(results), results)


def _warning(results: Results) -> str:
    if missing := wording.left_out(results):
        return f"{missing[0].upper()}{missing[1:]}."
    if can_loop(results.setup.rules) and not results.deterministic:
        return "These ended, but some may never end."
    return ""
