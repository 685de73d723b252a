"""A run's single games. They are not stored, but played again from the seed."""

from collections.abc import Iterator

from cards import limits
from cards.engine import Setup
from cards.simulation import exports
from cards.simulation.batch import Batch
from cards.simulation.engines import KERNEL
from cards.simulation.tally import Tally
from cards.simulation.workers import Workers


def most_rows(tally: Tally) -> int:
    """How many of a run's games one download may hold."""
    battles = limits.SLOW_EXPORT_BATTLES if KERNEL.failure else limits.EXPORT_BATTLES
    return max(1, min(limits.EXPORT_ROWS, battles * tally.games // tally.work))


def csv_rows(setup: Setup, first: int, last: int) -> Iterator[str]:
    yield exports.GAMES_HEADER
    if last - first >= limits.SLOW_INSTANT_GAMES:
        KERNEL.load()  # A server that has only just started is still loading it.
    batch = Batch(setup, last, first=first, keep_rows=True)
    yield from map(exports.games_csv, batch.play(Workers()))
