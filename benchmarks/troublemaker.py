"""A flip's median while one visitor loops an address, against the same with no such visitor.

Every address that the docs name has its turn. The visitor asks with no pause, for the costliest
thing that the address offers, and with changing rules or games so that no cache helps. One player
flips twenty times a second, in spells with and without the visitor by turns.
"""

import argparse
import asyncio
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median

from scripts.support.costly import ADDRESSES, Asker
from scripts.support.server import Server

from . import harness
from .harness import check_none, check_ratio
from .players import Log, Player

PAUSE_SECONDS = 0.05


async def median_flip(port: int, seconds: float) -> float:
    log = Log()
    player = Player(port, "classic", log)
    await player.new_game()
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        if await player.flip():
            await player.new_game()
        await asyncio.sleep(PAUSE_SECONDS)
    player.browser.close()
    assert not log.lost, log.lost
    return median(log.waits)


@contextmanager
def looping(asker: Asker, address: str, tabs: int) -> Iterator[Counter[int]]:
    stop = threading.Event()
    statuses: Counter[int] = Counter()

    def loop() -> None:
        while not stop.is_set():
            statuses[asker.ask(address).status] += 1

    with ThreadPoolExecutor(tabs) as pool:
        loops = [pool.submit(loop) for _ in range(tabs)]
        try:
            yield statuses
        finally:
            stop.set()
    for each in loops:
        each.result()


def is_harmless(server: Server, asker: Asker, address: str, options: argparse.Namespace) -> bool:
    quiet = asyncio.run(median_flip(server.port, options.seconds))
    with looping(asker, address, options.tabs) as statuses:
        troubled = asyncio.run(median_flip(server.port, options.seconds))
    print(f"  {troubled * 1000:.1f} ms against {quiet * 1000:.1f}; answers {dict(statuses)}")
    return check_ratio(address, troubled / quiet, 2)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("addresses", nargs="*", default=list(ADDRESSES), metavar="ADDRESS")
    parser.add_argument("--seconds", type=int, default=3, choices=range(1, 61), metavar="S")
    parser.add_argument("--tabs", type=int, default=1, choices=range(1, 101), metavar="N")
    options = parser.parse_args()
    with harness.scratch_folder() as folder, harness.warm_server(folder) as server:
        asker = Asker(server.url, games=100_000)
        met = [is_harmless(server, asker, address, options) for address in options.addresses]
        met.append(check_none("errors in the server's log", harness.logged_errors(server)))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
