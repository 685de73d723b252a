import random
from contextlib import suppress

import pytest

from cards import limits
from cards.checker.pasted import left_out, pick_out
from cards.checker.questions import read_average, read_game_count
from cards.engine import Setup, WarError
from cards.simulation import Simulation
from scripts.support.fuzz_targets import TARGETS

ALL = {"games": "1000", "battles": "190.3", "wars": "13.31", "double_wars": "0.90"}


@pytest.mark.parametrize(
    "text",
    [
        "For 1000 games:\nAverage number of battles per game: 190.3\nAverage number of wars per "
        "game: 13.31\nAverage number of double wars per game: 0.90\nMax number of battles in a "
        "game: 1400\nMin number of battles in a game: 9\nMax number of wars in a game: 99",
        "After 1000 games of War, there were 190.3 battles, 13.31 wars and 0.90 double wars.",
        '{"num_games": 1000, "avgRounds": 190.3, "avgWars": 13.31, "avgDoubleWars": 0.90}',
        "games=1000 battles=190.3 wars=13.31 double_wars=0.90",
        "Games played | 1000\r\nMean turns | 190.3\r\nMean wars | 13.31\r\nDouble-wars | 0.90",
        "Player 1 won 512 games (51.2%)\nTotal games: 1000\nTotal battles: 190300\n"
        "1. Avg battles: 190.3 (sd 140)\n2. Avg wars:\n  13.31\n3. Avg double wars: 0.90",
        "Game 7: 88 battles\nGame 8: 91 battles\nRan 1000 simulations in 2.1 s\nAverage game "
        "length: 190.3\nAverage wars: 13.31\nWars per battle: 0.07\nAverage double wars: 0.90",
        "\x1b[32mGames: 1000\x1b[0m\n\x1b[1mBattles:\x1b[0m 190.3\nWars: 13.31\nDouble wars: 0.90",
        "Games.....1000\nBattles.....190.3\nWars.....13.31\nDouble wars.....0.90",
        "Games: 1000 Avg battles: 190.3 Avg wars: 13.31 Avg double wars: 0.90 Max battles: 900",
        "1000 games | Battles: 190.3 | Longest: 900 | Wars: 13.31 | Double wars: 0.90",
        "Battles (1000 games): 190.3\nBattles (max): 9\nWars (per game): 13.31\nDouble wars: 0.90",
        "Games: 1000\nBattles: min=9 max=1,400 avg=190.3\nWars: min 0, max 99, mean 13.31\n"
        "Double wars: avg: 0.90, min: 0, max: 9",
        "Games: 1000\nBattles: 190.3\nWars: 13.31\nAverage 2-wars: 0.90\nAverage 3-wars: 0.05",
        "How many games? 1000\nAverage turns to win: 190.3\nWars: 13.31\nDouble wars: 0.90",
        "Enter number of games to play: 1000\n{'battles': np.float64(190.3), "
        "'wars': np.float64(13.31), 'double_wars': np.float64(0.90)}",
    ],
)
def test_statistics_are_picked_out_however_they_are_printed(text):
    assert pick_out(text).items() >= ALL.items()


@pytest.mark.parametrize(
    ("text", "picked"),
    [
        ("Games: 40 Total Turns: 9000 Avg. Turns: 225.0", "games=40 battles=225.0"),
        (
            "Stat Max Min Mean\nRounds 1900 14 266.2\nWars 99 1 16.1\n300 games",
            "games=300 battles=266.2 wars=16.1 most_battles=1900 fewest_battles=14 "
            "most_wars=99 fewest_wars=1",
        ),
        (
            "| | Battles | Wars |\n|--|--|--|\n| avg | 266.2 | 16.1 |\n| max | 900 | 70 |",
            "battles=266.2 wars=16.1 most_battles=900 most_wars=70",
        ),
        ("Min Median Avg\nBattles 12 270.1", ""),
        ("Mia: 61 games\nTom: 39 games\nMean battles: 250.5", "battles=250.5"),
        ("Mia, 61 games\nPlayer 2 (39 games)\n4 games were endless", ""),
        ("Average wars = 16.8\nAverage 2 -war runs = 0.9\nAverage 1 war games = 3", "wars=16.8"),
        ("Played 200 games in 4 seconds\nAverage rounds: 280", "games=200 battles=280"),
        ("Without wars: 2 games\nNo wars: 4 games\n7 games had no wars", ""),
        ("No wars: 2 games\nN = 400", "games=400"),
        ("Average battles over 40 games", "games=40"),
        ("Playing 50 games, max 900 turns", "games=50"),
        ("50 games (max 900 battles each)", "games=50"),
        ("Max battles per game: 900", "most_battles=900"),
        ("Fewest wars: 0 (3 games)", "fewest_wars=0"),
        ("Longest war: 4\nMost wars in a battle: 4\nWars: 6%\nTies: 3", ""),
        (
            "Longest game: 2474 rounds\nShortest game: 18 turns",
            "most_battles=2474 fewest_battles=18",
        ),
        ("Battles: min=9 max=1,400 avg=190.3", "battles=190.3 most_battles=1,400 fewest_battles=9"),
        ("Average battles per second: 5000.5\nAverage wars: 0.06 per battle", ""),
        ("Average wars per 100 games: 1690\nAverage battles when Mia wins: 250.1", ""),
        ("Battles: 27000", "battles="),
        ("100 games\nAvg battles: 260.1\n200 games\nAvg battles: 271.9", "games= battles="),
    ],
)
def test_a_figure_is_taken_rightly_or_left_to_be_typed(text, picked):
    assert pick_out(text) == dict(pair.split("=") for pair in picked.split())


def test_the_lines_with_a_number_that_was_not_taken_are_given_back():
    text = "Results\nSeed = 50\n1. Avg battles: 270.1\nAvg wars: 16.9 (sd 12)\nPlayer 1 won"
    assert left_out(text, pick_out(text).values()) == ["Seed = 50", "Avg wars: 16.9 (sd 12)"]


def test_a_share_of_the_games_is_taken_for_no_figure():
    text = "Player 1: 512 games\nRounds: 190.3\nGames with wars: 998\nGames with a double war: 560"
    assert pick_out(text) == {"battles": "190.3"}


def test_our_own_report_is_read(capsys):
    simulation = Simulation(20, Setup(seed=1))
    simulation.report()
    picked = pick_out(capsys.readouterr().out)
    assert picked.pop("games") == "20"
    assert picked.pop("most_battles") == f"{simulation.calculate()['battles']['max']:,}"
    assert all(map(picked.pop, ("fewest_battles", "most_wars", "fewest_wars")))
    for name, text in picked.items():
        places = len(text.partition(".")[2])
        assert text == f"{simulation.calculate()[name]['mean']:.{places}f}"
    assert len(picked) == 3


def test_a_log_for_the_referee_is_sent_to_its_own_page():
    with pytest.raises(WarError, match="go under “A log”"):
        pick_out("@war KH | 5S\n@war end 1 1 0 0\n" * 2000)


def test_a_log_of_games_is_not_guessed_at():
    assert not any(pick_out("Game 7: 88 battles\nGame 8: 91 battles").values())
    with pytest.raises(WarError, match="over 10,000 characters"):
        pick_out("1" * (limits.MAX_STATISTICS_LENGTH + 1))


@pytest.mark.parametrize(
    ("text", "figure", "read"),
    [
        *(("190.30", "battles", "190.30"), ("190,3", "battles", "190.3")),
        *(("270,125", "battles", "270.125"), ("1,049", "battles", "1049")),
        *(("1,049.5", "battles", "1049.5"), ("1,049", "double_wars", "1.049")),
        *((" .9 ", "wars", "0.9"), ("1.903E+02", "battles", "190.3")),
    ],
)
def test_an_average_keeps_its_digits(text, figure, read):
    assert str(read_average(text, figure)) == read


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *(("-3", "negative"), ("nan", "digits alone"), ("", "digits alone"), ("٣", "digits alone")),
        *(("1e99", "at most 1,000,000"), ("1" * 41, "up to 40"), ("2.5", "whole number")),
    ],
)
def test_a_figure_that_cannot_be_is_refused_with_its_cause(text, message):
    with pytest.raises(WarError, match=message):
        read_game_count(text, "wars")


@pytest.mark.slow
def test_any_text_is_read_or_refused():
    luck, (call, examples), read = random.Random(1), TARGETS["statistics"], 0
    pieces = [*" ".join(examples).split(" "), *"\n:,.-e0%_( \u2028İ", "9" * 50, "e-99"]
    for _ in range(3000):
        text = luck.choice(["", " "]).join(luck.choices(pieces, k=luck.randrange(12)))
        with suppress(WarError):
            call(text.encode())
            read += bool(pick_out(text))
    assert read > 100


def test_whatever_order_and_noise_the_figures_come_with_they_are_found():
    luck = random.Random(1)
    labels = {"games": "Number of games", "battles": "Average rounds", "wars": "mean_wars"}
    for _ in range(300):
        figures = {name: f"{luck.uniform(1, 999):.{luck.randrange(9)}f}" for name in labels}
        lines = [f"{labels[n]}{luck.choice([': ', ' = ', ' ... '])}{figures[n]}" for n in labels]
        lines += ["Longest game: 2474 rounds", "Player 2 wins: 49.9%", "=" * 30]
        assert pick_out("\n".join(luck.sample(lines, len(lines)))) == figures | {
            "most_battles": "2474"
        }


def test_a_figure_is_read_as_it_looks_whatever_unseen_characters_are_in_it():
    assert pick_out("Average battles: 19\u200b0\x1a.3") == {"battles": "190.3"}


def test_a_figure_that_may_count_something_else_is_in_doubt():
    assert pick_out("Ann won\n512 games") == {"games": ""}
    assert pick_out("Games: 1000\nAnn won\n512 games") == {"games": "1000"}
    assert pick_out("Average ties: 0.002") == {"wars": ""}
    assert pick_out("Average ties: 16.9") == {"wars": "16.9"}
