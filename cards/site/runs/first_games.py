"""A run's first games, played again from the seed to show how far an average can be trusted."""

from functools import lru_cache

from cards import limits
from cards.engine import Setup
from cards.models import Run
from cards.simulation.execution.batch import Batch
from cards.simulation.execution.workers import HERE
from cards.simulation.sampling import Sampled, Values, count_in


def most_games(run: Run) -> int:
    """How many of its games one request may have played again."""
    return _games_within(run, limits.SAMPLING_GAMES, limits.SAMPLING_WORK)


def games_at_a_glance(run: Run) -> int:
    """How many the results page follows."""
    return _games_within(run, limits.RUNNING_AVERAGE_GAMES, limits.RUNNING_AVERAGE_WORK)


def _games_within(run: Run, games: int, work: int) -> int:
    return min(run.games_played, games, int(work / run.work_per_game))


def at_a_glance(run: Run, sampled: Sampled) -> Values:
    return _play_again(run.setup, sampled.noun, games_at_a_glance(run), limits.RUNNING_AVERAGE_WORK)


def first_values(run: Run, sampled: Sampled, games: int) -> Values:
    return _play_again(run.setup, sampled.noun, games, limits.SAMPLING_WORK)


@lru_cache(maxsize=16)  # A whole class opens the same link.
def _play_again(setup: Setup, noun: str, games: int, work: int) -> Values:
    """Fewer games, if these turn out to cost far more than the run's did on average."""
    batch = Batch(setup, games, keep_rows=True)
    values: list[int | None] = []
    for played in batch.play(HERE):
        values += (count_in(row, noun) for row in played.rows)
        if batch.work > 2 * work:
            break
    return tuple(values)
