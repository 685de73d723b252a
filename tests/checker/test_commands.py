import pytest

from scripts.support.server import manage
from tests.commands.running import as_json, output, refusal

pytestmark = pytest.mark.slow

NO_DATABASE = {"DATABASE_URL": "nonsense"}


def test_averages_are_explained_with_no_database():
    figures = ("--battles", "270.0", "--wars", "16.92", "--double-wars", "0.915")
    first, *_ = as_json("explain", "--games", "100k", *figures, **NO_DATABASE)["fits"]
    assert first["rules"].items() >= {"face_down": 3, "short": "last-card"}.items()
    assert first["counting"] == {"battles": "battles", "wars": "wars", "double_wars": "two-or-more"}


def test_no_fit_is_no_failure():
    assert as_json("explain", "--games", 1000, "--battles", 26)["fits"] == []


def test_one_deal_is_explained_with_the_command_that_traces_it():
    hands = ("--hands", "7H AC", "7S 3C 4C 5C 6C")
    text = output("explain", *hands, "--battles", 1, "--wars", 0, "--winner", 2)
    assert "- “Running short” is “The short player loses”. Winner: player 2." in text
    assert '--short lose --pickup winner-first --hands "7H AC" "7S 3C 4C 5C 6C" --trace' in text
    assert "One deal is not proof" in text


def test_averages_that_disagree_lead_to_the_referee():
    figures = ("--games", 1000, "--battles", 283, "--most-battles", 95, "--fewest-battles", 0)
    text = output("explain", *figures, "--short", "lose")
    assert "cannot all be right" in text
    assert "war referee --short lose" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--battles 270", "Give either --games"),
        ("--games 9 --battles 270 --hands A K", "Give either --games"),
        ("--games 9 --battles -270", "cannot be negative"),
        ("--games 9 --battles 270 --wars 1 --double-wars 2", "more double wars than wars"),
        ("--hands A K --battles 1 --winner 3", "Player 3 cannot win"),
    ],
)
def test_a_question_that_cannot_be_gets_one_sentence(arguments, message):
    assert message in refusal(manage("explain", *arguments.split()))


def test_a_test_deal_comes_out_as_game_plays_it_with_the_same_flags():
    flags = ("--preset", "quick", "--short", "lose")
    case = as_json("cases", *flags, **NO_DATABASE)[3]
    game = as_json("game", *flags, "--hands", *map(" ".join, case["deal"]))
    names = ("deal", "outcome", "winner", "battles", "wars", "double_wars", "rules")
    assert [case[name] for name in names] == [game[name] for name in names]
    assert f"4. {case['tests']}" in output("cases", *flags)
