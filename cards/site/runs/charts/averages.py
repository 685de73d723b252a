"""Charts of how far an average can be trusted: as it settles, and from sample to sample."""

import math

from cards.simulation.reporting.wording import NOTHING, figure
from cards.simulation.sampling import Sample, Sampled, Values, running_averages, samples
from cards.text import counted

from . import columns
from .columns import Chart, Dot, Entry, Tick, Whisker, across, up

POINTS = 150  # Of a line.


def running_average_chart(sampled: Sampled, values: Values) -> Chart | None:
    averages = list(running_averages(values))
    if (last := len(averages)) < 2:
        return None
    first = 1 if last < 300 else 10  # The first few games swing so far as to flatten the rest.
    shown = sorted({round(first * (last / first) ** (n / POINTS)) for n in range(POINTS + 1)})
    heights = [*(averages[games - 1] for games in shown), *sampled.band(first)]
    chart = _running_frame(sampled, last, all_ended=last == len(values))
    scale, chart.y_ticks = columns.linear_axis(min(heights), max(heights))

    def part(games: int) -> float:
        return math.log(games / first) / math.log(last / first)

    def point(games: int, average: float) -> str:
        return columns.point(part(games), scale(average))

    chart.line = " ".join(point(games, averages[games - 1]) for games in shown)
    edges = [(games, 0) for games in shown] + [(games, 1) for games in reversed(shown)]
    chart.band = " ".join(point(games, sampled.band(games)[side]) for games, side in edges)
    chart.level = up(scale(sampled.counts.mean))
    steps = [step * 10**power for power in range(6) for step in (1, 3)]
    steps = [games for games in steps if first <= games <= last]
    chart.x_ticks = [Tick(across(part(n)), columns.short(n)) for n in steps]
    for games in sorted({*steps, last}):
        band = " to ".join(f"{end:,.1f}" for end in sampled.band(games))
        chart.rows.append(tuple(map(Entry, (f"{games:,}", f"{averages[games - 1]:,.1f}", band))))
    return chart


def _running_frame(sampled: Sampled, games: int, *, all_ended: bool) -> Chart:
    which = f"the first {games:,}" if games < sampled.counts.games else f"all {games:,}"
    which += " games" if all_ended else " games that ended"
    return Chart(
        "running-average",
        "The average settles",
        f"Over {which}. About 19 averages in 20 fall in the band.",
        "Games so far, on a log scale",
        f"Average {sampled.noun}s",
        ("Games", "Average so far", "The band"),
        key=_whole_run(sampled),
    )


def _whole_run(sampled: Sampled) -> str:
    return f"whole run: {figure(sampled.counts.average).value}"


def samples_chart(sampled: Sampled, values: Values, size: int) -> Chart:
    found, mean = samples(values, size), sampled.counts.mean
    chart = Chart(
        "samples",
        f"{counted(len(found), 'sample')} of {size:,} games",
        _misses(found, mean),
        "Sample",
        f"Average {sampled.noun}s",
        ("Games", "Average", "95% interval", "Holds the run’s average"),
        key=_whole_run(sampled),
    )
    ends = [end for each in found if each.average for end in each.interval or [each.average.value]]
    scale, chart.y_ticks = columns.linear_axis(min([mean, *ends]), max([mean, *ends]))
    chart.level = up(scale(mean))
    for number, sample in enumerate(found, 1):
        x, missed = across((number - 0.5) / len(found)), sample.misses(mean)
        if sample.average:
            chart.dots.append(Dot(x, up(scale(sample.average.value)), missed))
        if sample.interval:
            low, high = (up(scale(end)) for end in sample.interval)
            chart.whiskers.append(Whisker(x, high, low, missed))
        if number == 1 or number % 5 == 0:
            chart.x_ticks.append(Tick(x, str(number)))
        chart.rows.append(_sample_row(sample, missed))
    return chart


def _sample_row(sample: Sample, missed: bool) -> tuple[Entry, ...]:
    value, interval = figure(sample.average) if sample.average else (NOTHING, "")
    holds = "No" if missed else "Yes" if sample.interval else NOTHING
    return tuple(map(Entry, (f"{sample.first:,} to {sample.last:,}", value, interval, holds)))


def _misses(found: list[Sample], mean: float) -> str:
    judged = sum(sample.interval is not None for sample in found)
    if not judged:
        return "No sample has an interval: its games were all alike, or did not end."
    missed = sum(sample.misses(mean) for sample in found)
    verb = "miss" if missed > 1 else "misses"
    pointer = " (see ×)" if missed else ""
    sentence = (
        f"{missed or 'None'} of {counted(judged, 'interval')} {verb} the whole run’s average"
        f"{pointer}. About 1 in 20 should, and more when samples are small."
    )
    if judged < len(found):
        sentence += " The other samples have no interval."
    return sentence
