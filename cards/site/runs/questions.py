"""The questions that a run can answer, each with the charts that it can switch between."""

from typing import NamedTuple

from cards.simulation.reporting import answers
from cards.simulation.results import Results
from cards.site.runs.charts.columns import Chart


class ChartTab(NamedTuple):
    chart: Chart
    log: Chart | None  # The same on a log scale.


class Section(NamedTuple):
    name: str
    title: str
    answer: str
    views: list[ChartTab]


def questions(results: Results, charts: dict[str, Chart]) -> list[Section]:
    def views(*names: str) -> list[ChartTab]:
        found = (name for name in names if name in charts)
        return [ChartTab(charts[name], charts.get(f"{name}-log")) for name in found]

    # With typed hands, who wins says more about the deal than about any strategy.
    by_seat, typed = views("wins"), bool(results.setup.hands)
    sections = [
        Section(
            "loops", "How do endless games loop?", answers.how_games_loop(results), views("loops")
        ),
        Section(
            "length",
            "How long does a game take?",
            answers.how_long(results),
            views("battles", "flips", "wars"),
        ),
        Section(
            "deal",
            "Does the deal decide it?",
            answers.does_the_deal_decide(results),
            by_seat if typed else views("strength", "aces"),
        ),
        Section("strategy", "Is there a strategy?", answers.is_there_a_strategy(results), by_seat),
        Section("sure", "How sure can we be?", answers.how_sure(results), views("running-average")),
    ]
    return [section for section in sections if section.answer]
