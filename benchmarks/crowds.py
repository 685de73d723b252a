"""How long players wait while a real server is busy with others.

A request that fails, or a flip that is lost, stops the benchmark with a traceback.
"""

import asyncio
import html
import random
import re
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from statistics import median, quantiles

from scripts.support.costly import ADDRESSES, Asker
from scripts.support.server import Reply, Visitor

from .browser import Browser
from .harness import BILLION, check, check_ratio, games_played, result, start_run, warm_server

ROOMS = 15
CARDS_A_SECOND = 2  # In each room, however many sit in it.

moments = random.Random(1)


def report(name: str, waits: list[float]) -> float:
    """Print the spread of some waits, and return the 95th percentile in milliseconds."""
    half, most = 1000 * median(waits), 1000 * quantiles(waits, n=20, method="inclusive")[-1]
    print(f"{len(waits):,} {name}: median {half:.1f} ms, 95th percentile {most:.1f}", flush=True)
    return most


class Player:
    """Plays the computer, and at the end of a game reads its story and starts another."""

    def __init__(self, port: int, preset: str = "classic") -> None:
        self.browser, self.preset = Browser(port), preset
        self.waits: list[float] = []

    async def new_game(self) -> None:
        await self.browser.get("/")
        await self.browser.post("/play/start/", f"preset={self.preset}")
        self.turn = (await self.browser.get("/play/")).field("turn")

    async def flip(self, overdue: float = 0) -> None:
        game, number = self.turn.split(".")
        sent = time.perf_counter()
        reply = await self.browser.post("/play/flip/", f"turn={self.turn}", htmx=True)
        self.waits.append(overdue + time.perf_counter() - sent)
        self.turn = reply.field("turn")
        assert self.turn == f"{game}.{int(number) + 1}", "a flip was lost"
        if story := re.search(r'hx-get="(/replay/story/[^"]*)"', reply.text):
            await self.browser.get(html.unescape(story[1]), htmx=True)
        if 'id="recap"' in reply.text:
            await self.new_game()

    async def flip_each_second(self, seconds: int) -> None:
        """Time spent behind a slow reply counts as waiting."""
        start = time.monotonic() + moments.random()
        for second in range(seconds):
            early = start + second - time.monotonic()
            await asyncio.sleep(early)
            await self.flip(overdue=max(0, -early))
        assert self.turn == (await self.browser.get("/play/")).field("turn"), "a flip was lost"

    async def flip_and_pause(self, seconds: int, pause: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            await self.flip()
            await asyncio.sleep(pause)


async def crowd(port: int, size: int, seconds: int, pause: float | None = None) -> list[float]:
    """The waits of players who flip once a second, or else with this pause after each reply."""
    # Few classic games end within a minute, so every other player takes the quick one.
    group = [Player(port, ("classic", "quick")[number % 2]) for number in range(size)]
    for player in group:
        await player.new_game()
    if pause is None:
        await asyncio.gather(*(player.flip_each_second(seconds) for player in group))
    else:
        await asyncio.gather(*(player.flip_and_pause(seconds, pause) for player in group))
    for player in group:
        player.browser.close()
    return [wait for player in group for wait in player.waits]


def throughput(players: int = 32, seconds: int = 30) -> None:
    """Flips a second, for players who never pause."""
    with warm_server() as server:
        waits = asyncio.run(crowd(server.port, players, seconds, pause=0))
        print(f"{len(waits) / seconds:.0f} flips a second")


def players(players: int = 250, seconds: int = 60) -> None:
    """A crowd who flip once a second during a long run, against one player on an idle site."""
    with warm_server() as server:
        alone = report("flips alone", asyncio.run(crowd(server.port, 1, seconds)))
        owner = Visitor(server.url)
        run = start_run(owner, BILLION, seed=1)
        with repeating(lambda: owner.get(f"{run}progress/", **{"HX-Request": "true"}), pause=1):
            busy = report("flips in a crowd", asyncio.run(crowd(server.port, players, seconds)))
        played = games_played(owner, run)
        went_on = played > 0 and not result(owner, run)
        check("the run meanwhile", f"{played:,} games", "still going", went_on)
        check_ratio("95th percentile / lone player's", busy / alone, 10)


def troublemaker(address: str = "", seconds: int = 3, tabs: int = 1) -> None:
    """A flip's median while one visitor loops an address, against the same with no such visitor.

    Every address that the docs name has its turn, unless one is given. The visitor asks with no
    pause for the costliest thing there, with changing rules or games so that no cache helps.
    """
    with warm_server() as server:
        asker = Asker(server.url, games=100_000)
        for each in [address] if address else ADDRESSES:
            quiet = median(asyncio.run(crowd(server.port, 1, seconds, pause=0.05)))
            with repeating(partial(asker.ask, each), tabs=tabs) as statuses:
                troubled = median(asyncio.run(crowd(server.port, 1, seconds, pause=0.05)))
            print(f"  {troubled * 1000:.1f} ms against {quiet * 1000:.1f}; got {dict(statuses)}")
            check_ratio(each, troubled / quiet, 2)


@contextmanager
def repeating(ask: Callable[[], Reply], pause: int = 0, tabs: int = 1) -> Iterator[Counter[int]]:
    """Ask again and again in the background, and count the replies by their status."""
    stop = threading.Event()
    statuses: Counter[int] = Counter()

    def loop() -> None:
        while not stop.wait(pause):
            statuses[ask().status] += 1

    with ThreadPoolExecutor(tabs) as pool:
        loops = [pool.submit(loop) for _ in range(tabs)]
        try:
            yield statuses
        finally:
            stop.set()
    for each in loops:
        each.result()


class Guest:
    """Sits in a room, and notes when each revision of it was made and when it arrived."""

    def __init__(self, port: int) -> None:
        self.browser = Browser(port)
        self.sent: dict[int, float] = {}
        self.arrived: dict[int, float] = {}

    async def look(self, room: str) -> None:
        page = await self.browser.get(room)
        self.room, self.turn = room, page.field("turn")
        self.tab = f"stage={page.field('stage')}&tab={id(self)}"
        self.seen = int(re.findall(r'data-seen="(\d+)"', page.text)[0])

    async def listen(self) -> None:
        while True:
            news = f"{self.room}news/?{self.tab}&seen={self.seen}"
            self._note(await self.browser.get(news, htmx=True))

    async def play(self, seconds: int, every: int) -> None:
        for _ in range(seconds // every):
            await asyncio.sleep(moments.uniform(0.5, 1.5) * every)
            form, sent = f"turn={self.turn}&{self.tab}", time.perf_counter()
            reply = await self.browser.post(f"{self.room}flip/", form, htmx=True)
            self.sent.setdefault(self._note(reply), sent)

    def _note(self, reply: Reply) -> int:
        latest = int(reply.headers.get("War-Revision", 0))
        for revision in range(self.seen + 1, latest + 1):
            self.arrived[revision] = time.perf_counter()
            self.seen, self.turn = revision, reply.field("turn")
        return latest


async def open_room(port: int, seats: int) -> list[Guest]:
    host, *friends = guests = [Guest(port) for _ in range(seats)]
    await host.browser.get("/together/")
    room = (await host.browser.post("/together/invite/", "")).headers["Location"]
    for friend in friends:
        await friend.browser.get(room)
        await friend.browser.post(f"{room}join/", "")
    await host.browser.post(f"{room}start/", "")
    for guest in guests:
        await guest.look(room)
    return guests


def delays_in(room: list[Guest]) -> Iterator[float]:
    assert len({guest.turn for guest in room}) == 1, "a room's guests see different tables"
    for revision in room[0].arrived:
        # A tap by someone who has already turned their card is no move, so the first tap counts.
        taps = {guest: guest.sent[revision] for guest in room if revision in guest.sent}
        if taps:
            mover = min(taps, key=taps.__getitem__)
            yield from (each.arrived[revision] - taps[mover] for each in room if each is not mover)


async def in_rooms(port: int, seats: int, seconds: int) -> None:
    alone = await crowd(port, 1, seconds)
    opened = [await open_room(port, seats) for _ in range(ROOMS)]
    guests = [guest for room in opened for guest in room]
    async with asyncio.TaskGroup() as tasks:
        listening = [tasks.create_task(guest.listen()) for guest in guests]
        beside = await crowd(port, 1, seconds)
        await asyncio.gather(*(guest.play(seconds, seats // CARDS_A_SECOND) for guest in guests))
        await asyncio.sleep(1)
        for task in listening:
            task.cancel()
    most = report(f"arrivals in rooms of {seats}", [d for room in opened for d in delays_in(room)])
    check("another's move, 95th percentile", f"{most:.0f} ms", "at most 150", most <= 150)
    check_ratio("median flip / with none waiting", median(beside) / median(alone), 1.5)


def rooms(seconds: int = 40) -> None:
    """How soon a move reaches the others, in fifteen rooms of two and then of four.

    Two cards a second are turned in each, and everyone keeps a request waiting as the page does.
    """
    with warm_server() as server:
        for seats in (2, 4):
            asyncio.run(in_rooms(server.port, seats, seconds))
