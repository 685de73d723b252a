"""Two runs side by side. The pair of IDs in the address is all that a comparison stores."""

import re

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from cards.engine.options import PRESETS
from cards.models import ID_PATTERN, Run
from cards.simulation.reporting import comparison, wording
from cards.site.envelope import open_envelope
from cards.site.http import Request
from cards.site.runs.charts.histograms import comparison_charts
from cards.site.runs.forms import CompareForm, starting_values
from cards.site.runs.tickets import render_with_ticket
from cards.site.runs.visitors import is_own, recent_runs
from cards.site.sharing import public_link

from .results import progress_of
from .simulate import try_to_start


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose(request: Request, run_id: str) -> HttpResponse:
    run = get_object_or_404(Run, id=run_id)
    preset = request.GET.get("preset", "").lower()
    posted = request.method == "POST"
    data = request.POST if posted else starting_values(run, preset)
    form = CompareForm(data, run.setup, is_sent=posted)
    other, status = try_to_start(request, form)
    link = request.GET.get("with", "")
    linked = Run.objects.filter(id__in=re.findall(ID_PATTERN, link[:300].lower())).exclude(
        id=run.id
    )
    if other := other or linked.first():
        return redirect("comparison", run.id, other.id)
    open_envelope(request.GET, ("preset", "with")).show_notes(request)
    recent = [each for each in recent_runs(request.session) if each != run]
    context = {"run": run, "form": form, "recent": recent, "link": link}
    context |= {"presets": PRESETS.values(), "preset": preset}
    return render_with_ticket(request, "runs/compare.html", context, status)


@require_safe
@cache_control(private=True, no_cache=True)
def compare(request: Request, run_id: str, other_id: str) -> HttpResponse:
    runs = [get_object_or_404(Run, id=each) for each in (run_id, other_id)]
    context = {
        "runs": runs,
        "share": public_link(request, reverse("comparison", args=[run_id, other_id])),
        "rule_differences": comparison.rule_differences(runs[0].setup, runs[1].setup),
    }
    if waiting := next((run for run in runs if run.is_running), None):
        context |= progress_of(waiting) | {"is_own": is_own(request.session, waiting)}
        return render(request, "runs/comparison.html", context)
    a, b = (run.results() for run in runs)
    caveats = zip("AB", map(wording.caveats, (a, b)), strict=True)
    context |= {
        "verdict": comparison.verdict(a, b),
        "margin": comparison.margin(a, b),
        "averages": comparison.statistics_side_by_side(a, b),
        "outcomes": comparison.outcomes_side_by_side(a, b),
        "caveats": [f"Run {letter}: {note}" for letter, notes in caveats for note in notes],
        "same_seed": a.setup.seed == b.setup.seed,
        "charts": comparison_charts(a, b),
    }
    return render(request, "runs/comparison.html", context)
