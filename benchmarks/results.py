"""The stored size of a billion-game result, and its page's cost against a thousand games'.

A real server plays both runs. The size is that of all the columns in the run's row. The two pages
are then timed by turns, in processor time.
"""

import argparse
import json
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from cards.simulation.execution.workers import core_count
from scripts.support.server import Visitor

from . import harness
from .harness import check, check_ratio
from .inside import Caller, set_up_django

PATIENCE_SECONDS = 2 * 3600
ROUNDS = 100


def stored(folder: Path, games: int) -> tuple[str, int] | None:
    """The page of a finished run of so many games, and the bytes in all its row's columns."""
    if not (database := folder / "war.sqlite3").exists():
        return None
    query = "SELECT id, * FROM cards_run WHERE games_played = ? AND state = 'done'"
    with closing(sqlite3.connect(database)) as connection:
        for run_id, *row in connection.execute(query, [games]):
            size = sum(len(cell if isinstance(cell, bytes) else str(cell)) for cell in row)
            return f"/results/{run_id}/", size
    return None


def play(folder: Path, games: int) -> None:
    with harness.warm_server(folder, WAR_THREADS=core_count()) as server:
        visitor, start = Visitor(server.url), time.monotonic()
        run = harness.start_run(visitor, games, seed=1)
        while not (summary := harness.result(visitor, run)):
            assert time.monotonic() - start < PATIENCE_SECONDS, "gave up waiting"
            time.sleep(1)
        print(f"{json.loads(summary)['games']:,} games played in {time.monotonic() - start:.0f} s")


def page_and_size(folder: Path, games: int) -> tuple[str, int]:
    if not stored(folder, games):
        play(folder, games)
    found = stored(folder, games)
    assert found, "the run ended early"
    return found


def measure(folder: Path, games: int) -> bool:
    small_page, _ = page_and_size(folder, 1000)
    large_page, size = page_and_size(folder, games)
    set_up_django(folder)
    caller = Caller()
    rounds = [(caller.get(small_page), caller.get(large_page)) for _ in range(ROUNDS)]
    small, large = (median(cost.seconds for cost in costs) for costs in zip(*rounds, strict=True))
    for number, seconds, cost in zip((1000, games), (small, large), rounds[0], strict=True):
        print(f"page of {number:,} games: {seconds * 1000:.1f} ms, {cost.size:,} bytes gzipped")
    is_small = check("stored result", f"{size / 1000:.1f} KB", "under 200 KB", size < 200_000)
    return check_ratio("page / page of 1,000 games", large / small, 2) and is_small


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=harness.count, default=harness.BILLION)
    parser.add_argument("--keep", type=Path, help="A data folder to keep the runs in, and reuse.")
    options = parser.parse_args()
    with harness.scratch_folder() as scratch:
        folder = (options.keep or scratch).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        return measure(folder, options.games)


if __name__ == "__main__":
    sys.exit(not main())
