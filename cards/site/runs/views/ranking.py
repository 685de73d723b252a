"""Which rule changes the game most: every single change to a run's rules, ranked."""

from functools import lru_cache
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from cards.engine import Setup
from cards.engine.options import Number, spell
from cards.models import Run
from cards.simulation.execution.engines import KERNEL
from cards.simulation.ranking import Trial, conclusion, impossible_changes, ranking, warning
from cards.simulation.reporting.figures import NOTHING, Figure, figure
from cards.simulation.results import Results
from cards.site.http import Request
from cards.site.refusals import Refusal
from cards.site.runs.charts.preview import bars_png
from cards.site.sharing import public_link

TITLE = "Which rule changes the game most?"


class CannotRank(Refusal):
    status, title = 422, "This site cannot rank the rules"


class RankedChange(NamedTuple):
    label: str
    link: str
    length: Figure
    bar: list[str]  # Where it ends, and then where its interval begins and ends.
    warning: str
    results: Results


@require_safe
@vary_on_headers("HX-Request")
def page(request: Request, run_id: str) -> HttpResponse:
    """The games take seconds, so the page opens without them, and then asks for `?answer`."""
    run = get_object_or_404(Run, id=run_id)
    context: dict[str, Any] = {
        "run": run,
        "title": TITLE,
        "share": public_link(request, reverse("ranking", args=[run.id])),
    }
    if "answer" in request.GET:
        context |= _answer(run)
    template = "runs/ranking.html#answer" if request.htmx else "runs/ranking.html"
    return render(request, template, context)


def _answer(run: Run) -> dict[str, Any]:
    trials = _ranking(run.setup)
    widest = max(_averages(trials).values(), default=1) * 1.05
    games = [trial.results.games for trial in trials]
    return {
        "headline": conclusion(trials),
        "rows": [_row(run, trial, widest) for trial in trials],
        "not_tried": [change.label for change in impossible_changes(run.setup)],
        "has_pale_bars": not all(trial.results.all_ended for trial in trials),
        "fewest_games": min(games),
        "most_games": max(games),
    }


@require_safe
def preview(request: Request, run_id: str) -> HttpResponse:
    trials = _ranking(get_object_or_404(Run, id=run_id).setup)
    picture = bars_png(TITLE, conclusion(trials), _averages(trials))
    return HttpResponse(picture, "image/png", headers={"Cache-Control": "max-age=60"})


@lru_cache(maxsize=4)  # A whole class opens the same link.
def _ranking(setup: Setup) -> list[Trial]:
    if not KERNEL.load():
        raise CannotRank(
            "It would take too long without the fast simulator. Compare one at a time."
        )
    return ranking(setup)


def _averages(trials: list[Trial]) -> dict[str, float]:
    """Only where every game ended, since no other average can be set against these."""
    ended = [trial for trial in trials if trial.results.all_ended]
    return {each.label: each.results.battles.mean for each in ended if each.results.battles}


def _row(run: Run, trial: Trial, widest: float) -> RankedChange:
    link, results = run.get_absolute_url(), trial.results
    if trial.change:
        option, choice = trial.change
        value = option.none if isinstance(option, Number) and not choice.value else choice.value
        goal = {"goal": run.setup.rules.goal or ""}  # As it was played, whatever the deck.
        query = urlencode(goal | {option.name: spell(value)})
        link = f"{reverse('compare', args=[run.id])}?{query}"
    if not results.battles:
        return RankedChange(trial.label, link, Figure(NOTHING), [], warning(results), results)
    average = results.battles.average
    bar = [f"{100 * end / widest:.1f}%" for end in (average.value, *(average.interval or ()))]
    return RankedChange(trial.label, link, figure(average), bar, warning(results), results)
