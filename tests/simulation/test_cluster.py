import json
import shutil
import signal
import socket
import sys
import threading
from contextlib import closing

import pytest

from cards.engine import Rules, Setup
from cards.simulation import Simulation
from cards.simulation.execution import cluster
from cards.simulation.execution.batch import Batch
from cards.simulation.execution.cluster import Cluster, ClusterError
from scripts.support.server import ROOT, manage, wait_until
from tests.commands.running import (
    finished,
    has_rows,
    interrupted,
    refusal,
    simulated,
    standing_in,
    started,
)
from tests.simulation.dask_cluster import DaskCluster, closed_port

pytestmark = pytest.mark.slow

FOR_EVER = 10**12


@pytest.fixture
def dask(tmp_path):
    with DaskCluster(tmp_path) as dask:
        yield dask


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(cluster, "COUNT_EVERY_SECONDS", 0.1)
    monkeypatch.setattr(cluster, "NO_WORKERS_SECONDS", 0.5)
    return lambda name: monkeypatch.setattr(cluster, name, 0.5)


def other_release(folder):
    """A copy of War that calls itself release 99."""
    shutil.copytree(ROOT / "cards", folder / "cards", ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "cards" / "__init__.py").write_text("__version__ = '99'")
    return folder


def release_without_the_function(folder):
    standing_in(folder / "cards" / "simulation" / "execution", "cluster", "")
    (folder / "cards" / "__init__.py").touch()
    return folder


def no_release(folder):
    return standing_in(folder, "cards", "")


def other_python(folder):
    """For PYTHONPATH: a Python that calls itself 3.99, and crashes on a function sent whole."""
    source = """
import os, platform, sys
platform.python_version_tuple = lambda: ("3", "99", "0")
def crash_on_bytecode(event, details):
    if event == "pickle.find_class" and details[0].startswith("cloudpickle"):
        os._exit(139)
sys.addaudithook(crash_on_bytecode)
"""
    return standing_in(folder, "sitecustomize", source)


def test_a_worker_killed_in_mid_run_changes_nothing(kernel, dask):
    doomed, _ = dask.add_workers(2)
    batch = Batch(Setup(seed=3), 1_500_000)
    with closing(Cluster(dask.address)) as workers:
        for _ in batch.play(workers):
            if batch.tally.games > 100_000 and doomed.poll() is None:
                assert batch.in_flight
                doomed.kill()
                doomed.wait()
    assert doomed.returncode == -signal.SIGKILL
    assert batch.tally == Simulation(1_500_000, Setup(seed=3)).simulate().tally


def test_a_cluster_gathers_the_same_loops(kernel, dask):
    dask.add_workers()
    setup = Setup(seed=3, rules=Rules(pickup="player1-first"))
    loops = Simulation(200, setup, cluster=dask.address).calculate()["loops"]
    assert loops and loops == Simulation(200, setup).calculate()["loops"]


def test_the_command_plays_on_a_cluster_until_ctrl_c_or_a_lost_scheduler(kernel, dask, tmp_path):
    dask.add_workers()
    run = ("simulate", FOR_EVER, "--seed", 3, "--format", "json", "--per-game")
    with started(*run, tmp_path / "a.csv", "--cluster", dask.address) as process:
        wait_until(lambda: has_rows(tmp_path / "a.csv"))
        done = interrupted(process)
    found = json.loads(done.stdout)
    assert (done.returncode, done.stderr.count("\n")) == (130, 1), done.stderr
    assert found == simulated(found["games"], seed=3)

    with started(*run, tmp_path / "b.csv", WAR_CLUSTER=dask.address) as process:
        wait_until(lambda: has_rows(tmp_path / "b.csv"))
        dask.scheduler.kill()
        assert "was lost" in refusal(finished(process))


def test_an_unreachable_cluster_is_named_and_leaves_the_rows_alone(tmp_path):
    rows = tmp_path / "rows.csv"
    rows.write_text("precious")
    with closed_port() as address:
        said = refusal(manage("simulate", 10, "--cluster", address, "--per-game", rows))
    assert said == f'No Dask scheduler answers at "{address}".\n'
    assert rows.read_text() == "precious"


@pytest.mark.parametrize("form", ["nonsense://{}", "tls://{}", "{}x"])
def test_a_malformed_address_is_a_cluster_that_does_not_answer(form, impatient):
    impatient("CONNECT_SECONDS")
    with closed_port() as address, pytest.raises(ClusterError, match="No Dask scheduler"):
        Cluster(form.format(address))


def test_a_port_that_accepts_and_says_nothing_is_not_waited_on_for_ever(impatient):
    impatient("CONNECT_SECONDS")
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(ClusterError, match="No Dask scheduler"),
    ):
        Cluster(f"127.0.0.1:{silent.getsockname()[1]}")


def test_a_missing_extra_says_how_to_install_it(tmp_path):
    path = standing_in(tmp_path, "distributed", "raise ImportError")
    with closed_port() as address:
        said = refusal(manage("simulate", 10, "--cluster", address, PYTHONPATH=path))
    assert '".[cluster]"' in said


@pytest.mark.parametrize(
    ("install", "said"),
    [
        (other_release, "has War 99 on Python"),
        (release_without_the_function, "has no copy of War, or an old one"),
        (no_release, "has no copy of War"),
    ],
)
def test_a_worker_without_this_release_is_refused_whenever_it_joins(dask, tmp_path, install, said):
    (good,) = dask.add_workers()
    with closing(Cluster(dask.address)) as workers:
        dask.add_workers(cwd=install(tmp_path / "other"))
        good.kill()
        with pytest.raises(ClusterError, match=said):
            list(Batch(Setup(seed=3), 10).play(workers))
    with pytest.raises(ClusterError, match=f"worker at tcp://127.* {said}"):
        Cluster(dask.address)


def test_a_worker_on_another_python_is_refused_unharmed_whenever_it_joins(dask, tmp_path):
    said = "has .* Python 3.99, and this machine has .* Python {}.{}:".format(*sys.version_info)
    (good,) = dask.add_workers()
    with closing(Cluster(dask.address)) as workers:
        (other,) = dask.add_workers(PYTHONPATH=other_python(tmp_path / "path"))
        good.kill()
        with pytest.raises(ClusterError, match=said):
            list(Batch(Setup(seed=3), 10).play(workers))
    with pytest.raises(ClusterError, match=f"worker at tcp://127.* {said}"):
        Cluster(dask.address)
    assert other.poll() is None


def test_a_worker_without_numba_gives_the_same_result_and_is_called_slower(dask, tmp_path):
    dask.add_workers(PYTHONPATH=standing_in(tmp_path / "path", "numba", "raise ImportError"))
    with pytest.warns(RuntimeWarning, match="far slower"):
        found = Simulation(300, Setup(seed=3), cluster=dask.address).calculate()
    assert found == simulated(300, seed=3)


def test_a_cluster_with_no_workers_is_never_waited_on_for_ever(dask, impatient):
    (worker,) = dask.add_workers()
    with closing(Cluster(dask.address)) as workers:
        worker.kill()
        with pytest.raises(ClusterError, match="no workers left"):
            list(Batch(Setup(seed=3), FOR_EVER).play(workers))
    with pytest.MonkeyPatch.context() as patch, pytest.raises(ClusterError, match="no workers"):
        patch.setattr(cluster, "CONNECT_SECONDS", 2)
        Cluster(dask.address)


def test_a_scheduler_that_falls_silent_can_be_stopped_and_counts_as_lost(dask, impatient):
    dask.add_workers()
    with closing(Cluster(dask.address)) as workers:
        dask.scheduler.send_signal(signal.SIGSTOP)
        stop = threading.Event()
        stop.set()
        batch = Batch(Setup(seed=3), FOR_EVER)
        batch.send(workers)
        workers.wait_for(batch.in_flight[0], stop)
        impatient("ANSWER_SECONDS")
        impatient("CONNECT_SECONDS")
        with pytest.raises(ClusterError, match="was lost"):
            list(batch.play(workers))
