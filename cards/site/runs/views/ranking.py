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
from cards.engine.describing import house_rules_in_words
from cards.engine.options import Number, spell
from cards.engine.rules import can_loop
from cards.models import Run
from cards.simulation.execution.engines import KERNEL
from cards.simulation.ranking import Trial, changes, conclusion, ranking, why_not_tried
from cards.simulation.reporting import wording
from cards.simulation.reporting.wording import NOTHING, Figure, figure
from cards.simulation.results import Results
from cards.site.http import Request
from cards.site.refusals import TooSlow
from cards.site.runs.charts.preview import preview_png
from cards.site.sharing import public_link

TITLE = "Which rule changes the game most?"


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
    # A bar that leaves out endless games can be very long, and is cut off.
    ended = [each.results.battles for each in trials if each.results.all_ended]
    widest = 1.05 * max((battles.mean for battles in ended if battles), default=1)
    reasons = {change.label: why_not_tried(run.setup, change) for change in changes(run.setup)}
    games = [trial.results.games for trial in trials]
    return {
        "headline": conclusion(trials),
        "rows": [_row(run, trial, widest) for trial in trials],
        "not_tried": [(label, reason) for label, reason in reasons.items() if reason],
        "house_rules": house_rules_in_words(run.setup.rules),
        "has_pale_bars": len(ended) < len(trials),
        "fewest_games": min(games),
        "most_games": max(games),
    }


@require_safe
def preview(request: Request, run_id: str) -> HttpResponse:
    trials = _ranking(get_object_or_404(Run, id=run_id).setup)
    now = next(trial.results.battles for trial in trials if not trial.change)
    picture = preview_png(TITLE, conclusion(trials), [now] if now else [])
    return HttpResponse(picture, "image/png", headers={"Cache-Control": "max-age=60"})


@lru_cache(maxsize=4)  # A whole class opens the same link.
def _ranking(setup: Setup) -> list[Trial]:
    if not KERNEL.load():
        raise TooSlow("Without its fast simulator, the site can compare only one rule at a time.")
    return ranking(setup)


def _row(run: Run, trial: Trial, widest: float) -> RankedChange:
    link, results = run.get_absolute_url(), trial.results
    if trial.change:
        option, choice = trial.change
        value = option.none if isinstance(option, Number) and not choice.value else choice.value
        goal = {"goal": run.setup.rules.goal or ""}  # As it was played, whatever the deck.
        query = urlencode(goal | {option.name: spell(value)})
        link = f"{reverse('compare', args=[run.id])}?{query}"
    if not results.battles:
        return RankedChange(trial.label, link, Figure(NOTHING), [], _warning(results), results)
    average = results.battles.average
    bar = [f"{100 * end / widest:.1f}%" for end in (average.value, *(average.interval or ()))]
    return RankedChange(trial.label, link, figure(average), bar, _warning(results), results)


def _warning(results: Results) -> str:
    if undecided := wording.without_a_winner(results):
        return f"{undecided.capitalize()}."
    if can_loop(results.setup.rules) and not results.deterministic:
        return "These ended, but some may never end."
    return ""
