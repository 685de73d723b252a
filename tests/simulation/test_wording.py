import pytest

from cards.engine import Rules, Setup
from cards.simulation.reporting import answers, exports, wording
from cards.simulation.reporting.comparison import (
    outcomes_side_by_side,
    statistics_side_by_side,
    verdict,
)
from cards.simulation.reporting.report import text_report
from cards.simulation.reporting.wording import figure
from cards.simulation.statistics import Estimate, share
from cards.text import duration
from tests.simulation.samples import LOOP, played, with_lengths

SHORT, LONG = [99, 101] * 20, [162, 164] * 20


@pytest.mark.parametrize(
    ("margin", "shown"),
    [
        (14, ("1,271", "1,257 to 1,285")),
        (3, ("1,271", "1,268 to 1,274")),
        (1.4, ("1,270.6", "1,269.2 to 1,272.0")),
        (0.4, ("1,270.6", "1,270.2 to 1,271.0")),
        (0.014, ("1,270.612", "1,270.598 to 1,270.626")),
    ],
)
def test_a_figure_has_the_digits_that_its_interval_earns(margin, shown):
    mean = 1270.61234
    assert figure(Estimate(mean, (mean - margin, mean + margin))) == shown


def test_a_rare_share_is_not_rounded_away():
    assert figure(share(30, 10**6), percent=True) == ("0.0030%", "0.0021% to 0.0043%")
    assert figure(share(0, 1000), percent=True) == ("0%", "0% to 0.38%")
    assert figure(share(1000, 1000), percent=True) == ("100%", "99.62% to 100%")


def test_a_difference_has_a_sign_unless_it_is_nothing():
    assert figure(Estimate(-0.2, (-5.2, 4.8)), signed=True) == ("0", "−5 to +5")


def test_a_clear_difference_is_not_shown_reaching_zero():
    assert figure(Estimate(-6.2, (-12.3, -0.1)), signed=True) == ("−6.2", "−12.3 to −0.1")
    assert figure(Estimate(-6.2, (-12.5, 0.1)), signed=True) == ("−6", "−12 to 0")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(0.01, "1 second"), (89, "89 seconds"), (612, "10 minutes"), (7200, "2 hours")],
)
def test_a_time_is_told_in_a_unit_that_suits_it(seconds, words):
    assert duration(seconds) == words


@pytest.mark.parametrize(
    ("b", "words"),
    [
        (with_lengths(LONG, face_down=1), "“1 card” makes games 63% longer."),
        (with_lengths([30, 32] * 20, goal=40), "“40 cards” makes games 69% shorter."),
        (with_lengths(LONG, jokers=True), "“Jokers” to “Two jokers” makes games 63% longer."),
        (with_lengths(LONG, jokers=True, deck=36), "In B, games are 63% longer. The runs"),
        (with_lengths(LONG, hands=("AS", "2C")), "B’s deal makes games 63% longer."),
        (with_lengths(LONG, face_down=1, endless=3), "within 99 battles in A, and within 164"),
        (with_lengths(LONG), "The rules are the same, so it is by chance"),
        (with_lengths([90, 112] * 20, face_down=1), "no clear difference"),
        (with_lengths([500]), "So few games show no clear difference"),
        (with_lengths([500, 502], face_down=1), "So few games show no clear difference"),
        (with_lengths([359, 361] * 20, face_down=0), "“No cards” makes games 3.6 times as long"),
        (with_lengths([], endless=3), "In run B, all 3 games never end"),
    ],
)
def test_the_verdict_names_the_cause_and_claims_no_more_than_is_known(b, words):
    assert words in verdict(with_lengths(SHORT), b)


def test_the_verdict_never_rounds_to_nothing_or_to_everything():
    usual = with_lengths([1000] * 30)
    assert "0.3% longer" in verdict(usual, with_lengths([1003] * 30, face_down=1))
    assert "99.7% shorter" in verdict(usual, with_lengths([3] * 30, face_down=1))


def test_only_averages_are_given_a_difference():
    rows = statistics_side_by_side(with_lengths(SHORT), with_lengths(LONG))
    assert [row.reading for row in rows] == ["more in B", *["no clear difference"] * 2, *[""] * 4]


def test_endless_games_are_compared_with_rules_that_cannot_have_any():
    looping = with_lengths(SHORT, endless=40, pickup="player1-first")
    assert outcomes_side_by_side(looping, with_lengths(SHORT))[3].reading == "fewer in B"


def test_one_game_has_no_spread_and_says_so():
    results = played(1, Setup(seed=1))
    battles = exports.summary(results)["battles"]
    assert battles["sd"] is battles["mean_low"] is None
    assert battles["mean"] == battles["min"] == battles["p99"]
    assert answers.headline(results).startswith("The one game took")
    assert "So few games give only rough" in text_report(results)


@pytest.mark.parametrize("games", [0, 1])
def test_with_no_finished_game_the_statistics_are_empty_not_zero(games):
    results = played(games, LOOP)
    summary = exports.summary(results)
    assert summary["endless"] == games
    assert set(summary["battles"].values()) == {None}
    assert summary["records"]["most_battles"] == {"game": None, "value": None}
    assert "battles.mean,\n" in exports.summary_csv(results)
    assert {line.value for line in wording.main_statistics(results)} == {"–"}
    assert "so there are no" in text_report(results).lower()


def test_any_two_results_can_be_compared():
    kinds = [played(0, LOOP), played(1, LOOP), played(1, Setup(seed=1)), with_lengths([4, 4])]
    for a in kinds:
        for b in kinds:
            assert verdict(a, b).endswith(".")
            assert len(statistics_side_by_side(a, b)) == 7
            expected = {line.label for run in (a, b) if run.games for line in wording.outcomes(run)}
            compared = {row.label for row in outcomes_side_by_side(a, b)}
            assert compared == (expected if a.games and b.games else set())


def test_games_that_did_not_end_are_said_to_be_left_out():
    results = with_lengths(SHORT, endless=7, pickup="player1-first")
    assert answers.headline(results).startswith(
        "About 15% of games never end. Half of the games that end do so within 99"
    )
    assert "leave out the 7 that did not" in wording.caveats(results)[-1]


@pytest.mark.parametrize(
    ("lengths", "endless", "words"),
    [
        (SHORT * 25, 1, "1 of the 1,001 games never ends. Half of the games that end"),
        ([7], 999, "999 of the 1,000 games never end. The one game that ended took 7"),
    ],
)
def test_a_headline_names_the_games_left_out_however_few_or_many(lengths, endless, words):
    assert answers.headline(with_lengths(lengths, endless=endless)).startswith(words)


def test_averages_are_not_compared_where_games_were_left_out():
    a, b = with_lengths(SHORT), with_lengths(LONG, endless=160)
    assert verdict(a, b) == "In run B, about 80% of games never end."
    assert {row.reading for row in statistics_side_by_side(a, b)} == {""}


@pytest.mark.parametrize(
    ("rules", "beyond_two_wins"),
    [
        ({}, ["Draws"]),
        ({"players": 4}, ["Player 3 wins", "Player 4 wins", "Draws"]),
        ({"pickup": "high-first"}, ["Draws", "Endless games", "Unfinished games"]),
        ({"pickup": "high-first", "max_battles": 25}, ["Draws"]),
        ({"pickup": "high-first,shuffled"}, ["Draws"]),
    ],
)
def test_results_that_the_rules_shut_out_have_no_row(rules, beyond_two_wins):
    labels = [line.label for line in wording.outcomes(with_lengths(SHORT, **rules))]
    assert labels == ["Player 1 wins", "Player 2 wins", *beyond_two_wins]


def test_the_summary_csv_has_each_players_rows_once_under_their_number():
    results = played(40, Setup(seed=1, rules=Rules(players=3), hands=("AS 2C", "KH 9D", "5C 3D")))
    rows = dict(line.split(",") for line in exports.summary_csv(results).splitlines())
    for seat, wins in enumerate(exports.summary(results)["wins"]):
        assert rows[f"wins.player_{seat + 1}"] == str(wins)
        assert rows[f"by_aces_of_player_1.1.wins.player_{seat + 1}"] == str(wins)
    assert rows["hands.player_2"] == "KH 9D"
    assert not [name for name in rows if name.endswith(("wins.0", "wins.1", "hands.0", "hands.1"))]


@pytest.mark.slow
def test_the_report_is_short_and_states_only_rules_that_are_not_classic(kernel):
    report = text_report(played(2000, Setup(seed=1, rules=Rules(jokers=True))))
    assert len(report.splitlines()) <= 48
    assert "Two jokers join the deck" in report
    assert "Every war is laid alike" not in report
