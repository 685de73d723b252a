"""A run's single games. They are not stored, but played again from the seed.

They fill a download, and show how far an average can be trusted.
"""

from functools import lru_cache

from cards import limits
from cards.engine import Setup
from cards.engine.errors import read_whole
from cards.models import Run
from cards.simulation.execution.batch import Batch
from cards.simulation.execution.workers import HERE
from cards.simulation.reporting import exports
from cards.simulation.results import Results
from cards.simulation.sampling import SAMPLES, SMALLEST_SAMPLE, Values, count_in, sampled_count
from cards.site.runs.charts.averages import running_average_chart, samples_chart
from cards.site.runs.charts.columns import Chart

USUAL_SIZE = 100  # Games in a sample.


def most_rows(run: Run) -> int:
    """How many of a run's games one download may hold."""
    return max(1, min(limits.EXPORT_ROWS, int(limits.EXPORT_WORK / run.work_per_game)))


def csv_of_games(run: Run, first: int, last: int, extra: bool) -> str:
    batch = Batch(run.setup, last, first=first, keep_rows=True)
    chunks = (exports.games_csv(played, extra) for played in batch.play(HERE))
    return exports.games_header(extra) + "".join(chunks)


def _games_within(run: Run, work: int) -> int:
    """The most games that one request may play again."""
    return min(run.games_played, limits.SAMPLING_GAMES, int(work / run.work_per_game))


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


def largest_sample(run: Run) -> int:
    return _games_within(run, limits.SAMPLING_WORK) // SAMPLES


def read_size(run: Run, text: str) -> int | None:
    """None where the games are too few, or too costly, for thirty samples."""
    if (largest := largest_sample(run)) < SMALLEST_SAMPLE:
        return None
    if text.strip():
        return read_whole(text, SMALLEST_SAMPLE, largest, "The size of a sample")
    return min(largest, USUAL_SIZE)


def sampling_charts(run: Run, found: Results, size: int | None = None) -> dict[str, Chart]:
    """With no size, only the running average, which is cheap enough for the results page."""
    if not (sampled := sampled_count(found)):
        return {}
    games = max(SAMPLES * (size or 0), limits.RUNNING_AVERAGE_GAMES)
    work = limits.SAMPLING_WORK if size else limits.RUNNING_AVERAGE_WORK
    values = _play_again(run.setup, sampled.noun, min(games, _games_within(run, work)), work)
    charts = [running_average_chart(sampled, values)]
    charts += [samples_chart(sampled, values, size)] if size else []
    return {chart.name: chart for chart in charts if chart}
