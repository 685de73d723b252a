"""A crowd who each flip once a second during a long run, against one player on an idle site.

They keep their connections, take gzip, and ask for the chance of winning when the page would. Half
play the quick game, and whoever ends a game reads its story and starts another. A flip that is held
up by the one before counts that time as waiting. Each reply must be one flip on, and a last reload
must agree.
"""

import argparse
import asyncio
import html
import random
import re
import sys
import time
from collections.abc import Awaitable
from dataclasses import dataclass, field
from statistics import median, quantiles

from scripts.support.server import Server, Visitor

from . import harness
from .browser import Browser
from .harness import check_none, check_ratio

# As in static/js/chance.js.
CHANCE_AFTER_SECONDS = 0.2
REST_SECONDS = 10


@dataclass
class Log:
    waits: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    chances: int = 0
    endings: int = 0

    @property
    def p95(self) -> float:
        return quantiles(self.waits, n=20, method="inclusive")[-1]

    async def noting_errors(self, work: Awaitable[object]) -> None:
        try:
            await work
        except (AssertionError, EOFError, OSError) as error:
            self.errors.append(repr(error))

    def __str__(self) -> str:
        return (
            f"{len(self.waits):,} flips, {self.endings} games ended; median "
            f"{median(self.waits) * 1000:.1f} ms, 95th percentile {self.p95 * 1000:.1f} ms, worst "
            f"{max(self.waits) * 1000:.0f} ms; {self.chances:,} chances given"
        )


class Player:
    def __init__(self, port: int, preset: str, log: Log) -> None:
        self.browser, self.preset, self.log = Browser(port), preset, log
        self.turn = ""
        self.rest_until = 0.0

    async def new_game(self) -> None:
        await self.browser.get("/")
        await self.browser.post("/play/start/", f"preset={self.preset}")
        self.turn = (await self.browser.get("/play/")).field("turn")
        await self._ask_chance()  # The page asks when it has loaded.

    async def play(self, start: float, seconds: int, tasks: asyncio.TaskGroup) -> None:
        for second in range(seconds):
            early = start + second - time.monotonic()
            await asyncio.sleep(early)
            if await self.flip(overdue=max(0, -early)):
                self.log.endings += 1
                await self.new_game()
            else:
                tasks.create_task(self.log.noting_errors(self._want_chance()))
        self._expect(self.turn, (await self.browser.get("/play/")).field("turn"))

    async def flip(self, overdue: float = 0) -> bool:
        """True at the end of a game. Time spent behind a slow reply counts as waiting."""
        game, number = self.turn.split(".")
        sent = time.perf_counter()
        reply = await self.browser.post("/play/flip/", f"turn={self.turn}", htmx=True)
        self.log.waits.append(overdue + time.perf_counter() - sent)
        self.turn = reply.field("turn")
        self._expect(f"{game}.{int(number) + 1}", self.turn)
        if re.search(r'data-mood="\w+-war"', reply.text):
            self.rest_until = 0
        if story := re.search(r'hx-get="(/replay/story/[^"]*)"', reply.text):
            await self.browser.get(html.unescape(story[1]), htmx=True)
        return 'id="recap"' in reply.text

    async def _want_chance(self) -> None:
        await asyncio.sleep(CHANCE_AFTER_SECONDS)
        if time.monotonic() >= self.rest_until:
            await self._ask_chance()

    async def _ask_chance(self) -> None:
        self.rest_until = time.monotonic() + REST_SECONDS
        await self.browser.get("/play/chance/", htmx=True)
        self.log.chances += 1

    def _expect(self, turn: str, found: str) -> None:
        if found != turn:
            self.log.lost.append(f"the table is at {found}, not {turn}")


async def watch(browser: Browser, run: str, seconds: int) -> None:
    for _ in range(seconds):
        await asyncio.gather(browser.get(f"{run}progress/", htmx=True), asyncio.sleep(1))


async def crowd(port: int, size: int, seconds: int, run: str = "") -> Log:
    log, moments, watcher = Log(), random.Random(1), Browser(port)
    # Few classic games end within a minute, so every other player takes the quick one.
    players = [Player(port, ("classic", "quick")[number % 2], log) for number in range(size)]
    for player in players:
        await player.new_game()
    start = time.monotonic() + 0.1
    async with asyncio.timeout(10 * seconds + 60), asyncio.TaskGroup() as tasks:
        for player in players:
            playing = player.play(start + moments.random(), seconds, tasks)
            tasks.create_task(log.noting_errors(playing))
        if run:
            tasks.create_task(log.noting_errors(watch(watcher, run, seconds)))
    for browser in (watcher, *(player.browser for player in players)):
        browser.close()
    return log


def during_a_run(server: Server, players: int, seconds: int, alone: Log) -> bool:
    owner = Visitor(server.url)
    run = harness.start_run(owner, harness.BILLION, seed=1)
    log = asyncio.run(crowd(server.port, players, seconds, run))
    played = harness.games_played(owner, run)
    print(f"{players} players: {log}\nthe run played {played:,} games meanwhile")
    if not played or harness.result(owner, run):
        log.errors.append("the run did not go on throughout")
    owner.post(f"{run}stop/")
    is_quick = check_ratio("95th percentile / lone player's", log.p95 / alone.p95, 10)
    return is_sound(log) and is_quick


def is_sound(log: Log) -> bool:
    return all([check_none("errors", log.errors), check_none("lost flips", log.lost)])


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=250, choices=range(1, 401), metavar="N")
    parser.add_argument("--seconds", type=int, default=60, choices=range(2, 601), metavar="S")
    options = parser.parse_args()
    with harness.scratch_folder() as folder, harness.warm_server(folder) as server:
        alone = asyncio.run(crowd(server.port, 1, options.seconds))
        print(f"alone, with no run: {alone}", flush=True)
        met = [
            is_sound(alone),
            during_a_run(server, options.players, options.seconds, alone),
            check_none("errors in the server's log", harness.logged_errors(server)),
        ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
