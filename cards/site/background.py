"""What the site does with no visitor asking: it sees to its runs and workers, and tidies up."""

import logging
import threading
import time
from functools import cache, partial

from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone
from django.utils.autoreload import file_changed

from cards import limits
from cards.models import Room, Run
from cards.site.jobs.queue import JobQueue
from cards.site.jobs.startup import prepare_worker
from cards.site.runs.lease import unleased
from cards.site.runs.runner import start_playing_runs

from .sessions import SessionStore

logger = logging.getLogger(__name__)

SET_BY_SERVE = ("ALLOWED_HOSTS", "WAR_SERVED_TO_NETWORK")
LOOK_EVERY_SECONDS = 0.25
TIDY_EVERY_SECONDS = 3600
TRY_AGAIN_SECONDS = 5


@cache
def start_background_work() -> JobQueue:
    changed = {name: getattr(settings, name) for name in SET_BY_SERVE}
    queue = JobQueue(settings.WAR_WORKERS, partial(prepare_worker, changed))
    # `runserver` reloads a changed template without a restart, but only in its own process.
    file_changed.connect(lambda **_: queue.stop_idle_workers(0), weak=False)
    threading.Thread(target=_look_forever, args=(queue,), daemon=True).start()
    return queue


def _look_forever(queue: JobQueue) -> None:
    next_tidy = 0.0
    while True:
        try:
            _see_to_runs_and_workers(queue)
            if time.monotonic() >= next_tidy:
                next_tidy = time.monotonic() + TIDY_EVERY_SECONDS
                tidy()
        except Exception as error:  # Without this thread, no run would ever start again.
            logger.warning("Runs and tidying must wait: %r", error.__cause__ or error)
            time.sleep(TRY_AGAIN_SECONDS)
        close_old_connections()
        time.sleep(LOOK_EVERY_SECONDS)


def _see_to_runs_and_workers(queue: JobQueue) -> None:
    last = queue.workers[-1]  # It plays the runs, since pages go to it only if all else are busy.
    has_runs = Run.objects.running().exists()
    queue.stop_idle_workers(limits.WORKER_IDLE_SECONDS, but=last if has_runs else None)
    if has_runs and unleased().exists():
        with queue.turn(only=last):
            last.run(start_playing_runs)


def tidy() -> None:
    """Clear expired sessions and rooms, and the address keys that no limit needs any more."""
    SessionStore.clear_expired()
    Room.objects.filter(expires__lte=timezone.now()).delete()
    long_ago = timezone.now() - max(limits.RUNS_PER_ADDRESS)
    Run.objects.filter(address__gt="", created__lt=long_ago).update(address="")
