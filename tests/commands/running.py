"""Commands in a subprocess or in this one, and what `simulate` is expected to print."""

import io
import json
import signal
import subprocess
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from unittest.mock import patch

import pytest

from cards.engine import Setup
from cards.simulation import Simulation
from scripts.support.server import MANAGE, environment, manage
from warsite import commands


def output(*arguments, **settings):
    done = manage(*arguments, **settings)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def as_json(*arguments, **settings):
    return json.loads(output(*arguments, "--format", "json", **settings))


def refusal(done):
    """The one sentence that a mistake gets."""
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.count("\n") == 1, done.stderr
    assert done.stderr.endswith(".\n")
    return done.stderr


def refused(*arguments):
    """The sentence that `manage.py` refuses these arguments with. It needs no new process."""
    argv = ["manage.py", *map(str, arguments)]
    with (
        patch("sys.argv", argv),
        redirect_stdout(io.StringIO()) as stdout,
        redirect_stderr(io.StringIO()) as stderr,
        pytest.raises(SystemExit) as ending,
    ):
        commands.manage()
    status = ending.value.code
    return refusal(subprocess.CompletedProcess(argv, status, stdout.getvalue(), stderr.getvalue()))


@contextmanager
def started(*arguments, stderr=subprocess.PIPE, **settings):
    command = [*MANAGE, *map(str, arguments)]
    env = environment(**settings)
    # Tests run in the background ignore Ctrl-C, and the command would inherit that.
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=stderr, text=True, preexec_fn=hear_ctrl_c
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def finished(process):
    stdout, stderr = process.communicate(timeout=120)
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def interrupted(process):
    process.send_signal(signal.SIGINT)
    return finished(process)


def has_rows(path):
    return path.exists() and path.stat().st_size > 0


def standing_in(folder, package, source):
    """A folder for PYTHONPATH, in which importing the package runs this source instead."""
    (folder / package).mkdir(parents=True)
    (folder / package / "__init__.py").write_text(source)
    return folder


def simulated(games, seed):
    return Simulation(games, Setup(seed=seed)).calculate()
