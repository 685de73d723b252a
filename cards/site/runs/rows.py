"""A run's single games. They are not stored, but played again from the seed."""

from collections.abc import Iterator

from cards import limits
from cards.models import Run
from cards.simulation.execution.batch import Batch
from cards.simulation.execution.workers import HERE
from cards.simulation.reporting import exports


def most_rows(run: Run) -> int:
    """How many of a run's games one download may hold."""
    return max(1, min(limits.EXPORT_ROWS, int(limits.EXPORT_WORK / run.work_per_game)))


def csv_rows(run: Run, first: int, last: int, extra: bool) -> Iterator[str]:
    yield exports.games_header(extra)
    batch = Batch(run.setup, last, first=first, keep_rows=True)
    yield from (exports.games_csv(played, extra) for played in batch.play(HERE))
