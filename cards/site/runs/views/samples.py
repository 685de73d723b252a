"""A run's average as it settles, and thirty samples of its games, large enough to project."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from cards.engine import WarError
from cards.engine.errors import read_whole
from cards.models import Run
from cards.simulation.reporting import answers
from cards.simulation.results import Results
from cards.simulation.sampling import SAMPLES, SMALLEST_SAMPLE, sampled_count
from cards.site.envelope import open_envelope
from cards.site.http import Request
from cards.site.links import form_url
from cards.site.runs.charts.averages import running_average_chart, samples_chart
from cards.site.runs.charts.columns import Chart
from cards.site.runs.first_games import first_values, games_at_a_glance, most_games

CHART_NAMES = ("running-average", "samples")
USUAL_SIZE = 100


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
        "largest": _largest_sample(run),
        "error": error,
        "is_deterministic": found.deterministic,
        "too_costly": not size and sampled_count(found) is not None,
        "fewest_games": SAMPLES * SMALLEST_SAMPLE,
        "form_url": form_url("simulate", run.setup, games="3000"),
    }
    return render(request, "runs/samples.html", context, status=400 if error else 200)


def _largest_sample(run: Run) -> int:
    return most_games(run) // SAMPLES


def read_size(run: Run, text: str) -> int | None:
    """None where the games are too few, or too costly, for thirty samples."""
    if (largest := _largest_sample(run)) < SMALLEST_SAMPLE:
        return None
    if text.strip():
        return read_whole(text, SMALLEST_SAMPLE, largest, "The size of a sample")
    return min(largest, USUAL_SIZE)


def sampling_charts(run: Run, found: Results, size: int | None) -> dict[str, Chart]:
    if not (sampled := sampled_count(found)):
        return {}
    games = max(SAMPLES * size, games_at_a_glance(run)) if size else most_games(run)
    values = first_values(run, sampled, min(games, most_games(run)))
    charts = [running_average_chart(sampled, values)]
    charts += [samples_chart(sampled, values, size)] if size else []
    return {chart.name: chart for chart in charts if chart}
