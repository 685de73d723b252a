import io
import json
import os
import pty
import re
import shlex
import subprocess
import sys

import pandas as pd
import pytest

from scripts.support.server import ROOT, environment, manage, wait_until
from tests.commands.running import (
    as_json,
    has_rows,
    interrupted,
    output,
    refusal,
    refused,
    simulated,
    standing_in,
    started,
)

pytestmark = pytest.mark.slow

FOR_EVER = ("simulate", "1e12", "--seed", 7, "--format", "json")


def test_the_report_leads_with_the_seven_and_ends_with_a_command_that_repeats_it():
    report = output("simulate", 50, "--preset", "wild", "--hands", "A K 2 JOKER", "3 Q K J")
    assert [line.split("  ")[0] for line in report.splitlines()[4:11]] == [
        *(f"Average {count} per game" for count in ("battles", "wars", "double wars")),
        *(
            f"{end} {count} in a game"
            for count in ("battles", "wars")
            for end in ("Most", "Fewest")
        ),
    ]
    assert all(part in report for part in ("Player 2 wins", "Draws", "Rules\n", "Seed: "))
    again = shlex.split(report.splitlines()[-1].removeprefix("Again: war"))
    assert output(*again) == report


def test_the_csv_names_each_figure_by_its_path_in_the_json():
    run = ("simulate", "0.1k", "--seed", 7)
    found = as_json(*run)
    assert found == simulated(100, seed=7)
    assert {"games", "seed", "rules", "wins", "draws", "endless", "unfinished"} < found.keys()
    assert {"most_battles", "fewest_battles", "most_wars", "deepest_war"} < found["records"].keys()
    flat = pd.json_normalize(found).iloc[0]
    table = pd.read_csv(io.StringIO(output(*run, "--format", "csv")))
    assert list(table.columns) == ["statistic", "value"]
    values = table.set_index("statistic").value
    for path in ("battles.mean", "wars.sd", "war_depths.1", "records.most_wars.game"):
        assert float(values[path]) == flat[path]
    assert int(values["wins.player_2"]) == found["wins"][1]


def test_game_k_is_row_k(kernel, tmp_path):
    setup = ("--seed", 7, "--pickup", "player1-first", "--short", "draw", "--deck", 32)
    output("simulate", "30k", *setup, "--threads", 3, "--per-game", tmp_path / "rows.csv")
    rows = pd.read_csv(tmp_path / "rows.csv", dtype={"winner": "Int64"})
    assert ",".join(rows.columns) == "game,outcome,winner,battles,wars,double_wars"
    assert list(rows.game) == list(range(1, 30_001))
    for row in rows.groupby("outcome").tail(1).to_dict("records"):
        assert as_json("game", *setup, "--game", row["game"]).items() >= row.items()


def test_a_deal_from_standard_input_is_shuffled_for_each_game():
    flags = ("--pickup", "winner-first", "--shuffle-hands", "--seed", 7)
    found = as_json("simulate", 50, "--deal", "-", *flags, stdin="AS 2C 9D\nKH 3C 8D\n")
    assert (found["games"], found["hands"]) == (50, ["AS 2C 9D", "KH 3C 8D"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "required: N"),
        (["-5"], "at least 1"),
        (["1.000"], "ambiguous"),
        (["2e12"], "at most 1,000,000,000,000"),
        (["10", "--threads", ""], "The number of threads"),
        (["10", "--hands", "AS AS", "2C", "--threads", "0"], "The number of threads"),
        (["10", "--format", "xml"], "invalid choice"),
        (["10", "--goal", "26"], "the goal must be"),
    ],
)
def test_a_mistake_gets_one_sentence_and_leaves_the_rows_alone(tmp_path, arguments, words):
    rows = tmp_path / "rows.csv"
    rows.write_text("precious")
    assert words in refused("simulate", "--per-game", rows, *arguments)
    assert rows.read_text() == "precious"


def test_rows_with_nowhere_to_go_are_refused(tmp_path):
    deal = tmp_path / "deal.csv"
    deal.write_text("AS\n2C\n")
    for name, words in [(deal, "overwrite the deal"), (tmp_path, "Cannot write"), ("-", "a file")]:
        assert words in refused("simulate", 10, "--deal", deal, "--per-game", name)
    assert deal.read_text() == "AS\n2C\n"


def test_a_wrong_setting_is_named():
    assert "WAR_THREADS must be" in refusal(manage("simulate", 10, WAR_THREADS="many"))


@pytest.mark.parametrize("command", [["game"], ["simulate", 1000, "--seed", 7]])
def test_small_work_needs_no_database_no_data_folder_and_no_numba(tmp_path, command):
    settings = {"WAR_DATA_DIR": tmp_path / "data", "DATABASE_URL": "nonsense"}
    done = manage(*command, **settings, PYTHONPROFILEIMPORTTIME=1)
    assert done.returncode == 0
    assert "cards.engine.game" in done.stderr
    assert not re.search("numba|numpy|distributed", done.stderr)
    assert not any(tmp_path.iterdir())


def test_the_package_runs_on_the_standard_library_alone():
    def run(*arguments):
        command = [sys.executable, "-S", "-m", "cards.simulation", *arguments]  # No site-packages.
        return subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True)

    done = run("1000", "--seed", "7", "--format", "json")
    assert (json.loads(done.stdout), done.stderr) == (simulated(1000, seed=7), "")
    assert "not a number of games" in refusal(run("many"))


def test_without_numba_the_result_is_the_same_and_is_said_to_be_slower(kernel, tmp_path):
    run = ("simulate", 3500, "--seed", 7, "--preset", "quick", "--format", "json")
    done = manage(*run, PYTHONPATH=standing_in(tmp_path, "numba", "raise OSError('no LLVM')"))
    assert (done.returncode, done.stdout) == (0, output(*run))
    assert done.stderr.endswith("far more slowly (no LLVM).\n")
    assert done.stderr.count("\n") == 1


def assert_reports_the_games_so_far(done):
    found = json.loads(done.stdout)
    assert done.returncode == 130
    assert found == simulated(found["games"], seed=7)
    assert done.stderr == f"Stopped: these are games 1 to {found['games']:,} of {10**12:,}.\n"
    return found["games"]


def test_ctrl_c_reports_the_games_so_far_and_keeps_their_rows(kernel, tmp_path):
    rows = tmp_path / "rows.csv"
    with started(*FOR_EVER, "--per-game", rows) as process:
        wait_until(lambda: has_rows(rows))
        games = assert_reports_the_games_so_far(interrupted(process))
    assert list(pd.read_csv(rows).game) == list(range(1, games + 1))


def test_ctrl_c_does_not_wait_for_the_first_compile(tmp_path):
    # numba makes its cache folder as it starts on a function, and fills it when it has done.
    cache = tmp_path / "cache"
    with started(*FOR_EVER, NUMBA_CACHE_DIR=cache) as process:
        wait_until(cache.exists)
        assert assert_reports_the_games_so_far(interrupted(process)) == 1
    assert not list(cache.rglob("*.nbc"))


def test_a_terminal_gets_a_progress_bar_and_its_cursor_back(kernel):
    screen, terminal = pty.openpty()
    shown = b""
    with started(*FOR_EVER, stderr=terminal, TERM="xterm") as process:
        os.close(terminal)
        while shown.count(b"Playing 1,000,000,000,000 games") < 3:
            shown += os.read(screen, 4096)
        done = interrupted(process)
        while b"Stopped" not in shown:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert b"\x1b[?25h" in shown
    assert (done.returncode, json.loads(done.stdout)["seed"]) == (130, 7)


def test_a_closed_pipe_ends_a_report_quietly():
    with started("simulate", 10) as process:
        process.stdout.close()
        assert process.stderr.read() == ""
        assert process.wait() == 1


@pytest.mark.parametrize("command", ["simulate", "game"])
def test_help_has_one_line_of_usage_and_then_the_common_flags(command):
    usage, _, rest = output(command, "--help", COLUMNS=80).partition("\n\n")
    assert "\n" not in usage
    flags = re.findall(r"^  (--[a-z-]+)", rest, re.MULTILINE)
    assert flags[:4] == ["--seed", "--preset", "--players", "--format"]


@pytest.mark.parametrize("command", ["simulate", "game"])
def test_the_commands_page_has_every_flag(command):
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    flags = set(re.findall(r"--[a-z][a-z-]+", output(command, "--help", COLUMNS=500)))
    assert [flag for flag in flags if flag not in page] == []
