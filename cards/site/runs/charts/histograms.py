"""The charts of a run, and of two runs overlaid."""

from collections.abc import Callable, Sequence

from cards.simulation.reporting import wording
from cards.simulation.reporting.figures import figure
from cards.simulation.results import Results
from cards.simulation.statistics import Bar, Distribution
from cards.site.links import GameLinks
from cards.text import counted

from . import columns
from .columns import Chart, Entry, Marker, Tick, across, column, up
from .loops import loop_charts
from .wins import win_charts

MOST_BARS = 40
TITLES = {
    "battle": "How long games last",
    "flip": "How many flips a game has",
    "war": "How many wars a game has",
}

Series = list[list[Bar]]  # For each run, bars over the same ranges.


def run_charts(results: Results) -> dict[str, Chart]:
    links = GameLinks(results.setup)
    charts = []
    for noun, counts in zip(TITLES, (results.battles, results.flips, results.wars), strict=True):
        if counts and counts.fewest.value < counts.most.value:
            which = "games that ended" if counts.games < results.games else "games"
            games = f"All {counts.games:,} {which}."
            charts += [_histogram(noun, counts, games, links), _tail(noun, counts, games, links)]
    return {chart.name: chart for chart in (*charts, *loop_charts(results), *win_charts(results))}


def comparison_charts(a: Results, b: Results) -> dict[str, Chart]:
    links = (GameLinks(a.setup), GameLinks(b.setup))
    pairs = (("battle", a.battles, b.battles), ("war", a.wars, b.wars))
    charts = [_overlay(noun, (one, two), links) for noun, one, two in pairs if one and two]
    return {chart.name: chart for chart in charts}


def main_bars(runs: Sequence[Distribution]) -> Series:
    """Bars for all but the last 1% of the games, and one for the rest."""
    top, end = max(run.percentile(99) for run in runs), max(run.most.value for run in runs)
    return [run.bars(top, MOST_BARS, end) for run in runs]


def _histogram(noun: str, counts: Distribution, games: str, links: GameLinks) -> Chart:
    series = main_bars([counts])
    chart = _shares(noun, games, [counts], series, [links])
    marked = [
        (counts.median, f"median {counts.median:,}"),
        (counts.mean, f"mean {figure(counts.average).value}"),
    ]
    for row, (value, label) in enumerate(sorted(marked)):
        part = min(1, (value + 0.5) / _span(series[0]))
        chart.marks.append(Marker(across(part), up(1.07 - 0.12 * row), label, flipped=part > 0.6))
    return chart


def _overlay(noun: str, runs: Sequence[Distribution], links: Sequence[GameLinks]) -> Chart:
    sentence = (
        f"Half of the games that ended had at most {counted(runs[0].median, noun)} in run A, "
        f"and at most {runs[1].median:,} in run B."
    )
    chart = _shares(noun, sentence, runs, main_bars(runs), links)
    chart.header, chart.legend = (chart.header[0], "Games in A", "Games in B"), ("A", "B")
    # The lower of two bars is drawn last, so that each takes the clicks on what shows of it.
    chart.columns.sort(key=lambda each: each.tallness, reverse=True)
    return chart


def _shares(
    noun: str,
    sentence: str,
    runs: Sequence[Distribution],
    series: Series,
    links: Sequence[GameLinks],
) -> Chart:
    chart = _frame(f"{noun}s", TITLES[noun], sentence, noun, "Share of games", series[0])
    highest = max(
        bar.count / run.games for run, bars in zip(runs, series, strict=True) for bar in bars
    )
    scale, chart.y_ticks = columns.percent_axis(highest)
    _add_bars(chart, noun, series, lambda side, count: scale(count / runs[side].games), links)
    return chart


def _tail(noun: str, counts: Distribution, games: str, links: GameLinks) -> Chart:
    bars = counts.bars(counts.most.value, MOST_BARS)
    sentence = f"{games} Each step up the scale multiplies them, so rare ones show."
    title = f"The rare games with most {noun}s"
    chart = _frame(f"{noun}s-log", title, sentence, noun, "Games, on a log scale", bars)
    scale, chart.y_ticks = columns.log_axis(max(bar.count for bar in bars))
    _add_bars(chart, noun, [bars], lambda _, count: scale(count), [links])
    return chart


def _frame(name: str, title: str, sentence: str, noun: str, y_title: str, bars: list[Bar]) -> Chart:
    nouns = f"{noun.capitalize()}s"
    if bars[-1].gathers:
        sentence += f" The last bar gathers all from {bars[-1].low:,} up."
    chart = Chart(name, title, sentence, f"{nouns} in a game", y_title, (nouns, "Games"))
    span = _span(bars)
    step = max(1, round(columns.round_step(span, 6)))
    values = (value for value in range(0, span, step) if value < 0.94 * span)
    label = columns.short if step >= 2000 else "{:,}".format
    chart.x_ticks = [Tick(across((value + 0.5) / span), label(value)) for value in values]
    return chart


def _span(bars: list[Bar]) -> int:
    return len(bars) * (bars[0].high + 1)


def _add_bars(
    chart: Chart,
    noun: str,
    series: Series,
    height: Callable[[int, int], float],
    links: Sequence[GameLinks],
) -> None:
    for place, bars in enumerate(zip(*series, strict=True)):
        span, cells = wording.bar_range(bars[0]), []
        for side, bar in enumerate(bars):
            link = links[side].to(bar.game)
            cells.append(Entry(f"{bar.count:,}", link))
            if bar.count:
                style = "other" if side else "rest" if bar.gathers else "main"
                run = f" in {'AB'[side]}" if len(series) > 1 else ""
                nouns = noun if (bar.low, bar.high) == (1, 1) else f"{noun}s"
                label = f"{span} {nouns}: {counted(bar.count, 'game')}{run}"
                tallness = height(side, bar.count)
                chart.columns.append(column(place, len(series[0]), tallness, style, label, link))
        chart.rows.append((Entry(span), *cells))
