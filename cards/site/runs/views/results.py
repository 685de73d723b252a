"""The pages of a run, and of two side by side: progress, and then results."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from cards import limits
from cards.engine import WarError
from cards.engine.describing import rules_in_words
from cards.engine.rules import house_rules
from cards.models import Run
from cards.simulation.reporting import answers, comparison, wording
from cards.simulation.results import Results
from cards.simulation.sampling import SAMPLES, SMALLEST_SAMPLE, sampled_count
from cards.site.envelope import open_envelope
from cards.site.http import Request
from cards.site.links import GameLinks
from cards.site.runs.charts.bars import comparison_charts, run_charts
from cards.site.runs.charts.columns import Chart
from cards.site.runs.forms import asked_by
from cards.site.runs.played_again import largest_sample, most_rows, read_size, sampling_charts
from cards.site.sharing import public_link
from cards.text import duration


@require_safe
@cache_control(private=True, no_cache=True)
def results(request: Request, run_id: str) -> HttpResponse:
    run = get_object_or_404(Run, id=run_id)
    asked = asked_by(run)
    context = {
        "run": run,
        "asked": asked,
        "title": asked.question if asked else run.title,
        "share": public_link(request, run.get_absolute_url()),
        "rules": rules_in_words(run.setup),
    }
    if run.is_running:
        return render(request, "runs/running.html", context | _progress(request, run))
    return render(request, "runs/results.html", context | _figures(run))


def _figures(run: Run) -> dict[str, Any]:
    found = run.results()
    context = {"headline": answers.headline(found), "most_battles": limits.MAX_BATTLES}
    if not found.games:
        return context
    # A goal that was set for typed hands may not suit a whole deck.
    rules = replace(run.setup.rules, goal=None) if run.setup.hands else run.setup.rules
    return context | {
        "found": found,
        "links": GameLinks(run.setup),
        "seven": wording.main_statistics(found),
        "caveats": _caveats(run, found),
        "outcomes": wording.outcomes(found),
        "questions": questions(run, found),
        "has_samples": bool(sampled_count(found) and read_size(run, "")),
        "command": wording.command_line(run.setup, found.games),
        "play": house_rules(rules),
        "rows": min(found.games, most_rows(run)),
    }


def _caveats(run: Run, found: Results) -> list[str]:
    return [*run.notes.sentences, *wording.caveats(found)]


def _progress(request: Request, run: Run) -> dict[str, Any]:
    left, so_far = run.games - run.games_played, run.results()
    return {
        "run": run,
        "is_own": run.belongs_to(request.session),
        "under_way": wording.UNDER_WAY,
        "percent": 100 * run.games_played // run.games,
        "time_left": duration(left / run.games_per_second) if run.games_per_second else "",
        "seven": wording.main_statistics(so_far) if run.games_played else [],
        "left_out": wording.left_out(so_far),
        "links": GameLinks(run.setup),
    }


@require_safe
@never_cache
def progress(request: Request, run_id: str) -> HttpResponse:
    run = get_object_or_404(Run, id=run_id)
    if not request.htmx:
        return redirect(run)
    if not run.is_running:
        return HttpResponseClientRefresh()
    return render(request, "runs/_watching.html#progress", _progress(request, run))


@require_safe
@cache_control(private=True, no_cache=True)
def compare(request: Request, run_id: str, other_id: str) -> HttpResponse:
    """The pair of IDs in the address is all that a comparison stores."""
    runs = [get_object_or_404(Run, id=each) for each in (run_id, other_id)]
    context = {
        "runs": runs,
        "share": public_link(request, reverse("comparison", args=[run_id, other_id])),
        "rule_differences": comparison.rule_differences(runs[0].setup, runs[1].setup),
    }
    if waiting := next((run for run in runs if run.is_running), None):
        return render(request, "runs/comparison.html", context | _progress(request, waiting))
    a, b = (run.results() for run in runs)
    context |= {
        "verdict": comparison.verdict(a, b),
        "averages": comparison.statistics_side_by_side(a, b),
        "outcomes": comparison.outcomes_side_by_side(a, b),
        "caveats": _of_both(_caveats(runs[0], a), _caveats(runs[1], b)),
        "same_seed": a.setup.seed == b.setup.seed,
        "charts": comparison_charts(a, b),
    }
    return render(request, "runs/comparison.html", context)


def _of_both(a: list[str], b: list[str]) -> list[str]:
    """What holds for both runs is said once."""
    only_a = [f"Run A: {note}" for note in a if note not in b]
    only_b = [f"Run B: {note}" for note in b if note not in a]
    return [*(note for note in a if note in b), *only_a, *only_b]


@require_safe
@cache_control(private=True, no_cache=True)
def samples(request: Request, run_id: str) -> HttpResponse:
    """The average as it settles, and thirty samples of the games, large enough to project."""
    run = get_object_or_404(Run, id=run_id)
    if run.is_running:
        return redirect(run)
    open_envelope(request.GET, ["size"]).show_notes(request)
    found, typed, error = run.results(), request.GET.get("size", ""), ""
    try:
        size = read_size(run, typed)
    except WarError as mistake:
        size, error = read_size(run, ""), str(mistake)
    query = f"?size={size}" if size else ""
    context = {
        "run": run,
        "share": public_link(request, request.path + query),
        "headline": answers.headline(found),
        "answer": answers.how_sure(found),
        "charts": sampling_charts(run, found, size),
        "query": query,
        "size": typed if error else size,
        "largest": largest_sample(run),
        "error": error,
        "can_vary": sampled_count(found) is not None,
        "fewest_games": SAMPLES * SMALLEST_SAMPLE,
    }
    return render(request, "runs/samples.html", context, status=400 if error else 200)


class Section(NamedTuple):
    name: str
    title: str
    answer: str
    views: list[tuple[Chart, Chart | None]]  # Each chart, and the same on a log scale.


def questions(run: Run, results: Results) -> list[Section]:
    charts = run_charts(results) | sampling_charts(run, results)
    # With typed hands, who wins says more about the deal than about any strategy.
    by_deal = ["wins"] if results.setup.hands else ["strength", "aces"]
    asked = [
        ("loops", "How do endless games loop?", answers.how_games_loop, ["loops"]),
        ("length", "How long does a game take?", answers.how_long, ["battles", "flips", "wars"]),
        ("deal", "Does the deal decide it?", answers.does_the_deal_decide, by_deal),
        ("strategy", "Is there a strategy?", answers.who_gains, ["wins"]),
        ("sure", "How sure can we be?", answers.how_sure, ["running-average"]),
    ]
    sections = []
    for name, title, answer_from, drawn in asked:
        if answer := answer_from(results):
            views = [(charts[each], charts.get(f"{each}-log")) for each in drawn if each in charts]
            sections.append(Section(name, title, answer, views))
    return sections
