"""Charts of who wins: by seat, and by the hand that player 1 was dealt."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cards.simulation.reporting.figures import figure
from cards.simulation.results import Results
from cards.simulation.statistics import Distribution, share
from cards.simulation.tally import PLAYER_1
from cards.text import counted

from . import columns
from .columns import Chart, Entry, Tick, Whisker, across, column, up

FEWEST_BARS, MOST_BARS = 3, 10
WHISKERS = "Lines show 95% intervals."


class Group(NamedTuple):
    label: str
    wins: int
    games: int


def win_charts(results: Results) -> list[Chart]:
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
    bars = max(FEWEST_BARS, min(MOST_BARS, round(strengths.games**0.5 / 2)))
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
