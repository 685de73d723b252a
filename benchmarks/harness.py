"""What the site's benchmarks share: a real server, its runs, and a line for each target."""

import json
import re
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from cards.engine import Setup
from cards.inputs.counts import read_count
from cards.limits import WORKERS
from cards.simulation import Simulation
from scripts.support.server import Server, Visitor, wait_until

BILLION = 10**9


def count(text: str) -> int:
    return read_count(text, BILLION)


def check(name: str, figure: str, target: str, met: bool) -> bool:
    print(f"{name:34} {figure:>14}   target {target:14} {'ok' if met else 'MISSED'}", flush=True)
    return met


def check_ratio(name: str, ratio: float, at_most: float) -> bool:
    return check(name, f"{ratio:.2f} times", f"at most {at_most}", ratio <= at_most)


def check_none(name: str, faults: list[str]) -> bool:
    for fault in faults[:10]:
        print(f"  {fault}")
    return check(name, str(len(faults)), "0", not faults)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="war-benchmark-") as folder:
        yield Path(folder)


def warm_up(server: Server) -> None:
    """Start the workers that a crowd would, and let them load the kernel."""
    visitors = [Visitor(server.url) for _ in range(WORKERS)]
    for visitor in visitors:
        visitor.get("/simulate/")
    with ThreadPoolExecutor(WORKERS) as pool:
        runs = list(pool.map(lambda visitor: start_run(visitor, 300_000, seed=0), visitors))
    for run in runs:
        wait_until(partial(result, visitors[0], run), 300)
    wait_until(lambda: _is_idle(server), 300)


def _is_idle(server: Server) -> bool:
    processes = [psutil.Process(server.process.pid), *server.workers()]
    for process in processes:
        process.cpu_percent()
    time.sleep(0.5)
    return sum(process.cpu_percent() for process in processes) < 10


@contextmanager
def warm_server(folder: Path, **settings: Any) -> Iterator[Server]:
    with Server(folder, **settings) as server:
        warm_up(server)
        yield server


def logged_errors(server: Server) -> list[str]:
    return re.findall(r"(?:ERROR|CRITICAL) .*", server.log)


def start_run(visitor: Visitor, games: int, seed: int) -> str:
    """Start a run of classic games, and return the path of its page."""
    reply = visitor.post("/simulate/", {"games": games, "seed": seed})
    assert reply.path.startswith("/results/"), f"a run was refused with status {reply.status}"
    return reply.path


def result(visitor: Visitor, run: str) -> str | None:
    """A run's JSON, once it has ended."""
    reply = visitor.get(run.removesuffix("/") + ".json")
    assert reply.status in (200, 202), f"{reply.path} answered {reply.status}"
    return reply.text if reply.status == 200 else None


def games_played(visitor: Visitor, run: str) -> int:
    if found := re.search(r'<progress value="(\d+)"', visitor.get(run).text):
        return int(found[1])
    return int(json.loads(result(visitor, run) or "{}")["games"])


def is_correct(summary: str, games: int, seed: int) -> bool:
    """Whether a run's JSON is what the library works out, here, with no server."""
    return bool(json.loads(summary) == Simulation(games, Setup(seed=seed)).calculate())
