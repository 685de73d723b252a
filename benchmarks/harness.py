"""What the site's benchmarks share: a command, a line for each target, a server and its runs."""

import argparse
import inspect
import json
import re
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from cards.engine import Setup
from cards.inputs.counts import read_count
from cards.limits import WORKERS
from cards.simulation import Simulation
from scripts.support.server import Server, Visitor, wait_until

BILLION = 10**9

missed: list[str] = []


def run_one_of(about: str, benchmarks: list[Callable[..., None]]) -> None:
    """Each function is a subcommand, with its docstring as help and its parameters as options."""
    parser = argparse.ArgumentParser("python -m benchmarks", description=about)
    commands = parser.add_subparsers(required=True)
    for benchmark in benchmarks:
        command = commands.add_parser(benchmark.__name__, description=benchmark.__doc__)
        command.set_defaults(benchmark=benchmark)
        for name, option in inspect.signature(benchmark).parameters.items():
            kind = count if option.annotation is int else str
            command.add_argument(f"--{name}", type=kind, default=option.default)
    options = vars(parser.parse_args())
    options.pop("benchmark")(**options)
    sys.exit(bool(missed))


def count(text: str) -> int:
    return read_count(text, BILLION)


def check(name: str, figure: str, target: str, met: bool) -> None:
    print(f"{name:34} {figure:>14}   target {target:14} {'ok' if met else 'MISSED'}", flush=True)
    if not met:
        missed.append(name)


def check_ratio(name: str, ratio: float, at_most: float) -> None:
    check(name, f"{ratio:.2f} times", f"at most {at_most}", ratio <= at_most)


def check_none(name: str, faults: list[str]) -> None:
    for fault in faults[:10]:
        print(f"  {fault}")
    check(name, str(len(faults)), "0", not faults)


@contextmanager
def warm_server(threads: int | str = "") -> Iterator[Server]:
    """A server whose workers have started and loaded the kernel. It must log no error."""
    with TemporaryDirectory() as folder, Server(Path(folder), WAR_THREADS=threads) as server:
        visitors = [Visitor(server.url) for _ in range(WORKERS)]
        with ThreadPoolExecutor(WORKERS) as pool:
            runs = list(pool.map(partial(start_run, games=300_000, seed=0), visitors))
        for run in runs:
            wait_until(partial(result, visitors[0], run), 300)
        wait_until(lambda: _is_idle(server), 300)
        yield server
        check_none("errors in the server's log", re.findall(r"(?:ERROR|CRITICAL) .*", server.log))


def _is_idle(server: Server) -> bool:
    processes = [psutil.Process(server.process.pid), *server.workers()]
    for process in processes:
        process.cpu_percent()
    time.sleep(0.5)
    return sum(process.cpu_percent() for process in processes) < 10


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
