"""The questions that a run can answer, each with the charts that it can switch between."""

from typing import NamedTuple

from cards.models import Run
from cards.simulation.reporting import answers
from cards.simulation.results import Results
from cards.site.runs.charts.columns import Chart
from cards.site.runs.charts.histograms import run_charts
from cards.site.runs.played_again import sampling_charts


class Section(NamedTuple):
    name: str
    title: str
    answer: str
    views: list[tuple[Chart, Chart | None]]  # Each chart, and the same on a log scale.


def questions(run: Run, results: Results) -> list[Section]:
    charts = run_charts(results) | sampling_charts(run, results)
    # With typed hands, who wins says more about the deal than about any strategy.
    by_deal = ["wins"] if results.setup.hands else ["strength", "aces"]
    asked = [
        ("loops", "How do endless games loop?", answers.how_games_loop, ["loops"]),
        ("length", "How long does a game take?", answers.how_long, ["battles", "flips", "wars"]),
        ("deal", "Does the deal decide it?", answers.does_the_deal_decide, by_deal),
        ("strategy", "Is there a strategy?", answers.who_gains, ["wins"]),
        ("sure", "How sure can we be?", answers.how_sure, ["running-average"]),
    ]
    sections = []
    for name, title, answer_from, drawn in asked:
        if answer := answer_from(results):
            views = [(charts[each], charts.get(f"{each}-log")) for each in drawn if each in charts]
            sections.append(Section(name, title, answer, views))
    return sections
