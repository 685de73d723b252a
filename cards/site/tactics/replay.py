"""A game of Tactics from its link: move by move, and reviewed."""

from typing import NamedTuple

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from cards.engine.errors import read_whole
from cards.engine.stream import MAX_SEED
from cards.site.envelope import Query
from cards.site.http import Request
from cards.site.play.seats import Seat
from cards.site.sharing import public_link
from cards.tactics import OPPONENTS

from . import lessons
from .links import PLAYERS, Challenge, read_tactics, tactics_query
from .scene import scene_of_a_choice, tactics_scene
from .table import STAND_IN, TacticsTable, computer_seat


class Viewer(NamedTuple):
    """Who played, where the link says. A link that is shared does not."""

    you: int | None
    opponent: str

    @classmethod
    def of(cls, query: QueryDict) -> "Viewer":
        opponent = query.get("opponent", "")
        you = PLAYERS.get(query.get("you", ""))
        return cls(you, opponent if opponent in OPPONENTS else "")

    @property
    def query(self) -> Query:
        return [(name, str(value)) for name, value in self._asdict().items() if value]

    def seat(self, number: int) -> Seat:
        if not self.you:
            return Seat(f"Player {number}")
        if number == self.you:
            return Seat("")
        return computer_seat(self.opponent) if self.opponent else Seat("Opponent")


@require_safe
def review_page(request: Request) -> HttpResponse:
    """It takes a moment, so the ending is shown first and then asks for it."""
    game, gave_up, envelope = read_tactics(request.GET)
    you = read_whole(request.GET.get("you", ""), 1, 2, "The player")
    moves, skipped = game.write_moves(), request.GET.getlist("skip")
    skip = frozenset(read_whole(each, 1, len(moves), "A move to skip") for each in skipped)
    if not request.htmx:
        envelope.show_notes(request)
    viewer = Viewer.of(request.GET)
    query = [*tactics_query(game, gave_up), *viewer.query]
    context = {
        "remarks": lessons.remarks(game.seed, game.game, moves, you, skip),
        "replay": f"{reverse('tactics-replay')}?{urlencode(query)}",
    }
    template = "tactics/review.html#review" if request.htmx else "tactics/review.html"
    return render(request, template, context)


@require_safe
def replay(request: Request) -> HttpResponse:
    whole, gave_up, envelope = read_tactics(request.GET)
    moves, viewer = whole.write_moves(), Viewer.of(request.GET)
    move = min(read_whole(envelope.given.get("move", "0"), 0, MAX_SEED, "The move"), len(moves))
    game = whole.after(move)
    table = TacticsTable("", game, [viewer.seat(1), viewer.seat(2)])
    table.gave_up = gave_up if move == len(moves) else None
    shared = tactics_query(whole, gave_up, is_whole=envelope.is_whole) + envelope.near_misses
    query = shared + viewer.query
    if advised := envelope.given.get("advice"):
        query.append(("advice", advised))
    context = {
        "scene": tactics_scene(table, viewer.you),
        "hands": [(table.seats[n - 1].label, game.view(n).hand) for n in (1, 2)],
        "who_gave_up": table.seats[gave_up - 1].label if gave_up else "",
        "stops_early": move == len(moves) and not table.is_over,
        "note": " ".join(envelope.notes),
        "query": query,
        "address": f"{request.path}?{urlencode([*query, ('move', move)])}",
        "steps": {"Start": 0, "Back": max(0, move - 1), "Forward": move + 1, "End": len(moves)},
        "share": public_link(request, f"{request.path}?{urlencode(shared)}"),
    }
    if viewer.you and viewer.you == game.to_move:
        challenge = Challenge(whole, viewer.opponent or STAND_IN, viewer.you)
        context["play_on"] = challenge.retry_url(move)
        if advised == str(move + 1) and move < len(moves):
            context["advice"] = lessons.advice_on(whole, move + 1)
            context["scene"] = scene_of_a_choice(table, viewer.you)
    return render(request, "tactics/replay.html", context)
