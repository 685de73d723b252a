"""Two runs side by side. The pair of IDs in the address is all that a comparison stores."""

import re

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from cards.charts.results import comparison_charts
from cards.engine.rules import CLASSIC
from cards.forms import SimulateForm
from cards.models import ID_PATTERN, Run
from cards.sharing import share
from cards.simulation import comparison, wording

from .downloads import svg_file
from .http import Request
from .results import form_values, progress_of
from .simulate import is_own, recent_runs, try_to_start


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose(request: Request, run_id: str) -> HttpResponse:
    run = get_object_or_404(Run, id=run_id)
    form = SimulateForm(request.POST if request.method == "POST" else _suggestion(run))
    other, status = try_to_start(request, form)
    link = request.GET.get("with", "")
    if other := other or Run.objects.filter(id__in=re.findall(ID_PATTERN, link[:300])).first():
        return redirect("comparison", run.id, other.id)
    recent = [each for each in recent_runs(request) if each != run]
    context = {"run": run, "form": form, "recent": recent, "link": link}
    return render(request, "compare/choose.html", context, status=status)


def _suggestion(run: Run) -> dict[str, object]:
    """The same deal and as many games, under a preset that differs."""
    deal = {name: value for name, value in form_values(run.setup).items() if "hand" in name}
    games = min(run.games_played or run.games, settings.WAR_MAX_GAMES)
    preset = "one-down" if run.setup.rules == CLASSIC else "classic"
    return deal | {"games": f"{games:,}", "preset": preset}


@require_safe
@cache_control(private=True, no_cache=True)
def compare(request: Request, run_id: str, other_id: str) -> HttpResponse:
    runs = [get_object_or_404(Run, id=each) for each in (run_id, other_id)]
    context = {
        "runs": runs,
        "share": share(request, request.path),
        "rule_differences": comparison.rule_differences(runs[0].setup, runs[1].setup),
    }
    if waiting := next((run for run in runs if run.is_running), None):
        context |= progress_of(waiting) | {"is_own": is_own(request, waiting)}
        return render(request, "compare/page.html", context)
    a, b = (run.results() for run in runs)
    caveats = zip("AB", map(wording.caveats, (a, b)), strict=True)
    context |= {
        "verdict": comparison.verdict(a, b),
        "averages": comparison.seven_side_by_side(a, b),
        "outcomes": comparison.outcomes_side_by_side(a, b),
        "caveats": [f"Run {letter}: {note}" for letter, notes in caveats for note in notes],
        "same_seed": a.setup.seed == b.setup.seed,
        "charts": comparison_charts(a, b),
    }
    return render(request, "compare/page.html", context)


@require_safe
def chart_svg(request: Request, run_id: str, other_id: str, name: str) -> HttpResponse:
    a, b = (get_object_or_404(Run, id=each) for each in (run_id, other_id))
    chart = comparison_charts(a.results(), b.results()).get(name)
    return svg_file(request, chart, f"A: {a.title}. B: {b.title}.", f"{a.id}-{b.id}")
