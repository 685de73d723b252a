"""The figures behind each question, checked against the rows that a class would download."""

import io
import re
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from cards import limits
from cards.engine import Rules, Setup
from cards.simulation.execution.engines import KERNEL
from cards.site.runs.charts.bars import run_charts
from tests.no_kernel import unload_kernel
from tests.pages import stored_run, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("kernel")]

RULES = [Rules(), Rules(pickup="player1-first"), Rules(players=4), Rules.preset("sprint")]


def rows_of(client, run):
    file = client.get(f"{run.get_absolute_url()}games.csv?extra=on").getvalue()
    return pd.read_csv(io.BytesIO(file), index_col="game")


def table_of(chart):
    return [[cell.text.replace(",", "") for cell in row] for row in chart.rows]


def rounds_to(value, text):
    digits = text.rstrip("%")
    return abs(value - float(digits)) <= 0.501 * 10 ** -len(digits.partition(".")[2])


@pytest.mark.parametrize("rules", RULES)
def test_wins_by_strength_agree_with_the_rows(client, rules):
    run = stored_run(1500, Setup(seed=3, rules=rules))
    rows = rows_of(client, run)
    table = table_of(run_charts(run.results())["strength"])
    edges = [0, *(int(label.split()[0]) for label, *_ in table[1:]), 999]
    bars = (rows.winner == 1).groupby(np.digitize(rows.strength_1, edges))
    for (_, games, shown, _), (_, won) in zip(table, bars, strict=True):
        assert int(games) == len(won)
        assert rounds_to(100 * won.mean(), shown)
    said = r"won (\S+) of .*? up to (\d+) or less\), and (\S+) with a strong one \((\d+)"
    weak, low, strong, high = re.search(said, text_of(client.get(run.get_absolute_url()))).groups()
    assert rounds_to(100 * (rows[rows.strength_1 <= int(low)].winner == 1).mean(), weak)
    assert rounds_to(100 * (rows[rows.strength_1 >= int(high)].winner == 1).mean(), strong)


@pytest.mark.parametrize("rules", RULES)
def test_the_running_average_and_the_samples_agree_with_the_rows(client, rules):
    run = stored_run(900, Setup(seed=3, rules=rules))
    rows = rows_of(client, run)
    values = rows[rows.outcome.isin(["win", "draw"])]["wars" if rules.max_battles else "battles"]
    charts = client.get(f"{run.get_absolute_url()}samples/?size=30").context["charts"]
    for games, average, band in table_of(charts["running-average"]):
        assert rounds_to(np.mean(values.to_numpy()[: int(games)]), average)
        margin = stats.norm.ppf(0.975) * values.std(ddof=1) / np.sqrt(int(games))
        assert rounds_to(values.mean() + margin, band.split()[-1])
    samples, missed = table_of(charts["samples"]), []
    for first, (games, average, interval, holds) in zip(range(1, 900, 30), samples, strict=True):
        sample = values.loc[first : first + 29]
        low, high = stats.ttest_1samp(sample, 0).confidence_interval()
        missed.append(not low <= values.mean() <= high)
        assert (games, holds) == (f"{first} to {first + 29}", "No" if missed[-1] else "Yes")
        assert rounds_to(sample.mean(), average) and rounds_to(high, interval.split()[-1])
    assert [dot.missed for dot in charts["samples"].dots] == missed
    assert charts["samples"].sentence.startswith(f"{sum(missed) or 'None'} of 30 intervals")


@pytest.mark.parametrize("size", ["1", "x", "21", "-3"])
def test_a_wrong_size_is_told_with_its_range_and_kept(client, size):
    page = client.get(f"{stored_run(600).get_absolute_url()}samples/?size={size}")
    assert (page.status_code, f'value="{size}"' in page.text) == (400, True)
    assert "must be a whole number from 2 to 20" in text_of(page)


def test_too_few_games_for_thirty_samples_lead_to_more(client):
    url = stored_run(59).get_absolute_url()
    assert "at least 60 games. Run more games" in text_of(client.get(f"{url}samples/"))
    assert client.get(f"{url}samples.svg").status_code == 404


def test_a_page_plays_only_so_many_games_again(client):
    url = stored_run(40_000).get_absolute_url()
    assert "Over the first 3,000 games" in text_of(client.get(url))
    assert "30 samples of 100 games" in text_of(client.get(f"{url}samples/"))
    assert "30 samples of 1,000 games" in client.get(f"{url}samples.svg?size=1,000").text
    assert client.get(f"{url}samples/?size=1001").status_code == 400


def test_games_too_costly_are_not_played_again(client, monkeypatch):
    url = stored_run(600, work_per_game=limits.SAMPLING_WORK + 1).get_absolute_url()
    monkeypatch.setattr(KERNEL, "play", Mock(side_effect=AssertionError))
    assert "How sure can we be?" in text_of(client.get(url))
    assert "too long to play again" in text_of(client.get(f"{url}samples/"))


def test_games_that_cost_more_than_was_measured_are_cut_off(client):
    run = stored_run(3000, Setup(seed=1, rules=Rules(pickup="player1-first")), work_per_game=1)
    played = re.search(r"Over the first ([\d,]+)", text_of(client.get(run.get_absolute_url())))
    assert int(played[1].replace(",", "")) < 1000


def test_the_results_page_is_whole_before_the_kernel_has_loaded(client, monkeypatch):
    url = stored_run(100, Setup(seed=41)).get_absolute_url()
    unload_kernel(monkeypatch)
    assert "running-average.svg" in client.get(url).text


@pytest.mark.parametrize(("games", "is_offered"), [(59, False), (60, True)])
def test_thirty_samples_are_offered_where_there_are_games_for_them(client, games, is_offered):
    url = stored_run(games, Setup(seed=1)).get_absolute_url()
    assert ("Test that on thirty samples" in text_of(client.get(url))) == is_offered
    assert ("30 samples of" in text_of(client.get(f"{url}samples/"))) == is_offered


@pytest.mark.parametrize(
    ("games", "pickup", "panels"),
    [
        (1, "shuffled", ["sure"]),
        (99, "shuffled", ["length", "deal", "sure"]),
        (99, "high-first,shuffled", ["length", "deal", "strategy", "sure"]),
        (99, "player1-first", ["loops", "length", "deal", "sure"]),
    ],
)
def test_a_question_is_shown_only_where_the_run_can_answer_it(client, games, pickup, panels):
    run = stored_run(games, Setup(seed=1, rules=Rules(pickup=pickup)))
    page = client.get(run.get_absolute_url())
    assert re.findall(r'class="panel question" id="(\w+)"', page.text) == panels
