"""Which runs are a visitor's own."""

from django.contrib.sessions.backends.base import SessionBase

from cards.models import Run

RECENT_RUNS = 10


def recent_runs(session: SessionBase) -> list[Run]:
    if "visitor" not in session:
        return []
    runs = Run.objects.filter(visitor=session["visitor"]).defer("packed_tally")
    return list(runs.order_by("-created")[:RECENT_RUNS])


def is_own(session: SessionBase, run: Run) -> bool:
    return run.visitor == session.get("visitor")
