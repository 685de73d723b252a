"""Commands as subprocesses, and what `simulate` is expected to print."""

import json
import signal
import subprocess
from contextlib import contextmanager

from cards.engine import Setup
from cards.simulation import Simulation
from tests.server import MANAGE, environment, manage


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


@contextmanager
def started(*arguments, stderr=subprocess.PIPE, **settings):
    command = [*MANAGE, *map(str, arguments)]
    env = environment(**settings)
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=stderr, text=True) as p:
        try:
            yield p
        finally:
            p.kill()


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
