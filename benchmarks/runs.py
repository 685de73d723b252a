"""Simulations on a real server: many small ones at once, and one that is very large."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from statistics import median

import psutil

from cards.limits import WORKER_IDLE_SECONDS
from cards.simulation.execution.workers import core_count
from scripts.support.server import Server, Visitor

from .harness import (
    BILLION,
    check,
    check_none,
    check_ratio,
    is_correct,
    result,
    start_run,
    warm_server,
)


def watch_run(visitor: Visitor, seed: int, games: int, patience: int = 300) -> tuple[str, float]:
    """A run's path, and the seconds from pressing Run to seeing its results."""
    start = time.monotonic()
    run = start_run(visitor, games, seed)
    # As the page does: ask each second, and reload when there is no more progress to show.
    while visitor.get(f"{run}progress/", **{"HX-Request": "true"}).text:
        assert time.monotonic() - start < patience, f"{run} did not end"
        time.sleep(1)
    seconds_to_open(visitor, run)
    return run, time.monotonic() - start


def seconds_to_open(visitor: Visitor, run: str) -> float:
    start = time.perf_counter()
    assert visitor.get(run).status == 200, f"{run} does not open"
    return time.perf_counter() - start


def megabytes(server: Server) -> float:
    """The PSS of all its processes, in which a page that several share is counted once."""
    web, total = psutil.Process(server.process.pid), 0
    for process in [web, *web.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 10**6


@contextmanager
def memory_checked(server: Server) -> Iterator[None]:
    """At its peak during the block, and after some minutes with only a health check."""
    stop, samples = threading.Event(), [megabytes(server)]

    def sample() -> None:
        while not stop.wait(0.25):
            samples.append(megabytes(server))

    threading.Thread(target=sample, daemon=True).start()
    yield
    stop.set()
    check("memory at its peak", f"{max(samples):.0f} MB", "at most 400", max(samples) <= 400)
    for _ in range(WORKER_IDLE_SECONDS // 30 + 1):
        assert Visitor(server.url).get("/healthz").status == 200
        time.sleep(30)
    idle = megabytes(server)
    check("memory when idle", f"{idle:.0f} MB", "under 280", idle < 280)


def classroom(visitors: int = 30, games: int = 100_000) -> None:
    """Visitors from one address each start a run at once, and must get the library's results."""
    with warm_server() as server, memory_checked(server):
        pupils = [Visitor(server.url) for _ in range(visitors)]
        with ThreadPoolExecutor(visitors) as pool:
            list(pool.map(lambda pupil: pupil.get("/simulate/"), pupils))
            watch = partial(watch_run, games=games)
            outcomes = [pool.submit(watch, pupil, seed) for seed, pupil in enumerate(pupils)]
        waits, faults = [], []
        for seed, outcome in enumerate(outcomes):
            if error := outcome.exception():
                faults.append(repr(error))
                continue
            run, wait = outcome.result()
            waits.append(wait)
            if not is_correct(result(pupils[seed], run) or "{}", games, seed):
                faults.append(f"seed {seed} gave other figures than the library")
    check_none("refusals and wrong results", faults)
    if waits:
        print(f"{len(waits)} results: half within {median(waits):.1f} s, all in {max(waits):.1f}")


def results(games: int = BILLION) -> None:
    """The bytes in all the columns of a large run, and its page against that of 1,000 games."""
    with warm_server(threads=core_count()) as server:
        visitor = Visitor(server.url)
        small, _ = watch_run(visitor, seed=1, games=1000)
        large, seconds = watch_run(visitor, seed=1, games=games, patience=2 * 3600)
        print(f"{games:,} games played in {seconds:.0f} s")
        with closing(sqlite3.connect(server.folder / "war.sqlite3")) as database:
            query = "SELECT * FROM cards_run WHERE id = ? AND games_played = ?"
            [row] = database.execute(query, [large.split("/")[2], games])
        size = sum(len(cell if isinstance(cell, bytes) else str(cell)) for cell in row)
        check("stored result", f"{size / 1000:.1f} KB", "under 200 KB", size < 200_000)
        open_page = partial(seconds_to_open, visitor)
        ratios = [open_page(large) / open_page(small) for _ in range(100)]
        check_ratio("page / page of 1,000 games", median(ratios), 2)
