"""The chart of how long the endless games' loops are."""

from cards.simulation.results import Results
from cards.site.links import GameLinks
from cards.text import counted

from . import columns
from .columns import Chart, Entry, column

BARS = 5  # Any more, and their labels would meet on a phone. The table has the others.


def loop_charts(results: Results) -> list[Chart]:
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
    drawn = commonest[:BARS]
    for place, bar in enumerate(drawn):
        label = f"A loop of {counted(bar.low, 'battle')}: {counted(bar.count, 'game')}"
        height = scale(bar.count / results.loops.games)
        chart.columns.append(column(place, len(drawn), height, "main", label, links.to(bar.game)))
    chart.x_ticks = columns.under_bars([f"{bar.low:,}" for bar in drawn])
    longest = results.loops.bar(results.loops.most.value, results.loops.most.value)
    for bar in dict.fromkeys([*commonest, longest]):
        chart.rows.append((Entry(f"{bar.low:,}"), Entry(f"{bar.count:,}", links.to(bar.game))))
    return [chart]
