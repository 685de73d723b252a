"""Admitting a new run, and playing it on the spot if it is small."""

import ipaddress
import secrets
import time
from contextlib import suppress

from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.crypto import salted_hmac

from cards import limits
from cards.engine import Setup
from cards.limits import Busy, Refusal
from cards.models import Run
from cards.sessions import SessionStore
from cards.simulation.batch import games_to_play
from cards.simulation.engines import KERNEL
from cards.simulation.workers import Workers

from .lease import Lease, fail, release, take
from .runner import RUNNER

_ADMISSION_LOCK = 0x574152  # Any number that nothing else in the database locks.


def start_run(setup: Setup, games: int, session: SessionStore, address: str) -> Run:
    games = games_to_play(setup, games)
    run = Run(saved_setup=setup.save(), games=games, address=_address_key(address))
    is_small = games <= (limits.INSTANT_GAMES if KERNEL.ready else limits.SLOW_INSTANT_GAMES)
    with session.locked():
        _admit(run, session.get("visitor"))
        run.visitor = session.visitor()
        session.modified = True  # So that the list of recent runs lasts a year from this one.
        run.save(force_insert=True)
        if is_small:  # Leased before any runner can see it, so that it is ours to play at once.
            run.leased_to = secrets.token_hex(16)
            take(Run.objects.running().filter(id=run.id), run.leased_to)
    if is_small:
        with suppress(Busy), limits.INSTANT_RUNS.enter():
            _play_now(run)
        release(run.id, run.leased_to)
    RUNNER.wake()
    return run


def _admit(run: Run, visitor: str | None) -> None:
    if connection.vendor == "postgresql":  # SQLite's one write lock already makes us take turns.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADMISSION_LOCK])
    # The longest period first, so that nobody is told "in a minute" who must wait for a day.
    for period, most in sorted(limits.RUNS_PER_ADDRESS.items(), reverse=True):
        lately = Run.objects.filter(address=run.address, created__gt=timezone.now() - period)
        if lately.count() >= most:
            when = "tomorrow" if period.days else "in a minute"
            raise Refusal(f"Your network has started a lot of runs. Please try again {when}.")
    if Run.objects.running().count() >= limits.RUNS_AT_ONCE:
        raise Refusal("The site has all the runs that it can play. Please try again in a minute.")
    if visitor and Run.objects.running().filter(visitor=visitor).count() >= limits.RUNS_PER_VISITOR:
        raise Refusal(
            f"You already have {limits.RUNS_PER_VISITOR} runs going. Please wait for one."
        )
    if run.games > limits.LONG_RUN_GAMES:
        _admit_long(visitor)


def _admit_long(visitor: str | None) -> None:
    long_runs = Run.objects.running().filter(games__gt=limits.LONG_RUN_GAMES)
    smaller = f"or ask for at most {limits.LONG_RUN_GAMES:,} games"
    if visitor and long_runs.filter(visitor=visitor).count() >= limits.LONG_RUNS_PER_VISITOR:
        raise Refusal(
            f"You already have {limits.LONG_RUNS_PER_VISITOR} long runs going. "
            f"Please wait for one, stop one, {smaller}."
        )
    if long_runs.count() >= limits.LONG_RUNS_IN_ALL:
        raise Refusal(f"The site is full of long runs just now. Please try later, {smaller}.")


def _address_key(address: str) -> str:
    """One key for each household or school, which does not give the address away."""
    with suppress(ValueError):
        ip = ipaddress.IPv6Address(address)
        address = str(ip.ipv4_mapped or ipaddress.ip_network((int(ip), 64), strict=False))
    return salted_hmac("cards.runs.address", address, algorithm="sha256").hexdigest()[:32]


def _play_now(run: Run) -> None:
    """Play for a moment in this thread, and leave whatever remains to the runner."""
    lease, deadline = Lease(run), time.monotonic() + limits.INSTANT_SECONDS
    try:
        for _ in lease.batch.play(Workers()):
            if time.monotonic() > deadline:
                break
        lease.save()
    except DatabaseError:
        raise
    except Exception as error:
        fail(run.id, error)
