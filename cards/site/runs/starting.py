"""Starting a run, once for each form that is sent, if the site has a place for it.

Its first games show what it will cost, and a small one is played whole.
"""

import secrets
import time
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from cards import limits
from cards.engine import Setup
from cards.engine.reader.notes import NO_NOTES, Notes
from cards.models import ID_LENGTH, ID_LETTERS, Run, pack
from cards.simulation.execution.batch import Batch, games_to_play
from cards.simulation.execution.workers import HERE
from cards.site.http import browser_token, with_browser_cookie
from cards.site.network import address_key, has_place
from cards.site.refusals import Refusal
from cards.site.sessions import SessionStore

_ADMISSION_LOCK = 0x574152  # Any number that nothing else in the database locks.


def start_run(
    setup: Setup,
    games: int,
    session: SessionStore,
    address: str,
    form: str = "",
    notes: Notes = NO_NOTES,
    saved_form: dict[str, Any] | None = None,
) -> Run:
    """`form` is the sent form's fingerprint, if known. The same one twice starts only one run."""
    run = _begin(setup, games_to_play(setup, games))
    run.address = address_key(address)
    run.saved_notes, run.saved_form = notes.save(), saved_form
    if form:
        run.id = _id_for(form)
    with session.locked():
        _wait_for_turn()
        if started := Run.objects.filter(id=run.id).first():
            # The second click threw away the first one's reply, and so a newcomer's session.
            session.setdefault("visitor", started.visitor)
            return started
        _admit(run, session.get("visitor"))
        run.visitor = session.visitor()
        session.modified = True  # So that the list of recent runs lasts a year from this one.
        run.save(force_insert=True)
    return run


def _begin(setup: Setup, games: int) -> Run:
    """Play for a moment. The runner goes on with whatever remains."""
    batch = Batch(setup, games)
    deadline = time.thread_time() + limits.INSTANT_SECONDS
    for _ in batch.play(HERE):
        is_judged = batch.tally.games >= limits.SAMPLE_GAMES or batch.work >= limits.SAMPLE_WORK
        if (is_judged and batch.work_unsent > limits.INSTANT_WORK) or time.thread_time() > deadline:
            break
    return Run(
        saved_setup=setup.save(),
        games=games,
        state=Run.State.DONE if batch.finished else Run.State.RUNNING,
        games_played=batch.tally.games,
        packed_tally=pack(batch.tally),
        work_per_game=batch.work_per_game,
    )


def _id_for(form: str) -> str:
    digest = salted_hmac("cards.runs.form", form, algorithm="sha256").digest()
    return "".join(ID_LETTERS[byte % len(ID_LETTERS)] for byte in digest[:ID_LENGTH])


def _wait_for_turn() -> None:
    """Until this transaction ends, no other admits a run."""
    if connection.vendor == "postgresql":  # SQLite's one write lock already makes us take turns.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADMISSION_LOCK])


def _admit(run: Run, visitor: str | None) -> None:
    """Refuse the run if it has no place. Call `_wait_for_turn` first, in the same transaction."""
    _check_rate(run.address)
    running = Run.objects.running()
    if visitor and running.filter(visitor=visitor).count() >= limits.RUNS_PER_VISITOR:
        raise Refusal(
            f"You already have {limits.RUNS_PER_VISITOR} runs going. Please wait for one."
        )
    if not has_place(running, limits.RUNS_AT_ONCE, run.address):
        raise Refusal("The site has all the runs that it can play. Please try again in a minute.")
    if run.work > limits.LONG_RUN_WORK:
        _admit_long(run, visitor)


def _check_rate(address: str) -> None:
    # The longest period first, so that nobody is told "in a minute" who must wait for a day.
    for period, most in sorted(limits.RUNS_PER_ADDRESS.items(), reverse=True):
        if Run.objects.filter(address=address, created__gt=timezone.now() - period).count() >= most:
            when = "tomorrow" if period.days else "in a minute"
            raise Refusal(f"Your network has started a lot of runs. Please try again {when}.")


def _admit_long(run: Run, visitor: str | None) -> None:
    long_runs = Run.objects.running().long()
    # Rounded down to a power of ten, since the next measurement may find the games slower.
    digits = len(str(int(limits.LONG_RUN_WORK / run.work_per_game)))
    smaller = f"or ask for at most {10 ** (digits - 1):,} games"
    if visitor and long_runs.filter(visitor=visitor).count() >= limits.LONG_RUNS_PER_VISITOR:
        raise Refusal(
            f"You already have {limits.LONG_RUNS_PER_VISITOR} long runs going. "
            f"Please wait for one, stop one, {smaller}."
        )
    if not has_place(long_runs, limits.LONG_RUNS_IN_ALL, run.address):
        raise Refusal(f"The site is full of long runs just now. Please try later, {smaller}.")


def render_with_ticket(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """For a page whose form starts a run. The ticket tells a double click from a new request."""
    page = render(request, template, context | {"ticket": secrets.token_hex(16)}, status=status)
    return with_browser_cookie(request, page)


def fingerprint(request: HttpRequest) -> str:
    """The same only for the same form, sent by the same browser. Empty if that cannot be told."""
    browser = browser_token(request)
    if not browser or not request.POST.get("ticket"):
        return ""
    return f"{browser} {request.POST.urlencode()}"
