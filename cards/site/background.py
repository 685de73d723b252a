"""What the site does with no visitor asking: playing its runs, and tidying up. Both are jobs."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.conf import settings
from django.db import DatabaseError, close_old_connections
from django.utils import timezone
from django.utils.autoreload import file_changed

from cards import limits
from cards.models import Room, Run
from cards.site.jobs.queue import JobQueue, Visitor
from cards.site.jobs.startup import prepare_worker
from cards.site.runs.lease import unleased
from cards.site.runs.runner import play_runs

from .refusals import Refusal
from .sessions import SessionStore

logger = logging.getLogger(__name__)

THE_SITE = Visitor(address="", browser="")
SET_BY_SERVE = ("ALLOWED_HOSTS", "WAR_SERVED_TO_NETWORK")
LOOK_FOR_RUNS_SECONDS = 0.25
TIDY_EVERY_SECONDS = 3600
DATABASE_AWAY_SECONDS = 5


def start_background_work() -> JobQueue:
    queue = JobQueue(partial(prepare_worker, {n: getattr(settings, n) for n in SET_BY_SERVE}))
    # `runserver` reloads a changed template without a restart, but only in its own process.
    file_changed.connect(lambda **_: queue.stop_workers(), weak=False)
    for work in (_tidy_forever, _play_runs_forever):
        threading.Thread(target=work, args=(queue,), name=work.__name__, daemon=True).start()
    return queue


def _play_runs_forever(queue: JobQueue) -> None:
    while True:
        if _is_a_run_waiting():
            _do(queue, play_runs)
        time.sleep(LOOK_FOR_RUNS_SECONDS)


def _is_a_run_waiting() -> bool:
    try:
        return unleased().exists()
    except DatabaseError as error:
        logger.warning("Runs could not be read: %s", error)
        time.sleep(DATABASE_AWAY_SECONDS)
        return False
    finally:
        close_old_connections()


def _tidy_forever(queue: JobQueue) -> None:
    """The first time also starts a worker, which is then ready for the first visitor."""
    while True:
        _do(queue, tidy)
        time.sleep(TIDY_EVERY_SECONDS)


def _do(queue: JobQueue, work: Callable[[], None]) -> None:
    with suppress(Refusal):  # The queue has logged any failure, and there is always a next time.
        queue.submit(THE_SITE, partial(_with_the_database, work)).result()


def _with_the_database(work: Callable[[], None]) -> None:
    """In a worker. As after a request, the connection is then handed back."""
    try:
        work()
    except DatabaseError as error:
        logger.warning("The database is away or full, so %s must wait: %s", work.__name__, error)
    finally:
        close_old_connections()


def tidy() -> None:
    """Clear expired sessions and rooms, and the address keys that no limit needs any more."""
    SessionStore.clear_expired()
    Room.objects.filter(expires__lte=timezone.now()).delete()
    long_ago = timezone.now() - max(limits.RUNS_PER_ADDRESS)
    Run.objects.filter(address__gt="", created__lt=long_ago).update(address="")
