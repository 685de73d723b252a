"""The threads that each server process keeps going beside its requests."""

import logging
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from django.db import DatabaseError, connection
from django.utils import timezone

import cards
from cards import limits
from cards.models import Run
from cards.sessions import SessionStore
from cards.simulation.engines import KERNEL, SLOWER

from .runner import RUNNER

logger = logging.getLogger(__name__)

TIDY_EVERY_SECONDS = 3600
COMPILE_SECONDS = 300


def start_background_work() -> None:
    for work in (RUNNER.run_forever, _load_kernel, _tidy_forever):
        threading.Thread(target=work, name=work.__name__, daemon=True).start()


def _load_kernel() -> None:
    # Compiling would hold the GIL and slow every request, so another process fills numba's
    # cache first, and this one only reads it.
    code = "from cards.simulation.engines import KERNEL; KERNEL.load()"
    with suppress(OSError, subprocess.TimeoutExpired):
        subprocess.run(
            [sys.executable, "-c", code],
            cwd=Path(cards.__file__).parent.parent,
            capture_output=True,
            timeout=COMPILE_SECONDS,
        )
    if not KERNEL.load():
        logger.warning("%s (%s).", SLOWER, KERNEL.failure)


def _tidy_forever() -> None:
    while True:
        try:
            tidy()
        except DatabaseError as error:
            logger.warning("Expired sessions could not be cleared: %s", error)
        connection.close()
        time.sleep(TIDY_EVERY_SECONDS)


def tidy() -> None:
    """Clear expired sessions, and the address keys that no rate limit needs any more."""
    SessionStore.clear_expired()
    long_ago = timezone.now() - max(limits.RUNS_PER_ADDRESS)
    Run.objects.filter(address__gt="", created__lt=long_ago).update(address="")
