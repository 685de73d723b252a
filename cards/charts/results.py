"""The charts of a run, and of two runs side by side."""

from cards.links import GameLinks
from cards.simulation import wording
from cards.simulation.digits import counted, figure
from cards.simulation.results import Results
from cards.simulation.statistics import Bar, Distribution, bar_width, share
from cards.simulation.tally import PLAYER_1

from . import columns
from .columns import Cell, Chart, Mark, Tick, Whisker, across, column, up

MOST_BARS = 40
TITLES = {"battle": "How long games last", "war": "How many wars a game has"}


def run_charts(results: Results) -> dict[str, Chart]:
    links = GameLinks(results.setup)
    charts = []
    for noun, counts in (("battle", results.battles), ("war", results.wars)):
        if counts and counts.games > 1:
            charts += [_histogram(noun, counts, links), _tail(noun, counts, links)]
    if len(results.by_aces()) > 1:
        charts.append(_aces(results))
    return {chart.name: chart for chart in charts}


def comparison_charts(a: Results, b: Results) -> dict[str, Chart]:
    links = (GameLinks(a.setup), GameLinks(b.setup))
    pairs = (("battle", a.battles, b.battles), ("war", a.wars, b.wars))
    charts = [_overlay(noun, (one, two), links) for noun, one, two in pairs if one and two]
    return {chart.name: chart for chart in charts}


def main_bars(counts: Distribution) -> list[Bar]:
    return counts.bars(counts.percentile(99), MOST_BARS)


def _histogram(noun: str, counts: Distribution, links: GameLinks) -> Chart:
    bars = main_bars(counts)
    sentence = (
        f"Half of the games had from {counts.percentile(25):,} to {counts.percentile(75):,} "
        f"{noun}s, and 99 in 100 had at most {counts.percentile(99):,}."
    )
    chart = _frame(f"{noun}s", TITLES[noun], sentence, noun, "Share of games", bars)
    scale, chart.y_ticks = columns.percent_axis(max(bar.count for bar in bars) / counts.games)
    _add_bars(chart, noun, bars, lambda count: scale(count / counts.games), links)
    marked = [
        (counts.median, f"median {counts.median:,}"),
        (counts.mean, f"mean {figure(counts.average).value}"),
    ]
    for row, (value, label) in enumerate(sorted(marked)):
        part = min(1, (value + 0.5) / (len(bars) * _width(bars)))
        chart.marks.append(Mark(across(part), up(1.07 - 0.09 * row), label, flipped=part > 0.6))
    return chart


def _tail(noun: str, counts: Distribution, links: GameLinks) -> Chart:
    bars = counts.bars(counts.most.value, MOST_BARS)
    sentence = (
        "Here each step up the scale multiplies the games, so that rare ones show. "
        f"The most in one game was {counted(counts.most.value, noun)}."
    )
    title = f"The rare games with most {noun}s"
    chart = _frame(f"{noun}s-log", title, sentence, noun, "Games, on a log scale", bars)
    scale, chart.y_ticks = columns.log_axis(max(bar.count for bar in bars))
    _add_bars(chart, noun, bars, scale, links)
    return chart


def _frame(name: str, title: str, sentence: str, noun: str, y_title: str, bars: list[Bar]) -> Chart:
    nouns = f"{noun.capitalize()}s"
    chart = Chart(name, title, sentence, f"{nouns} in a game", y_title, (nouns, "Games"))
    span = len(bars) * _width(bars)
    step = max(1, round(columns.round_step(span, 6)))
    values = (value for value in range(0, span, step) if value < 0.94 * span)
    label = columns.short if step >= 2000 else "{:,}".format
    chart.x_ticks = [Tick(across((value + 0.5) / span), label(value)) for value in values]
    return chart


def _width(bars: list[Bar]) -> int:
    return bars[0].high + 1


def _add_bars(
    chart: Chart, noun: str, bars: list[Bar], scale: columns.Scale, links: GameLinks
) -> None:
    for place, bar in enumerate(bars):
        span, link = wording.bar_range(bar), links.to(bar.game)
        chart.rows.append((Cell(span), Cell(f"{bar.count:,}", link)))
        if bar.count:
            style = "main" if bar.high - bar.low + 1 == _width(bars) else "rest"
            label = f"{span} {noun}s: {counted(bar.count, 'game')}"
            chart.columns.append(column(place, len(bars), scale(bar.count), style, label, link))
    if chart.columns[-1].style == "rest":
        chart.sentence += f" The pale last bar gathers all from {bars[-1].low:,} up."


def _aces(results: Results) -> Chart:
    lines = wording.aces(results)
    sentence = (
        f"Dealt {lines[0].label}, player 1 won {lines[0].value} of the games; dealt "
        f"{lines[-1].label}, {lines[-1].value}. The thin lines show the 95% intervals."
    )
    header = ("Dealt", "Games", "Player 1 wins", "95% interval")
    chart = Chart("aces", "What aces are worth", sentence, "Aces dealt to player 1", "Wins", header)
    scale, chart.y_ticks = columns.percent_axis(1)
    for place, (line, games) in enumerate(zip(lines, results.by_aces().values(), strict=True)):
        wins, middle = share(games[PLAYER_1], games.total()), across((place + 0.5) / len(lines))
        label = f"{line.label}: {line.value} won"
        chart.columns.append(column(place, len(lines), scale(wins.value), "main", label))
        chart.x_ticks.append(Tick(middle, line.label.split()[0]))
        chart.rows.append(tuple(map(Cell, (line.label, line.count, line.value, line.interval))))
        if wins.interval:
            chart.whiskers.append(Whisker(middle, *(up(scale(end)) for end in wins.interval)))
    return chart


def _overlay(
    noun: str, runs: tuple[Distribution, Distribution], links: tuple[GameLinks, GameLinks]
) -> Chart:
    top = max(run.percentile(99) for run in runs)
    width = bar_width(top, MOST_BARS)
    spans = [(low, low + width - 1) for low in range(0, top + 1, width)]
    if (most := max(run.most.value for run in runs)) > spans[-1][1]:
        spans.append((spans[-1][1] + 1, most))
    series = [[run.bar(*span) for span in spans] for run in runs]
    sentence = (
        f"Half of the games had at most {runs[0].median:,} {noun}s in run A, and at most "
        f"{runs[1].median:,} in run B. The last bar gathers all from {spans[-1][0]:,} up."
    )
    chart = _frame(f"{noun}s", TITLES[noun], sentence, noun, "Share of games", series[0])
    chart.header, chart.legend = (chart.header[0], "Games in A", "Games in B"), ("A", "B")
    shares = [
        [bar.count / run.games for bar in bars] for run, bars in zip(runs, series, strict=True)
    ]
    scale, chart.y_ticks = columns.percent_axis(max(map(max, shares)))
    for side, style in enumerate(("main", "other")):
        for place, bar in enumerate(series[side]):
            label = f"{'AB'[side]}, {wording.bar_range(bar)} {noun}s: {counted(bar.count, 'game')}"
            height, link = scale(shares[side][place]), links[side].to(bar.game)
            if bar.count:
                chart.columns.append(column(place, len(spans), height, style, label, link))
    for pair in zip(*series, strict=True):
        counts = (Cell(f"{bar.count:,}", links[side].to(bar.game)) for side, bar in enumerate(pair))
        chart.rows.append((Cell(wording.bar_range(pair[0])), *counts))
    return chart
