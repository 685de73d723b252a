"""The bar charts of a run: how long games last, how they loop, and who wins."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cards.simulation.reporting import wording
from cards.simulation.reporting.wording import figure
from cards.simulation.results import Results
from cards.simulation.statistics import Bar, Distribution, share
from cards.simulation.tally import PLAYER_1
from cards.site.links import GameLinks
from cards.text import counted

from . import columns
from .columns import Chart, Entry, Marker, Tick, Whisker, across, column, up

MOST_BARS = 40
LOOP_BARS = 5  # Any more, and their labels would meet on a phone. The table has the others.
FEWEST_GROUPS, MOST_GROUPS = 3, 10  # Of hands, by their strength.
WHISKERS = "Lines show 95% intervals."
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
    return {chart.name: chart for chart in (*charts, *_loop_charts(results), *_win_charts(results))}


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


def _loop_charts(results: Results) -> list[Chart]:
    if not results.loops or results.loops.games == 1:
        return []
    links, commonest = GameLinks(results.setup), results.commonest_loops()
    chart = Chart(
        "loops",
        "How long the loops are",
        "The commonest lengths. The table has more, and the longest.",
        "Battles in a loop",
        "Share of endless games",
        ("Battles in a loop", "Games"),
    )
    scale, chart.y_ticks = columns.percent_axis(commonest[0].count / results.loops.games)
    drawn = commonest[:LOOP_BARS]
    for place, bar in enumerate(drawn):
        label = f"A loop of {counted(bar.low, 'battle')}: {counted(bar.count, 'game')}"
        height = scale(bar.count / results.loops.games)
        chart.columns.append(column(place, len(drawn), height, "main", label, links.to(bar.game)))
    chart.x_ticks = columns.under_bars([f"{bar.low:,}" for bar in drawn])
    longest = results.loops.bar(results.loops.most.value, results.loops.most.value)
    for bar in dict.fromkeys([*commonest, longest]):
        chart.rows.append((Entry(f"{bar.low:,}"), Entry(f"{bar.count:,}", links.to(bar.game))))
    return [chart]


class Group(NamedTuple):
    label: str
    wins: int
    games: int


def _win_charts(results: Results) -> list[Chart]:
    charts = []
    strengths = results.strengths()
    if strengths and strengths.sd:
        charts.append(_by_strength(results, strengths))
    if len(results.by_aces()) > 1:
        charts.append(_by_aces(results))
    if results.games > 1 and any(map(results.count, results.wins)):
        charts.append(_by_seat(results))
    return charts


def _player_1(label: str, games: Counter[int]) -> Group:
    return Group(label, games[PLAYER_1], games.total())


def _by_aces(results: Results) -> Chart:
    by_aces = results.by_aces()
    header = ("Dealt", "Games", "Player 1 wins", "95% interval")
    title, x_title = "What aces are worth", "Aces dealt to player 1"
    chart = Chart("aces", title, WHISKERS, x_title, "Player 1 wins", header)
    _add_groups(chart, [_player_1(counted(aces, "ace"), games) for aces, games in by_aces.items()])
    chart.x_ticks = columns.under_bars([str(aces) for aces in by_aces])
    return chart


def _by_strength(results: Results, strengths: Distribution) -> Chart:
    sentence = f"Strength is the sum of the cards. {WHISKERS}"
    header = ("Strength", "Games", "Player 1 wins", "95% interval")
    title, x_title = "What a strong hand is worth", "Strength of player 1’s hand"
    chart = Chart("strength", title, sentence, x_title, "Player 1 wins", header)
    edges = _edges(strengths)
    lows, highs = [0, *edges], [*(edge - 1 for edge in edges), strengths.most.value]
    labels = [
        f"{low} to {high}" if low < high else str(low)
        for low, high in zip(lows, highs, strict=True)
    ]
    labels[0], labels[-1] = f"Under {edges[0]}", f"{edges[-1]} or more"
    groups = map(_player_1, labels, map(results.with_strength, lows, highs))
    _add_groups(chart, list(groups))
    chart.x_ticks = [Tick(across(n / len(lows)), str(edge)) for n, edge in enumerate(edges, 1)]
    return chart


def _edges(strengths: Distribution) -> list[int]:
    """Where each bar after the first begins. The outer two gather the rare hands."""
    bars = max(FEWEST_GROUPS, min(MOST_GROUPS, round(strengths.games**0.5 / 2)))
    rare = 1 if strengths.games >= 1000 else 10  # Per cent.
    low, high = strengths.percentile(rare), strengths.percentile(100 - rare)
    step = max(1, round(columns.round_step(max(1, high - low), bars)))
    return list(range(low - low % step + step, high + 1, step)) or [strengths.most.value]


def _by_seat(results: Results) -> Chart:
    wins = [results.count(result) for result in results.wins]
    sentence = f"Of the {counted(sum(wins), 'game')} that somebody won. {WHISKERS}"
    header = ("Winner", "Out of", "Share", "95% interval")
    chart = Chart("wins", "Who wins", sentence, "", "Share of the wins", header)
    groups = [Group(f"Player {number}", won, sum(wins)) for number, won in enumerate(wins, 1)]
    _add_groups(chart, groups)
    chart.x_ticks = columns.under_bars([group.label for group in groups])
    chart.level, chart.key = up(1 / len(wins)), "an even share"
    return chart


def _add_groups(chart: Chart, groups: Sequence[Group]) -> None:
    scale, chart.y_ticks = columns.percent_axis(1)
    for place, group in enumerate(groups):
        if not group.games:
            continue
        wins = share(group.wins, group.games)
        shown = figure(wins, percent=True)
        label = f"{group.label}: {shown.value} won"
        chart.columns.append(column(place, len(groups), scale(wins.value), "main", label))
        chart.rows.append(tuple(map(Entry, (group.label, f"{group.games:,}", *shown))))
        if wins.interval:
            middle = across((place + 0.5) / len(groups))
            low, high = (up(scale(end)) for end in wins.interval)
            chart.whiskers.append(Whisker(middle, high, low))
