"""One game with no human: setting it up, replaying it, and its trace. Nothing here is stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Self

from django.http import HttpResponse, QueryDict, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_safe

from cards import links, trace
from cards.charts.lead import lead_chart
from cards.engine import Game, WarError
from cards.engine.describing import deal_warnings, rules_in_words
from cards.engine.errors import read_whole
from cards.engine.stream import MAX_SEED
from cards.forms import WatchForm
from cards.narration import Narrator
from cards.sharing import share
from cards.simulation.exports import csv_text
from cards.table.scene import scene
from cards.table.timeline import Timeline, timeline_of

from .http import CSV, TEXT, Request, as_form_data, download, streamed

LINES_AT_ONCE = 2_000
MOST_MARKS = 500  # Clicks on the chart snap to this many wars, which keeps the page small.


@require_http_methods(["GET", "HEAD", "POST"])
def watch(request: Request) -> HttpResponse:
    form = WatchForm(request.POST if request.method == "POST" else as_form_data(request.GET))
    if request.method == "POST" and form.is_valid():
        return redirect(links.replay_url(form.setup, form.names(), flip="end"))
    return render(request, "watch.html", {"form": form})


@dataclass(frozen=True)
class Place:
    """A game, and where in it the visitor is looking."""

    timeline: Timeline
    names: list[str]
    flip: int
    stacks: bool

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        names, stacks = links.read_names(query), links.read_switch(query, "stacks")
        timeline = timeline_of(links.read_setup(query))
        return cls(timeline, names, _flip_number(query, timeline), stacks)

    @property
    def url(self) -> str:
        stacks = {"stacks": "on"} if self.stacks else {}
        return links.replay_url(self.timeline.setup, self.names, flip=self.flip, **stacks)

    def context(self) -> dict[str, Any]:
        game, flip = self.timeline.at(self.flip, self.names)
        narrator, shown = Narrator(game), scene(game, flip)
        context = {"place": self, "scene": shown}
        context["said"] = narrator.flip(flip) if flip else narrator.deal()
        if self.stacks:  # The cards that the table shows as laid come off the top.
            context["stacks"] = [
                (player, list(player.stack)[player.held - side.held :])
                for player, side in zip(game.players, shown.sides, strict=True)
            ]
        return context


def _flip_number(query: QueryDict, timeline: Timeline) -> int:
    """The flip that an address names, after any step that it asks for."""
    text = query.get("flip") or "0"
    now = timeline.flips if text == "end" else read_whole(text, 0, MAX_SEED, "The flip")
    now, battle = min(now, timeline.flips), query.get("battle", "").replace(",", "")
    match query.get("go") or ("battle" if battle else "here"):
        case "battle" if battle:
            return timeline.opening_of(read_whole(battle, 0, timeline.battles, "The battle"))
        case "here" | "battle":
            return now
        case "start":
            return 0
        case "back":
            return max(now - 1, 0)
        case "forward":
            return min(now + 1, timeline.flips)
        case "war":
            return timeline.war_after(now)
        case "end":
            return timeline.flips
    raise WarError("go must be start, back, forward, war, battle or end.")


@require_safe
def replay(request: Request) -> HttpResponse:
    if not request.GET:
        return redirect("watch")
    place = Place.read(request.GET)
    timeline, setup = place.timeline, place.timeline.setup
    ended, _ = timeline.at(timeline.flips, place.names)
    names = [player.name for player in ended.players]
    query = links.game_query(setup, place.names)
    context = place.context() | {
        "ended": ended,
        "narrator": Narrator(ended),
        "chart": lead_chart(timeline.lead, timeline.war_battles, setup.cards_in_play, names),
        "war_battles": ",".join(map(str, timeline.war_battles[:MOST_MARKS])),
        "query": query,
        "query_string": urlencode(query),
        "rules": rules_in_words(setup),
        "warnings": deal_warnings(setup),
        "share": share(request, links.replay_url(setup, place.names)),
    }
    return render(request, "replay/page.html", context)


@require_safe
def step(request: Request) -> HttpResponse:
    place = Place.read(request.GET)
    if not request.htmx:
        return redirect(place.url)
    return render(request, "replay/_step.html", place.context())


@require_safe
def trace_file(request: Request, kind: str) -> StreamingHttpResponse:
    setup = links.read_setup(request.GET)
    game = Game(setup, names=links.read_names(request.GET))
    response = (
        streamed(_csv_trace(game), CSV) if kind == "csv" else streamed(_text_trace(game), TEXT)
    )
    return download(response, f"war-seed-{setup.seed}-game-{setup.game}.{kind}")


def _csv_trace(game: Game) -> Iterator[str]:
    rows = chain([trace.CSV_HEADER], map(trace.row, game))
    while piece := csv_text(islice(rows, LINES_AT_ONCE)):
        yield piece


def _text_trace(game: Game) -> Iterator[str]:
    lines = trace.text_lines(game)
    while piece := "".join(f"{line}\n" for line in islice(lines, LINES_AT_ONCE)):
        yield piece
