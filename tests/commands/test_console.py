"""What every command does about encodings and Ctrl-C."""

import os
import pty
import subprocess
import sys

import pytest

from scripts.support.server import MANAGE, ROOT, environment
from tests.commands.running import output, refusal, standing_in
from tests.hosting.helpers import run, war_after

pytestmark = pytest.mark.slow

NAMED_GAME = ("game", "--hands", "AC", "2C", "--names", "Łucja Zoë", "B")
WAR = war_after()
MODULE = [sys.executable, "-m", "cards.simulation"]


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_redirected_output_is_utf_8(encoding):
    assert "Łucja Zoë wins" in output(*NAMED_GAME, PYTHONIOENCODING=encoding)


@pytest.mark.parametrize(
    "command",
    [[*MANAGE, "game", "--deal"], [*MANAGE, "game"], [*MODULE, "1", "--deal"], WAR],
    ids=["file", "argument", "module", "war"],
)
def test_a_redirected_mistake_is_utf_8(command):
    assert "Łucja" in refusal(run(command, "Łucja", cwd=ROOT, PYTHONIOENCODING="cp1252"))


def test_a_terminal_keeps_its_encoding_and_a_name_that_it_lacks_is_no_failure():
    screen_end, program_end = pty.openpty()
    with os.fdopen(screen_end, "rb") as screen, os.fdopen(program_end, "wb") as terminal:
        env = environment(PYTHONIOENCODING="cp1252")
        subprocess.run([*MANAGE, *NAMED_GAME], env=env, stdout=terminal, check=True, timeout=300)
        assert screen.readline().decode("cp1252").startswith("?ucja Zoë wins")


def ctrl_c_on_importing(folder, module):
    source = f"""
import signal, sys
def press(event, details):
    if event == "import" and details[0] == {module!r}:
        signal.raise_signal(signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(press)
"""
    return standing_in(folder, "sitecustomize", source)


@pytest.mark.parametrize(
    ("command", "module"),
    [
        ([*MANAGE, "game"], "django"),
        ([*MANAGE, "game"], "cards.narration.sentences"),
        ([*MANAGE, "check"], "platformdirs"),
        ([*WAR, "simulate", "1"], "cards.engine"),
        ([*WAR, "serve", "--port", "0"], "waitress"),
        ([*MODULE, "1"], "cards.engine"),
    ],
)
def test_ctrl_c_during_start_up_is_quiet(tmp_path, command, module):
    path = ctrl_c_on_importing(tmp_path / "path", module)
    done = run(command, cwd=ROOT, PYTHONPATH=path, WAR_DATA_DIR=tmp_path)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")
