"""A run's average as it settles, and thirty samples of its games, large enough to project."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from cards.engine import WarError
from cards.models import Run
from cards.simulation.reporting import answers
from cards.simulation.sampling import SAMPLES, SMALLEST_SAMPLE, sampled_count
from cards.site.envelope import open_envelope
from cards.site.http import Request
from cards.site.links import form_url
from cards.site.runs.first_games import largest_sample, read_size, sampling_charts


@require_safe
@cache_control(private=True, no_cache=True)
def samples(request: Request, run_id: str) -> HttpResponse:
    run = get_object_or_404(Run, id=run_id)
    if run.is_running:
        return redirect(run)
    open_envelope(request.GET, ["size"]).show_notes(request)
    found, typed, error = run.results(), request.GET.get("size", ""), ""
    try:
        size = read_size(run, typed)
    except WarError as mistake:
        size, error = read_size(run, ""), str(mistake)
    context = {
        "run": run,
        "answer": answers.how_sure(found),
        "charts": sampling_charts(run, found, size),
        "query": f"?size={size}" if size else "",
        "size": typed if error else size,
        "largest": largest_sample(run),
        "error": error,
        "is_deterministic": found.deterministic,
        "too_costly": not size and sampled_count(found) is not None,
        "fewest_games": SAMPLES * SMALLEST_SAMPLE,
        "form_url": form_url("simulate", run.setup, games="3000"),
    }
    return render(request, "runs/samples.html", context, status=400 if error else 200)
