"""A game of Tactics from its link: move by move, and reviewed."""

from functools import lru_cache

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from cards.engine import WarError
from cards.engine.errors import read_whole
from cards.engine.notation import card_name, rank_name
from cards.engine.stream import MAX_SEED
from cards.site.http import Request
from cards.site.links import tactics_query, tactics_url
from cards.site.play.seats import Seat
from cards.site.play.tactics import TacticsTable
from cards.site.sharing import public_link
from cards.tactics import Tactics
from cards.tactics.reviews import Mistake, review

from .link_reader import read_tactics


@require_safe
def review_page(request: Request) -> HttpResponse:
    """It takes a moment, so the ending is shown first and then asks for it."""
    game, envelope = read_tactics(request.GET)
    you = read_whole(request.GET.get("you", ""), 1, 2, "The player")
    if not game.is_over:
        raise WarError("Only a game that is over can be reviewed.")
    moves, skipped = game.write_moves(), request.GET.getlist("skip")
    skip = frozenset(read_whole(each, 1, len(moves), "A move to skip") for each in skipped)
    if not request.htmx:
        envelope.show_notes(request)
    words, move = _costliest_move(game.seed, game.game, moves, you, skip)
    context = {"words": words, "move": move, "link": f"{tactics_url(game)}&you={you}&move={move}"}
    template = "replay/review.html#review" if request.htmx else "replay/review.html"
    return render(request, template, context)


@require_safe
def replay(request: Request) -> HttpResponse:
    whole, envelope = read_tactics(request.GET)
    moves, you = whole.write_moves(), {"1": 1, "2": 2}.get(request.GET.get("you", ""))
    asked = envelope.given.get("move", "0")
    move = min(read_whole(asked, 0, MAX_SEED, "The move"), len(moves))
    game = Tactics.replay(moves[:move], seed=whole.seed, game=whole.game)
    seats = [Seat("You" if number == you else f"Player {number}") for number in (1, 2)]
    query = tactics_query(whole, is_whole=envelope.is_whole) + envelope.near_misses
    steps = {"Start": 0, "Back": max(0, move - 1), "Forward": move + 1, "End": len(moves)}
    context = {
        "scene": TacticsTable("", game, seats).scene(you),
        "hands": [(seat.name, game.view(number).hand) for number, seat in enumerate(seats, 1)],
        "note": " ".join(envelope.notes),
        "query": [*query, ("you", you)] if you else query,
        "steps": steps,
        "share": public_link(request, f"{request.path}?{urlencode(query)}"),
    }
    return render(request, "replay/tactics.html", context)


@lru_cache(maxsize=256)
def _costliest_move(
    seed: int, game: int, moves: str, player: int, skip: frozenset[int]
) -> tuple[str, int]:
    """In words, and how many moves came before it."""
    mistake = review(Tactics.replay(moves, seed=seed, game=game), player, skip)
    return (_in_words(mistake), mistake.number - 1) if mistake else ("No one move cost much.", 0)


def _in_words(mistake: Mistake) -> str:
    played = f"led the {card_name(mistake.played)}"
    if mistake.answered:
        played = f"answered the {rank_name(mistake.answered)} with your {rank_name(mistake.played)}"
    gain = f"won about {max(5, 5 * round(20 * mistake.cost))} more games in 100"
    if mistake.sure_points:
        gain = f"made sure of a {'win' if mistake.sure_points == 1 else 'draw'}"
    return (
        f"In battle {mistake.battle} you {played}. From what you could see, the "
        f"{rank_name(mistake.better)} would have {gain}."
    )
