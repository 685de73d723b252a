"""Flips a second for 32 players who never pause, against another checkout of War.

The two servers take turns, so that both meet the machine in the same state. The figure is the
median of the pairs' ratios.
"""

import argparse
import asyncio
import sys
import time
from pathlib import Path
from statistics import median

from scripts.support.server import Server

from . import harness
from .players import Log, Player

PLAYERS = 32


async def flips_a_second(port: int, seconds: int) -> float:
    log = Log()
    players = [Player(port, "classic", log) for _ in range(PLAYERS)]
    for player in players:
        await player.new_game()
    end = time.monotonic() + seconds
    await asyncio.gather(*(_flip_until(end, player) for player in players))
    assert not log.lost, log.lost
    return len(log.waits) / seconds


async def _flip_until(end: float, player: Player) -> None:
    while time.monotonic() < end:
        if await player.flip():
            await player.new_game()
    player.browser.close()


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the folder of the other checkout")
    parser.add_argument("--seconds", type=int, default=10, choices=range(1, 61), metavar="S")
    parser.add_argument("--pairs", type=int, default=3, choices=range(1, 11), metavar="N")
    options = parser.parse_args()
    command = [sys.executable, str(options.other.resolve() / "manage.py")]
    ratios = []
    with (
        harness.scratch_folder() as our_folder,
        harness.scratch_folder() as their_folder,
        harness.warm_server(our_folder) as ours,
        Server(their_folder, command=command) as theirs,
    ):
        harness.warm_up(theirs)
        for _ in range(options.pairs):
            our_rate = asyncio.run(flips_a_second(ours.port, options.seconds))
            their_rate = asyncio.run(flips_a_second(theirs.port, options.seconds))
            print(f"{our_rate:.0f} flips a second, against {their_rate:.0f}", flush=True)
            ratios.append(our_rate / their_rate)
    ratio = median(ratios)
    return harness.check("flips a second / the other's", f"{ratio:.2f} times", "2", ratio >= 2)


if __name__ == "__main__":
    sys.exit(not main())
