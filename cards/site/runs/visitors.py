"""Which runs are a visitor's own."""

from django.contrib.sessions.backends.base import SessionBase

from cards.models import Run

RECENT_RUNS = 10


def recent_runs(session: SessionBase) -> list[Run]:
    if "visitor" not in session:
        return []
    runs = Run.objects.filter(visitor=session["visitor"]).defer("packed_tally")
    runs = runs.order_by("-created")
    # However old, one that is still going counts against its owner, who must be able to stop it.
    going = list(runs.running())
    return going + [run for run in runs[:RECENT_RUNS] if run not in going]


def is_own(session: SessionBase, run: Run) -> bool:
    return run.visitor == session.get("visitor")
