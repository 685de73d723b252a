"""Tactics against the computer, and the replay of any game of it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from cards.engine import WarError
from cards.engine.errors import read_whole
from cards.engine.notation import rank_name
from cards.engine.stream import MAX_SEED
from cards.forms.play import JoinForm
from cards.jobs.middleware import cheap
from cards.table import coaching
from cards.table.duel import Duel
from cards.table.duel_scene import duel_scene
from cards.table.keeping import TACTICS, HeadToHead, is_new_to_tactics, load_tactics_record
from cards.table.party import Party
from cards.table.seats import Seat
from cards.tactics import OPPONENTS, Tactics
from cards.tactics.advice import hint as advise
from cards.web.link_reader import ASK_AGAIN, INCOMPLETE, STRAY_MARKS
from cards.web.sharing import public_link
from cards.web.tactics_links import read_tactics, tactics_query, tactics_url

from .http import Request, go_to
from .inviting import invite


@cheap
@require_safe
@never_cache
def page(request: Request, *, ended: bool = False) -> HttpResponse:
    current = TACTICS.load(request.session)
    duel = TACTICS.last_ended(request.session) if ended else current
    if not duel:
        return _choice(request, JoinForm())
    context = _context(request, duel) | {"is_past": not current or current.id != duel.id}
    return render(request, "tactics/solo.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose(request: Request) -> HttpResponse:
    if request.method != "POST":
        return _choice(request, JoinForm())
    if (opponent := request.POST.get("opponent")) in OPPONENTS:
        return _begin(request, opponent)
    form = JoinForm(request.POST)
    if not form.is_valid():
        return _choice(request, form)
    return invite(request, Party(None, [Seat(form.cleaned_data["name"] or "Player 1")]))


def _choice(request: Request, form: JoinForm) -> HttpResponse:
    duel = TACTICS.load(request.session)
    context = {
        "form": form,
        "opponents": _opponents(request),
        "is_waiting": duel and not duel.is_over,
        "has_ending": TACTICS.last_ended(request.session),
    }
    return render(request, "tactics/choose.html", context)


def _opponents(request: Request) -> list[tuple[str, str, HeadToHead]]:
    record = load_tactics_record(request.session)
    return [(name, coaching.ABOUT[name], record[name]) for name in OPPONENTS]


def _begin(request: Request, opponent: str) -> HttpResponse:
    old = TACTICS.load(request.session)
    has_moved = old and any(move.player == old.person for move in old.game.history)
    if old and not old.is_over and request.POST.get("give-up") != old.id:
        if has_moved:
            context = {"opponent": opponent, "game": old, "path": reverse("tactics")}
            return render(request, "tactics/confirm.html", context)
        if old.opponent == opponent:  # A second tap.
            return redirect("tactics")
    seats = [Seat("You"), Seat(opponent.capitalize(), opponent)]
    # The first lead passes on, but only from a game that was played.
    is_computers_lead = old and (old.person == 1) == has_moved
    new = Duel.begin(seats[::-1] if is_computers_lead else seats)
    new.go_on()
    TACTICS.replace(request.session, old.turn if old else None, new)
    return redirect("tactics")


@require_POST
def play(request: Request) -> HttpResponse:
    duel, turn = TACTICS.load(request.session), request.POST.get("turn")
    if duel and turn == duel.turn and duel.play(duel.person, request.POST.get("card", "")):
        duel.go_on()  # Outside the session's lock, which on SQLite every flip needs.
        duel = TACTICS.replace(request.session, turn, duel)
    if not duel or not request.htmx:
        return go_to(request, reverse("tactics"))
    return render(request, "table/_move.html", _context(request, duel))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def hint(request: Request) -> HttpResponse:
    duel = TACTICS.load(request.session)
    if not duel or duel.is_over:
        return go_to(request, reverse("tactics"))
    advice = advise(duel.game.view(duel.person))
    words = f"Play the {rank_name(advice.card)}. {advice.reason or ''}"
    context = _context(request, duel) | {"hinted": advice.card, "lesson": words}
    return render(request, "table/_move.html" if request.htmx else "tactics/solo.html", context)


def _context(request: Request, duel: Duel) -> dict[str, Any]:
    context = duel_context(request, duel, duel.person) | {"path": reverse("tactics")}
    if duel.is_over:
        context["next"], context["nudge"] = coaching.next_opponent(duel)
        context |= {"opponents": _opponents(request), "against": duel.opponent}
    return context


def duel_context(
    request: Request, duel: Duel, you: int | None, *, may_teach: bool = True
) -> dict[str, Any]:
    context = {"kind": "tactics", "table": duel, "scene": duel_scene(duel, you), "you": you}
    if duel.is_over:
        context["share"] = public_link(request, tactics_url(duel.game))
        query = [*tactics_query(duel.game), ("you", you or "")]
        context["query"] = urlencode(query)
        # Nobody is blamed for what a stand-in played for them.
        context["review_query"] = urlencode([*query, ("skip", duel.stood_in)], doseq=True)
    elif you and may_teach and is_new_to_tactics(request.session):
        context["lesson"] = coaching.lesson(duel.game.view(you))
    return context


@require_safe
def review(request: Request) -> HttpResponse:
    """It takes a moment, so the ending is shown first and then asks for it."""
    game, _ = read_tactics(request.GET)
    you = read_whole(request.GET.get("you", ""), 1, 2, "The player")
    if not game.is_over:
        raise WarError("Only a game that is over can be reviewed.")
    moves, skipped = game.write_moves(), request.GET.getlist("skip")
    skip = frozenset(read_whole(each, 1, len(moves), "A move to skip") for each in skipped)
    words, move = coaching.costliest_move(game.seed, game.game, moves, you, skip)
    context = {"words": words, "move": move, "link": f"{tactics_url(game)}&you={you}&move={move}"}
    return render(request, f"tactics/{'_review' if request.htmx else 'review'}.html", context)


@require_safe
def replay(request: Request) -> HttpResponse:
    whole, is_whole = read_tactics(request.GET)
    moves, you = whole.write_moves(), {"1": 1, "2": 2}.get(request.GET.get("you", ""))
    asked = request.GET.get("move", "").rstrip(STRAY_MARKS) or "0"
    move = min(read_whole(asked, 0, MAX_SEED, "The move"), len(moves))
    game = Tactics.replay(moves[:move], seed=whole.seed, game=whole.game)
    seats = [Seat("You" if number == you else f"Player {number}") for number in (1, 2)]
    query = tactics_query(whole, is_whole=is_whole)
    steps = {"Start": 0, "Back": max(0, move - 1), "Forward": move + 1, "End": len(moves)}
    context = {
        "scene": duel_scene(Duel("", game, seats), you),
        "hands": [(seat.name, game.view(number).hand) for number, seat in enumerate(seats, 1)],
        "note": "" if is_whole else f"{INCOMPLETE} It may stop short of the end. {ASK_AGAIN}",
        "query": [*query, *[("you", you)] * bool(you)],
        "steps": steps,
        "share": public_link(request, f"{request.path}?{urlencode(query)}"),
    }
    return render(request, "tactics/replay.html", context)
