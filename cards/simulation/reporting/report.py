"""Results for the terminal. The standard library is enough, so it runs with nothing installed."""

import textwrap
from collections.abc import Iterable, Sequence

from cards.engine import Setup
from cards.engine.describing import rules_in_brief, rules_in_words
from cards.text import counted

from ..results import Results
from ..statistics import Distribution
from . import answers, wording

WIDTH = 78
BARS, BAR_LENGTH = 9, 40


def text_report(results: Results) -> str:
    """What most people want, in a screen or two. The JSON and the CSV have every figure."""
    setup = results.setup
    title = f"War: {counted(results.games, 'game')}, {rules_in_brief(setup.rules).lower()}"
    if not results.games:
        return f"{title}\n\n{answers.headline(results)}\n"
    seven = [
        (line.label, line.value, line.interval, str(line.game or ""))
        for line in wording.main_statistics(results)
    ]
    outcomes = [
        (line.label, line.count, line.value, line.interval, str(line.game or ""))
        for line in wording.outcomes(results)
    ]
    sections = [
        title,
        _table(("Statistic", "Value", "95% interval", "Game"), seven),
        _paragraphs([answers.headline(results), *wording.caveats(results)]),
        _table(("Result", "Games", "Share", "95% interval", "First game"), outcomes),
        _histogram(results.battles) if results.battles and results.battles.sd else "",
        _paragraphs(_findings(results)),
        "Rules\n" + _paragraphs(_rules(results), "- "),
        "Percentiles, war depths and wins by hand are in --format json and csv.\n"
        f"Seed: {setup.seed}\nAgain: {wording.command_line(setup, results.games)}",
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _findings(results: Results) -> list[str]:
    findings = [answers.how_long(results), answers.how_games_loop(results)]
    if not results.setup.hands and (deal := answers.does_the_deal_decide(results)):
        findings.append(f"Does the deal decide it? {deal}")
    return [finding for finding in findings if finding]


def _rules(results: Results) -> list[str]:
    classic = rules_in_words(Setup())
    unusual = [sentence for sentence in rules_in_words(results.setup) if sentence not in classic]
    rest = "All else is classic." if unusual else "Classic: three cards down, and a random pickup."
    return [*unusual, rest]


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    if not rows:
        return ""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]

    def line(cells: Sequence[str]) -> str:
        figures = map(str.rjust, cells[1:], widths[1:])
        return "   ".join([cells[0].ljust(widths[0]), *figures]).rstrip()

    return "\n".join(map(line, [header, ["-" * width for width in widths], *rows]))


def _histogram(battles: Distribution) -> str:
    bars = battles.bars(battles.percentile(95), BARS)
    tallest = max(bar.count for bar in bars)
    rows = _table(("Battles", "Games"), [(wording.bar_range(b), f"{b.count:,}") for b in bars])
    drawn = ["", "", *("#" * round(BAR_LENGTH * bar.count / tallest) for bar in bars)]
    return "\n".join(f"{a}  {b}".rstrip() for a, b in zip(rows.splitlines(), drawn, strict=True))


def _paragraphs(sentences: Iterable[str], bullet: str = "") -> str:
    wrapper = textwrap.TextWrapper(WIDTH, bullet, " " * len(bullet))
    return "\n".join(map(wrapper.fill, sentences))
