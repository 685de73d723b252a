"""A run's files: JSON, CSV, charts and the picture for chats."""

import textwrap
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from cards.engine import WarError
from cards.engine.errors import read_whole
from cards.inputs.setups import read_switch
from cards.models import Run
from cards.simulation.reporting import answers, comparison, exports, wording
from cards.site.envelope import open_envelope
from cards.site.http import CSV, Request, download
from cards.site.runs.charts.bars import run_charts
from cards.site.runs.charts.preview import preview_png
from cards.site.runs.played_again import csv_of_games, most_rows, read_size, sampling_charts


def of_ended_run(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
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
    response = HttpResponse(exports.summary_json(run.results()), "application/json")
    return download(response, f"war-{run.id}.json")


@of_ended_run
def summary_csv(request: Request, run: Run) -> HttpResponse:
    return download(HttpResponse(exports.summary_csv(run.results()), CSV), f"war-{run.id}.csv")


@of_ended_run
def histograms_csv(request: Request, run: Run) -> HttpResponse:
    response = HttpResponse(exports.histograms_csv(run.results()), CSV)
    return download(response, f"war-{run.id}-histograms.csv")


@of_ended_run
def games_csv(request: Request, run: Run) -> HttpResponseBase:
    envelope = open_envelope(request.GET, ("from", "to", "extra"))
    envelope.require_exact()
    first, last = _read_range(request, run)
    extra = read_switch(envelope.given, "extra")
    response = HttpResponse(csv_of_games(run, first, last, extra), CSV)
    return download(response, f"war-{run.id}-games-{first}-{last}.csv")


def _read_range(request: Request, run: Run) -> tuple[int, int]:
    if not run.games_played:
        raise WarError("This run has no games.")
    first = read_whole(request.GET.get("from") or "1", 1, run.games_played, "The first game")
    most = most_rows(run)
    furthest = min(run.games_played, first + most - 1)
    last = read_whole(
        request.GET.get("to") or str(furthest), first, run.games_played, "The last game"
    )
    if last > furthest:
        raise WarError(f"One download holds at most {most:,} games of this run.")
    return first, last


@of_ended_run
def chart_svg(request: Request, run: Run, name: str) -> HttpResponse:
    open_envelope(request.GET, ["size"]).require_exact()
    if name in ("running-average", "samples"):
        size = read_size(run, request.GET.get("size", ""))
        charts = sampling_charts(run, run.results(), size)
    else:
        charts = run_charts(run.results())
    if not (chart := charts.get(name)):
        raise Http404
    about = f"{run.title}, seed {run.setup.seed}"
    lines = textwrap.wrap(about, 105) + textwrap.wrap(chart.sentence, 105)
    context = {"chart": chart, "lines": lines, "height": 440 + 20 * len(lines)}
    response = render(request, "runs/charts/standalone.svg", context, "image/svg+xml")
    return download(response, f"war-{run.id}-{chart.name}.svg")


@require_safe
def preview(request: Request, run_id: str, other_id: str | None = None) -> HttpResponse:
    runs = [get_object_or_404(Run, id=each) for each in (run_id, other_id) if each]
    title = "Two ways to play War, compared" if other_id else runs[0].title
    if any(run.is_running for run in runs):
        # A chat keeps the first picture that it gets, so figures that will change stay out of it.
        picture = preview_png(title, wording.UNDER_WAY, [])
        return HttpResponse(picture, "image/png", headers={"Cache-Control": "max-age=0"})
    found = [run.results() for run in runs]
    sentence = comparison.verdict(*found) if other_id else answers.headline(*found)
    picture = preview_png(title, sentence, [each.battles for each in found if each.battles])
    return HttpResponse(picture, "image/png", headers={"Cache-Control": "max-age=60"})
