"""Thirty visitors from one address each start 100,000 games at once.

Each has a seed of their own, and polls as the page does. Each run's JSON must equal what the
library works out for that seed.
"""

import argparse
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from scripts.support.server import Visitor

from . import harness
from .harness import check_none

PATIENCE_SECONDS = 300


def pupil(url: str, games: int, seed: int, bell: threading.Barrier) -> tuple[float, str]:
    """The wait from pressing Run to seeing the results, and the run's JSON."""
    visitor = Visitor(url)
    visitor.get("/simulate/")
    bell.wait(PATIENCE_SECONDS)
    start = time.monotonic()
    run = harness.start_run(visitor, games, seed)
    # As the page does: ask each second, and reload when there is no more progress to show.
    while visitor.get(f"{run}progress/", **{"HX-Request": "true"}).text:
        assert time.monotonic() - start < PATIENCE_SECONDS, f"{run} did not end"
        time.sleep(1)
    assert visitor.get(run).status == 200, f"{run} does not open"
    return time.monotonic() - start, harness.result(visitor, run) or "{}"


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30, choices=range(1, 101), metavar="N")
    parser.add_argument("--games", type=harness.count, default=100_000)
    options = parser.parse_args()
    seeds, bell = range(options.visitors), threading.Barrier(options.visitors)
    with harness.scratch_folder() as folder, harness.warm_server(folder) as server:
        with ThreadPoolExecutor(options.visitors) as pool:
            pupils = [pool.submit(pupil, server.url, options.games, seed, bell) for seed in seeds]
        errors = harness.logged_errors(server)
    waits, wrong = [], []
    for seed, outcome in enumerate(pupils):
        if error := outcome.exception():
            errors.append(repr(error))
            continue
        wait, summary = outcome.result()
        waits.append(wait)
        if not harness.is_correct(summary, options.games, seed):
            wrong.append(f"seed {seed} gave other figures than the library")
    if waits:
        print(
            f"{len(waits)} results of {options.games:,} games: the first after {min(waits):.1f} s, "
            f"half within {median(waits):.1f} s, all within {max(waits):.1f} s"
        )
    return all([check_none("errors and refusals", errors), check_none("wrong results", wrong)])


if __name__ == "__main__":
    sys.exit(not main())
