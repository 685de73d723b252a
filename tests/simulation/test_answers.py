import pytest

from cards.engine import Rules, Setup
from cards.simulation.reporting import answers
from cards.simulation.reporting.comparison import verdict
from cards.simulation.results import Results
from cards.simulation.tally import DRAW, WINS, Tally
from tests.simulation.samples import LOOP, played, with_lengths

ONE_DOWN_IN_ORDER = Rules(pickup="player1-first", face_down=1)  # Most games never end.


def with_wins(wins, pickup, *, draws=0, hands=None):
    tally = Tally()
    for result, games in [*zip(WINS, wins, strict=False), (DRAW, draws)]:
        tally.results.add(result, 1, games)
    for histogram in (tally.battles, tally.wars):
        histogram.add(9, 1, tally.games)
    return Results(Setup(rules=Rules(pickup=pickup, players=len(wins)), hands=hands), tally)


@pytest.mark.parametrize(
    ("results", "words"),
    [
        (
            with_wins([630, 370], "high-first,shuffled", draws=500),
            "Player 1 gains by picking up “Highest cards first”: 63% of the wins, "
            "where an even share is 50%. But about 33% of games are draws.",
        ),
        (
            with_wins([100, 250, 250], "low-first,shuffled,shuffled"),
            "Players 2 and 3 gain by picking up “Random order”: 83% of the wins, "
            "where an even share is 67%.",
        ),
        (with_wins([531, 469], "high-first,shuffled"), "Player 1 gains"),
        (with_wins([530, 470], "high-first,shuffled"), "No way of picking up clearly"),
        (with_wins([900, 100], "high-first"), "Half of all games"),
        (with_wins([500, 500], "latest-first"), "Half of all games"),
        (with_wins([340, 660], "player1-first"), "Half of all games"),
        (with_wins([0, 0], "high-first,shuffled", draws=5), "All 5 games are draws. Half of"),
        (
            with_wins([100, 900], "high-first,shuffled", hands=("2C", "AS KS")),
            "Player 2, starting with 2 cards, won 90.0% of the games.",
        ),
    ],
)
def test_a_gain_is_claimed_only_where_the_pickup_explains_it(results, words):
    assert answers.headline(results).startswith(words)


def test_a_comparison_leads_with_who_gains():
    said = verdict(with_lengths([9, 9]), with_wins([630, 370], "high-first,shuffled"))
    assert said.startswith("In run B, player 1 gains")


@pytest.mark.parametrize(
    ("lengths", "rules", "words"),
    [
        ([320, 328], {}, "A game for 4 is about 20% longer than one for two: 324.0 battles"),
        ([212, 220], {}, "A game for 4 is about 20% shorter than"),
        ([200, 350], {}, "A game for 4 is about as long as one for two"),
        ([320, 328], {"jokers": True}, "Half of all games"),
    ],
)
def test_more_players_are_set_against_two_where_that_length_is_known(lengths, rules, words):
    assert answers.headline(with_lengths(lengths * 50, players=4, **rules)).startswith(words)


@pytest.mark.parametrize(
    ("games", "setup", "words"),
    [
        (5000, Setup(seed=1), "No, but it matters a lot."),
        (1000, Setup(seed=1, rules=ONE_DOWN_IN_ORDER), "No, but it matters a lot."),
        (4, Setup(seed=1), "These games show no clear sign of it."),
        (1, Setup(seed=1), ""),
        (1, LOOP, "Yes, wholly"),
        (40, Setup(seed=1, hands=("AS 2C 5D", "KH 3D AD")), "Not wholly. Every game began with"),
        (9, Setup(seed=1, hands=("AS AC", "KH 3D")), "It seems to."),
    ],
)
@pytest.mark.slow
def test_the_deal_is_given_no_more_weight_than_the_games_show(kernel, games, setup, words):
    said = answers.does_the_deal_decide(played(games, setup))
    assert said.startswith(words) and bool(said) == bool(words)


def test_lengths_are_said_to_cover_only_the_games_that_ended():
    results = with_lengths([10, 30] * 50, endless=300)
    assert "The middle half of the games that ended took from 10 to 30" in answers.how_long(results)
    assert answers.how_sure(results).startswith("The true average of the games that end is very")
    assert "Most games that ended took 9 " in answers.how_long(with_lengths([9, 9], endless=5))


@pytest.mark.parametrize(("games", "is_promised"), [(2, False), (98, False), (100, True)])
def test_19_runs_out_of_20_are_not_promised_of_a_few_games(games, is_promised):
    said = answers.how_sure(with_lengths([10, 30] * (games // 2)))
    assert ("19 runs out of 20" in said) == is_promised
