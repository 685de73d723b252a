import json

import pytest

from cards.engine.options import OPTIONS
from scripts.support.server import ROOT, manage
from tests.commands.running import as_json, output, refused, started

HANDS = ("--hands", "7H AC", "7S 3C 4C 5C 6C")
CLASSIC = {option.field: option.classic for option in OPTIONS}


def test_the_json_holds_the_promised_fields():
    promised = {
        "outcome": "win",
        "winner": 1,
        "battles": 1,
        "wars": 1,
        "double_wars": 0,
        "loop": None,
        "deal": [["7H", "AC"], ["7S", "3C", "4C", "5C", "6C"]],
        "seed": 7,
        "game": 1,
        "rules": CLASSIC,
    }
    assert as_json("game", *HANDS, "--seed", 7).items() >= promised.items()


@pytest.mark.slow
def test_an_endless_game_gives_its_loop_and_its_trace():
    game = as_json("game", "--hands", "2C 4C", "5C 3C", "--pickup", "player1-first", "--trace")
    assert (game["outcome"], game["winner"]) == ("endless", None)
    assert game["loop"] == {"start": 2, "length": 4}
    assert [flip["battle"] for flip in game["trace"]] == [1, 2, 3, 4, 5, 6]


def test_the_text_names_the_winner_and_traces_each_flip():
    lines = output("game", *HANDS, "--names", "Zoë", "李雷", "--trace").splitlines()
    assert lines[:2] == ["Zoë: 7H AC", "李雷: 7S 3C 4C 5C 6C"]
    assert lines[2].startswith("Battle 1")
    assert "AC v [3C 4C 5C] 6C" in lines[3]
    assert lines[5].startswith("Zoë wins the game!")
    assert [line.split() for line in lines[7:9]] == [["Battles:", "1"], ["Wars:", "1"]]


@pytest.mark.slow
def test_a_random_seed_is_reported_and_gives_the_game_again():
    game = as_json("game")
    assert as_json("game", "--seed", game["seed"]) == game


@pytest.mark.parametrize(
    ("flags", "changes"),
    [
        (
            "--face-down 0 --repeat-tie sudden-death --short draw --pickup won-pile --deck 36 "
            "--jokers --giant-killer --goal 30",
            {"face_down": 0, "repeat_tie": "sudden-death", "short": "draw", "pickup": "won-pile"}
            | {"deck": 36, "jokers": True, "giant_killer": True, "goal": 30},
        ),
        ("--preset wild --no-jokers --no-giant-killer", {"repeat_tie": "sudden-death"}),
        ("--preset quick --goal all", {}),
        ("--preset quick --hands 2,3,4 5,6,7", {"goal": 5}),
    ],
)
@pytest.mark.slow
def test_options_override_the_preset(flags, changes):
    assert as_json("game", "--seed", 1, *flags.split())["rules"] == CLASSIC | changes


@pytest.mark.slow
def test_a_deal_comes_alike_from_a_file_and_from_standard_input(tmp_path):
    text = "Ann: 7H AC\nBob: 7S 3C 4C 5C 6C\n"
    (tmp_path / "deal.txt").write_text(text)
    typed = as_json("game", "--seed", 1, *HANDS, "--names", "Ann", "Bob")
    assert as_json("game", "--seed", 1, "--deal", tmp_path / "deal.txt") == typed
    assert as_json("game", "--seed", 1, "--deal", "-", stdin=text) == typed


@pytest.mark.slow
def test_shuffled_hands_keep_their_cards():
    deal = as_json("game", "--seed", 1, *HANDS, "--shuffle-hands")["deal"]
    assert deal[1] != HANDS[2].split()
    assert sorted(deal[1]) == sorted(HANDS[2].split())


@pytest.mark.slow
def test_a_warning_stays_off_standard_output():
    done = manage("game", "--hands", "AS AS", "2C", "--format", "json")
    assert done.stderr.startswith("Warning:")
    assert json.loads(done.stdout)["winner"] == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--game", "0"], "The game number must be"),
        (["--seed", 2**53], "The seed must be"),
        (["--names", "Ann"], "needs 2 names, not 1"),
        (["--names", "A" * 31, "B"], "up to 30 characters"),
        (["--format", "csv"], "invalid choice"),
        (["--preset", "slow"], "preset must be one of"),
        (["--face-down", "6"], "face-down must be"),
        (["--hands", "AS AS", "2C", "--goal", "40"], "the goal must be"),
        (["--hands", "AS", "1X"], "1X"),
        (["--shuffle-hands"], "none were given"),
        (["--deal", ROOT / "no such file"], "Cannot read"),
        (["--deal", "-", *HANDS], "not both"),
        (["--joker\x1b[2J"], "Unrecognized arguments: --joker?[2J"),
    ],
)
@pytest.mark.slow
def test_a_mistake_gets_one_sentence(arguments, words):
    assert words in refused("game", *arguments)


@pytest.mark.slow
def test_a_closed_pipe_ends_a_trace_quietly():
    with started("game", "--seed", 1, "--trace") as process:
        process.stdout.close()
        assert process.stderr.read() == ""
        assert process.wait() == 1


def test_a_rule_that_cannot_act_on_the_deal_is_named():
    assert "because no joker was dealt" in output("game", "--jokers", *HANDS)
    assert "changes nothing" not in output("game", *HANDS)
