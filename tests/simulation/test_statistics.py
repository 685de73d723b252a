import io
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from cards.engine import Game, Rules, Setup
from cards.engine.options import PRESETS
from cards.simulation import Simulation
from cards.simulation.execution.chunk import Chunk
from cards.simulation.reporting import exports
from cards.simulation.results import Results
from cards.simulation.statistics import mean_difference, share, share_difference, t95
from cards.simulation.tally import PLAYER_1
from tests.simulation.samples import played, with_lengths
from tests.strategies import examples

lengths = st.lists(st.integers(1, 40) | st.integers(1, 10**6), min_size=1, max_size=60)


@pytest.fixture(
    scope="module",
    params=[
        Rules(),
        Rules(short="draw"),
        Rules(pickup="player1-first"),
        Rules(players=3, jokers=True, ranking="ace-low"),
    ],
    ids=["classic", "with draws", "with endless games", "for three"],
)
def run(request, kernel):
    """The summary of a run, and its rows."""
    setup = Setup(rules=request.param, seed=5)
    chunk = kernel.play(Chunk(setup, 1, 2000, keep_rows=True))
    text = exports.games_header(extra=True) + exports.games_csv(chunk, extra=True)
    rows = pd.read_csv(io.StringIO(text))
    return exports.summary(Results(setup, chunk.tally)), rows.set_index("game")


def wins_in(rows, summary):
    return [(rows.winner == seat + 1).sum() for seat in range(summary["rules"]["players"])]


def ended(rows):
    return rows[rows.outcome.isin(["win", "draw"])]


@pytest.mark.parametrize("count", ["battles", "flips", "wars", "double_wars"])
def test_each_statistic_agrees_with_numpy_and_scipy_on_the_games_that_ended(run, count):
    summary, rows = run
    values = ended(rows)[count].to_numpy()
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    percents = {"median": 50, "p5": 5, "p25": 25, "p75": 75, "p95": 95, "p99": 99}
    expected = {
        **{name: np.percentile(values, p, method="inverted_cdf") for name, p in percents.items()},
        "min": values.min(),
        "max": values.max(),
        "sd": values.std(ddof=1),
        "mean": values.mean(),
        "mean_low": low,
        "mean_high": high,
    }
    assert summary[count] == pytest.approx(expected, abs=1e-6)


def test_the_outcomes_and_war_depths_add_up_to_the_rows(run):
    summary, rows = run
    assert summary["wins"] == wins_in(rows, summary)
    for name, outcome in [("draws", "draw"), ("endless", "endless"), ("unfinished", "unfinished")]:
        assert summary[name] == (rows.outcome == outcome).sum()
    depths = {int(depth): battles for depth, battles in summary["war_depths"].items()}
    assert sum(depth * battles for depth, battles in depths.items()) == ended(rows).wars.sum()
    assert sum(depths.values()) - depths[1] == ended(rows).double_wars.sum()
    assert sum(each["games"] for each in summary["by_aces_of_player_1"].values()) == len(rows)


@pytest.mark.parametrize("measure", ["aces", "strength"])
def test_the_wins_by_hand_agree_with_the_rows(run, measure):
    summary, rows = run
    assert summary[f"by_{measure}_of_player_1"] == {
        str(value): {"games": len(games), "wins": wins_in(games, summary)}
        for value, games in rows.groupby(f"{measure}_1")
    }


def test_the_extra_columns_are_those_of_the_game_itself(run):
    summary, rows = run
    rules = Rules(**summary["rules"])
    for number, row in ended(rows).head(15).iterrows():
        game = Game(Setup(rules=rules, seed=5, game=number)).play()
        values = np.array([card.value for card in game.deal[0]])
        ranks = np.where((values == 14) & (rules.ranking == "ace-low"), 1, values)
        assert row.flips == game.flips
        assert (row.aces_1, row.strength_1) == ((values == 14).sum(), ranks.sum())


def test_each_record_is_the_first_row_that_holds_it(run):
    summary, rows = run
    for count in ("battles", "wars"):
        column = ended(rows)[count]
        for name, game in [("most", column.idxmax()), ("fewest", column.idxmin())]:
            assert summary["records"][f"{name}_{count}"] == {"game": game, "value": column[game]}


def test_a_shared_record_goes_to_the_lowest_number():
    battles = with_lengths([5, 9, 2, 9, 2]).battles
    assert (battles.most.game, battles.fewest.game) == (2, 3)


@examples(100)
@given(lengths, st.integers(1, 100))
@pytest.mark.slow
def test_a_percentile_is_the_smallest_value_that_enough_games_do_not_exceed(values, percent):
    enough = [v for v in values if 100 * sum(w <= v for w in values) >= percent * len(values)]
    assert with_lengths(values).battles.percentile(percent) == min(enough)


@examples(100)
@given(lengths)
def test_the_bars_hold_every_game_once_and_each_names_a_game_of_its_own(values):
    battles = with_lengths(values).battles
    bars = battles.bars(battles.percentile(75), 14)
    assert sum(bar.count for bar in bars) == len(values)
    assert all(bar.low <= values[bar.game - 1] <= bar.high for bar in bars if bar.count)


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 4.5, 5, 10, 30.7, 1000, 10**12])
def test_the_t_point_agrees_with_scipy(freedom):
    assert t95(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=5e-4)


@pytest.mark.parametrize("freedom", [0.999, 1.5, 2.5, 3.9])
def test_a_small_fractional_freedom_errs_on_the_wide_side(freedom):
    assert t95(freedom) > 0.9999 * stats.t.ppf(0.975, max(1, freedom))


@pytest.mark.parametrize(("count", "games"), [(0, 1), (1, 1), (0, 500), (3, 7), (1, 10**6)])
def test_a_share_has_wilsons_interval(count, games):
    wilson = stats.binomtest(count, games).proportion_ci(method="wilson")
    assert share(count, games).interval == pytest.approx(tuple(wilson))


def test_a_difference_of_means_has_welchs_interval():
    before, after = [10, 14, 9, 30, 22, 17], [40, 12, 90, 33, 61, 18, 75, 29, 54]
    welch = stats.ttest_ind(after, before, equal_var=False).confidence_interval()
    change = mean_difference(with_lengths(before).battles, with_lengths(after).battles)
    assert change.interval == pytest.approx(tuple(welch), rel=1e-4)


@pytest.mark.slow
def test_the_intervals_cover_the_true_value_about_95_times_in_100(kernel):
    def estimates(seed, games):
        a = played(games, Setup(seed=seed))
        b = played(games, Setup(rules=Rules(goal=40, short="draw"), seed=seed + 10_000))
        return {
            "battles": a.battles.average,
            "wars": a.wars.average,
            "double wars": a.double_wars.average,
            "wins": a.share(PLAYER_1),
            "difference of means": mean_difference(a.battles, b.battles),
            "difference of shares": share_difference(a.share(PLAYER_1), b.share(PLAYER_1)),
        }

    truth = estimates(seed=0, games=500_000)
    runs = [estimates(seed, games=300) for seed in range(1, 1001)]
    for name, true in truth.items():
        covered = sum(run[name].interval[0] <= true.value <= run[name].interval[1] for run in runs)
        assert 925 <= covered <= 975, name  # Three and a half standard errors either way.


@pytest.mark.slow
def test_the_classic_averages_are_the_published_ones(kernel):
    found = Simulation(200_000, Setup(seed=1)).calculate()
    for count, published in [("battles", 270.6), ("wars", 16.93), ("double_wars", 0.910)]:
        error = found[count]["sd"] / math.sqrt(found["games"])
        assert found[count]["mean"] == pytest.approx(published, abs=3.5 * error)


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.slow
def test_a_preset_states_its_average_length_to_the_nearest_ten(kernel, name):
    rules = Rules.preset(name)
    battles = played(400_000, Setup(rules=rules, seed=2)).battles
    mean, error = battles.mean, battles.sd / battles.games**0.5
    assert PRESETS[name].average == pytest.approx(mean, abs=3 * error + 0.05)
    # A game of known length states it to the nearest battle.
    assert PRESETS[name].battles == round(mean, 0 if rules.max_battles else -1)
