"""Whatever a program does, it costs only its own mark and leaves nothing running."""

import json
import signal
import sys
from threading import Event

import psutil
import pytest

from cards.marking import processes
from cards.marking.output import read_result
from cards.marking.programs import read_commands
from scripts.support.server import wait_until
from tests.commands.running import finished, started
from tests.marking.classroom import PYTHON, SOUND, edited, marks, written

pytestmark = pytest.mark.slow

SLEEP = "import time; time.sleep(100)"
LEAVES_CHILDREN = f"""
import os, subprocess, sys
child = [sys.executable, "-S", "-c", {SLEEP!r}, os.environ["TEST_FOLDER"]]
subprocess.Popen(child, env={{}})
subprocess.Popen(child, start_new_session=True)
"""
# The program, and what is said of it.
TROUBLE = {
    "crash": ("print(1, 2, 3, 4); 1 / 0", 'exit status 1, saying "ZeroDivisionError'),
    "killed": ("import os; os.kill(os.getpid(), 9)", "crashed with signal 9"),
    "flood": ("while True: print('1 ' * 9999)", "printed over 2,000,000 bytes"),
    "flood_of_errors": ("import os\nwhile True: os.write(2, b'x' * 9999)", "printed over"),
    "hog": ("pile = [1]\nwhile len(pile) < 2**28: pile += pile", "bytes of memory"),
    "asks": ("input('Name? ')", "EOFError"),
    "no_such_winner": ("print(2, 3, 0, 0); print('Player 2 wins!')", 'saying "Player 2 wins!"'),
    "silent": ("", "fewer than four numbers"),
    "odd_bytes": (r"import os; os.write(1, b'\xff\0\x1b]0;x\x07')", 'saying "\ufffd??]0;x?"'),
}


@pytest.fixture(autouse=True)
def _copies_and_children_name_the_folder(tmp_path, monkeypatch):
    (tmp_path / ".copies").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / ".copies"))
    monkeypatch.setenv("TEST_FOLDER", str(tmp_path))


def hanging(folder):
    """A program that leaves children, makes the file `started`, and hangs."""
    source = f"{LEAVES_CHILDREN}open({str(folder / 'started')!r}, 'w'); {SLEEP}"
    return written(folder, {"hangs": source})[0]


def left_running(folder):
    everyone = psutil.process_iter(["cmdline"])
    return [each for each in everyone if str(folder) in " ".join(each.info["cmdline"] or [])]


def test_trouble_costs_only_that_program(tmp_path):
    files = written(tmp_path, {name: source for name, (source, _) in TROUBLE.items()})
    found = marks("--seed", 1, *files, tmp_path / "missing.py", SOUND / "strings.py")
    for name, (_, said) in (TROUBLE | {"missing": ("", "No such file")}).items():
        assert (name, found[name]["passed"]) == (name, 0)
        assert said in found[name]["explanation"]
    assert found["strings"]["failures"] == []


def test_by_default_the_file_itself_is_run(tmp_path):
    source = f"#!{sys.executable} -S\n{(SOUND / 'strings.py').read_text()}"
    files = written(tmp_path, {"runnable": source, "plain": source, "no_interpreter": "x"})
    files[0].chmod(0o755)
    files[2].chmod(0o755)
    found = marks(*files, tmp_path, run="{}")
    assert found.pop("runnable")["failures"] == []
    assert ["could not be started" in each["explanation"] for each in found.values()] == [True] * 3


def test_a_program_that_always_hangs_is_given_up(tmp_path):
    files = written(tmp_path, {"hangs": LEAVES_CHILDREN + SLEEP})
    mark = marks("--timeout", 0.3, *files)["hangs"]
    problems = [failure["problem"] for failure in mark["failures"]]
    assert problems[:3] == ["It did not end within 0.3 s."] * 3
    assert problems[3:] == ["It was not run, after 3 stops at a limit."] * (mark["total"] - 3)
    assert left_running(tmp_path) == []


def test_a_hang_on_one_deal_costs_only_that_deal(tmp_path):
    note = repr(str(tmp_path / "has hung"))
    once = f"import os, sys\nif not os.path.exists({note}): os.mkdir({note}); {SLEEP}"
    files = written(tmp_path, {"once": edited("strings", "import sys", once)})
    mark = marks("--timeout", 3, *files)["once"]
    assert mark["passed"] == mark["total"] - 1


@pytest.mark.parametrize("has_groups", [True, False])
def test_children_are_ended_and_not_waited_for(tmp_path, monkeypatch, has_groups):
    source = LEAVES_CHILDREN
    if not has_groups:  # As on Windows.
        monkeypatch.setattr("os.killpg", lambda *_: None)
        source = source.replace(", env={}", "")
    (file,) = written(tmp_path, {"parent": source + "print('done')"})
    done = processes.run([sys.executable, "-S", str(file)], tmp_path, processes.Limits(60, Event()))
    assert done == processes.Finished(0, "done\n", "", None)
    wait_until(lambda: not left_running(tmp_path), seconds=10)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_keeps_the_marks_so_far_and_leaves_no_process(tmp_path, stop):
    files = [SOUND / "strings.py", hanging(tmp_path)]
    with started("mark", "--run", PYTHON, "--format", "json", "--timeout", 90, *files) as process:
        wait_until((tmp_path / "started").exists)
        process.send_signal(stop)
        done = finished(process)
    assert done.returncode == 130
    assert done.stderr.endswith("Stopped: 1 of 2 programs were marked.\n")
    assert [mark["failures"] for mark in json.loads(done.stdout)] == [[]]
    assert left_running(tmp_path) == []


def test_nothing_outlives_a_killed_mark(tmp_path):
    with started("mark", "--run", PYTHON, "--timeout", 90, hanging(tmp_path)) as process:
        wait_until((tmp_path / "started").exists)
        process.kill()
    wait_until(lambda: not left_running(tmp_path), seconds=20)
    assert list((tmp_path / ".copies").iterdir()) == []


def test_a_submission_hides_no_library_and_keeps_its_own_files(tmp_path):
    sound = (SOUND / "strings.py").read_text()
    start = "import random, helper\nrandom.seed(open('name.txt').read())\n"
    files = written(tmp_path, {"random": "1 / 0", "helper": "", "ann": start + sound})
    (tmp_path / "name.txt").write_text("Ann")
    for marked in (files, files[-1:]):
        assert marks(*marked, run=PYTHON.replace(" -I", ""))["ann"]["failures"] == []


def test_a_spade_prints_in_any_locale(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    files = written(tmp_path, {"signs": edited("strings", "import sys", "import sys; print('♠')")})
    assert marks(*files, run=PYTHON.replace(" -I", ""))["signs"]["failures"] == []


@pytest.mark.parametrize(
    ("output", "result"),
    [
        ("Round 9\r\n1\r\n26\r\n3\r\n0\r\n", (1, 26, 3, 0)),
        ("Player1 won. battles=26, wars-3, double wars: 0.", (1, 26, 3, 0)),
        ("1-26-3-0 in 12.25 s (12250ms), with the 10D", (1, 26, 3, 0)),
        ("\x1b[31m1 26 3 0\x1b[0m", (1, 26, 3, 0)),
        ("-1 26 3 0", (-1, 26, 3, 0)),
        ("1 26 3", None),
        ("@war 2 3 | 4 5\n@war end 1", None),
        ("@war 2 3 | 4 5\n@war end 2 2 0 0", (2, 2, 0, 0)),
        pytest.param("9" * 100_000, None, id="endless digits"),
    ],
)
def test_the_result_is_the_last_four_whole_numbers(output, result):
    assert read_result(output) == result


def test_a_command_on_windows_keeps_its_backslashes(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert read_commands("", r'{} C:\a "C:\b c\d"')[1] == ["{}", r"C:\a", r"C:\b c\d"]
