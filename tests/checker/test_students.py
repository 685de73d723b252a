"""The referee's verdict on whole programs, written with no look at how it works."""

import json
import subprocess
import sys

import pytest

from tests.marking import students
from warsite import commands

pytestmark = pytest.mark.slow

ENOUGH_TO_SLIP = 60  # Games. A faulty program stops one game after its slip.


@pytest.fixture
def refereed(tmp_path, monkeypatch, capsys):
    def run(source, games, *flags):
        """The ruling, the log's lines, and any game and battle that the program owns up to."""
        command = [sys.executable, "-S", "-X", "utf8", "-c", source, str(games)]
        done = subprocess.run(command, capture_output=True, timeout=60, check=False)
        log = tmp_path / "log.txt"
        log.write_bytes(done.stdout)
        monkeypatch.setattr("sys.argv", ["war", "referee", "--format", "json", *flags, str(log)])
        commands.manage()
        slip = done.stderr.split()[1:3] if done.stderr.startswith(b"slip") else []
        return json.loads(capsys.readouterr().out), done.stdout.splitlines(), tuple(map(int, slip))

    return run


@pytest.mark.parametrize("name", students.SOUND)
def test_a_sound_program_is_right(refereed, name):
    ruling, lines, _ = refereed(students.SOUND[name], 8, *students.FLAGS.get(name, []))
    battles = sum(int(line.split()[3]) for line in lines if line.startswith(b"@war end"))
    assert (ruling["verdict"], ruling["fault"]) == ("right", None), ruling["answer"]
    assert (ruling["games"], ruling["battles"]) == (8, battles)


@pytest.mark.parametrize("name", students.FAULTY_PLAY)
def test_faulty_play_is_found_in_the_battle_where_it_began(refereed, name):
    ruling, _, slip = refereed(students.FAULTY_PLAY[name], ENOUGH_TO_SLIP)
    assert ruling["verdict"] == "wrong", ruling["answer"]
    assert (ruling["fault"]["game"], ruling["fault"]["battle"]) == slip, ruling["answer"]


@pytest.mark.parametrize("name", students.FAULTY_END)
def test_a_faulty_result_is_found_at_the_end_of_its_game(refereed, name):
    ruling, lines, (game, _) = refereed(students.FAULTY_END[name], ENOUGH_TO_SLIP)
    ends = [number for number, line in enumerate(lines, 1) if line.startswith(b"@war end")]
    assert ruling["verdict"] == "wrong", ruling["answer"]
    assert ruling["fault"]["game"] == game, ruling["answer"]
    assert ruling["fault"]["line"] in (ends[game - 1] - 1, ends[game - 1])


def test_a_crash_on_a_rare_ending_leaves_the_log_unfinished(refereed):
    ruling, lines, (game, _) = refereed(students.CRASHES_WHEN_SHORT, ENOUGH_TO_SLIP)
    assert sum(line.startswith(b"@war end") for line in lines) == game - 1
    assert ruling["verdict"] == "unfinished", ruling["answer"]


@pytest.mark.parametrize(
    ("edit", "rule"),
    [
        (("min(3, len", "min(1, len"), 1),
        (("RANKS.index(card[:-1]) + 2", "(RANKS.index(card[:-1]) + 1) % 13"), "ace-low"),
    ],
)
def test_a_house_rule_is_no_fault(refereed, edit, rule):
    ruling, _, _ = refereed(students.program(students.LISTS, *edit), 3)
    assert ruling["verdict"] == "other-rules", ruling["answer"]
    assert rule in ruling["rules"].values()
