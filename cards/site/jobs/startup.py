"""What a worker process does before its first job. It is imported before Django is set up."""

import logging
import sys
import threading
from contextlib import suppress
from typing import Any

import django
from django.conf import settings
from filelock import FileLock

from cards.simulation.execution.engines import KERNEL, SLOWER
from cards.simulation.execution.families import FAMILIES

logger = logging.getLogger(__name__)


def prepare_worker(changed_settings: dict[str, Any]) -> None:
    django.setup()
    for name, value in changed_settings.items():
        setattr(settings, name, value)
    threading.Thread(target=_load_kernel, daemon=True).start()


def _load_kernel() -> None:
    """No job waits for it. Until it has loaded, the readable engine plays the same games."""
    KERNEL.is_needed.wait()  # It doubles the worker's memory.
    # Where SciPy is installed, numba would load 10 MB of it that the kernel never uses.
    sys.modules.setdefault("scipy.linalg", None)  # type: ignore[arg-type]
    for family in FAMILIES:
        # The first worker compiles it, and the others then find it in numba's cache.
        turn = FileLock(settings.WAR_DATA_DIR / f".compiling-{family.name}", mode=0o600)
        with suppress(OSError), turn:  # A full disk has no room even for the lock.
            KERNEL.load([family])
    if not KERNEL.load():
        logger.warning("%s (%s).", SLOWER, KERNEL.failure)
