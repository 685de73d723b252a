"""A run's files: JSON, CSV, charts and the picture for chats."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

from django.http import Http404, HttpResponse, JsonResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from cards import limits
from cards.charts.columns import Chart
from cards.charts.preview import preview_png
from cards.charts.results import run_charts
from cards.engine import WarError
from cards.engine.errors import read_whole
from cards.models import Run
from cards.simulation import exports
from cards.simulation.batch import Batch
from cards.simulation.engines import KERNEL
from cards.simulation.tally import Tally
from cards.simulation.workers import Workers

from .http import CSV, Request, download, streamed

View = Callable[..., HttpResponseBase]

FEW_ROWS = 1_000


def of_ended_run(view: View) -> View:
    """Hands the view its run. Until that has ended, the answer is 202 and no figures."""

    @require_safe
    @wraps(view)
    def with_run(request: Request, run_id: str, **kwargs: Any) -> HttpResponseBase:
        run = get_object_or_404(Run, id=run_id)
        if run.is_running:
            headers = {"Retry-After": "1", "Cache-Control": "no-store"}
            return JsonResponse({"state": run.state}, status=202, headers=headers)
        if run.state == Run.State.FAILED and not run.games_played:
            return JsonResponse({"state": run.state, "error": run.failure}, status=409)
        return view(request, run, **kwargs)

    return with_run


@of_ended_run
def summary_json(request: Request, run: Run) -> HttpResponse:
    return HttpResponse(exports.summary_json(run.results()), "application/json")


@of_ended_run
def summary_csv(request: Request, run: Run) -> HttpResponse:
    return download(HttpResponse(exports.summary_csv(run.results()), CSV), f"war-{run.id}.csv")


@of_ended_run
def histograms_csv(request: Request, run: Run) -> HttpResponse:
    response = HttpResponse(exports.histograms_csv(run.results()), CSV)
    return download(response, f"war-{run.id}-histograms.csv")


@of_ended_run
def games_csv(request: Request, run: Run) -> StreamingHttpResponse:
    if not run.games_played:
        raise WarError("This run has no games.")
    first = read_whole(request.GET.get("from") or "1", 1, run.games_played, "The first game")
    most = most_rows(run.tally())
    furthest = min(run.games_played, first + most - 1)
    what = f"One download holds at most {most:,} games of the run, so the last game"
    last = read_whole(request.GET.get("to") or str(furthest), first, furthest, what)
    rows = _rows(Batch(run.setup, last, first=first, keep_rows=True))
    return download(streamed(rows, CSV), f"war-{run.id}-games-{first}-{last}.csv")


def most_rows(tally: Tally) -> int:
    battles = limits.EXPORT_BATTLES[not KERNEL.failure]
    return max(1, min(limits.EXPORT_ROWS, battles * tally.games // tally.work))


def _rows(batch: Batch) -> Iterator[str]:
    yield exports.GAMES_HEADER
    if batch.unsent > FEW_ROWS:
        KERNEL.load()  # A server that has only just started is still loading it.
    yield from map(exports.games_csv, batch.play(Workers()))


@of_ended_run
def chart_svg(request: Request, run: Run, name: str) -> HttpResponse:
    return svg_file(request, run_charts(run.results()).get(name), run.title, run.id)


def svg_file(request: Request, chart: Chart | None, about: str, stem: str) -> HttpResponse:
    if chart is None:
        raise Http404
    context = {"chart": chart, "about": about}
    response = render(request, "charts/standalone.svg", context, "image/svg+xml")
    return download(response, f"war-{stem}-{chart.name}.svg")


@require_safe
@cache_control(max_age=60)
def preview(request: Request, run_id: str) -> HttpResponse:
    run = get_object_or_404(Run, id=run_id)
    with limits.PICTURES.enter():
        return HttpResponse(preview_png(run.title, run.results()), "image/png")
