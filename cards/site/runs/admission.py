"""Whether the site has a place for a new run."""

from django.db import connection
from django.utils import timezone

from cards import limits
from cards.models import Run
from cards.site.addresses import has_place
from cards.site.refusals import Refusal

_ADMISSION_LOCK = 0x574152  # Any number that nothing else in the database locks.


def wait_for_turn() -> None:
    """Until this transaction ends, no other admits a run."""
    if connection.vendor == "postgresql":  # SQLite's one write lock already makes us take turns.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADMISSION_LOCK])


def admit(run: Run, visitor: str | None) -> None:
    """Refuse the run if it has no place. Call `wait_for_turn` first, in the same transaction."""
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
    smaller = f"or ask for at most {_round_down(limits.LONG_RUN_WORK / run.work_per_game):,} games"
    if visitor and long_runs.filter(visitor=visitor).count() >= limits.LONG_RUNS_PER_VISITOR:
        raise Refusal(
            f"You already have {limits.LONG_RUNS_PER_VISITOR} long runs going. "
            f"Please wait for one, stop one, {smaller}."
        )
    if not has_place(long_runs, limits.LONG_RUNS_IN_ALL, run.address):
        raise Refusal(f"The site is full of long runs just now. Please try later, {smaller}.")


def _round_down(games: float) -> int:
    """Rounded down to a power of ten, since the next measurement may find the games slower."""
    return int(10 ** (len(str(int(games))) - 1))
