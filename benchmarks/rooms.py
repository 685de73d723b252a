"""Company on one process: how soon a move reaches the others in a room, and a class at Tactics.

Fifteen rooms are filled with two people each, and then with four. Two cards a second are turned in
each, and everyone keeps a request waiting as the page does. Each move is timed from its being sent
to its reaching each of the others. Then thirty pupils play the general, beside three who flip.
"""

import argparse
import asyncio
import random
import re
import sys
import time
from statistics import median, quantiles

from scripts.support.server import Reply

from . import harness
from .browser import Browser
from .harness import check, check_none, check_ratio
from .players import Log, crowd, is_sound

CLASS = 30
ROOMS = 15
CARDS_A_SECOND = 2  # In each room, however many sit in it.


class Guest:
    def __init__(self, port: int, room: "Room") -> None:
        self.browser, self.room = Browser(port), room
        self.turn = self.stage = ""
        self.seen = 0

    async def look(self) -> None:
        page = await self.browser.get(self.room.path)
        self.turn, self.stage = page.field("turn"), page.field("stage")
        self.seen = int(re.findall(r'data-seen="(\d+)"', page.text)[0])

    async def listen(self) -> None:
        while True:
            path = f"{self.room.path}news/?stage={self.stage}&seen={self.seen}&tab={id(self)}"
            self._note(await self.browser.get(path, htmx=True))

    async def play(self, seconds: int, moments: random.Random) -> None:
        every = len(self.room.guests) // CARDS_A_SECOND
        for _ in range(seconds // every):
            await asyncio.sleep(moments.uniform(0.5, 1.5) * every)
            form, sent = f"turn={self.turn}&stage={self.stage}&tab={id(self)}", time.perf_counter()
            reply = await self.browser.post(f"{self.room.path}flip/", form, htmx=True)
            # A tap by someone who has already turned their card is no move, and is nobody's news.
            self.room.sent.setdefault(self._revision(reply), (self, sent))
            self._note(reply)

    def _revision(self, reply: Reply) -> int:
        return int(reply.headers.get("War-Revision", 0))

    def _note(self, reply: Reply) -> None:
        for revision in range(self.seen + 1, self._revision(reply) + 1):
            self.room.arrivals.append((revision, self, time.perf_counter()))
            self.seen, self.turn = revision, reply.field("turn")


class Room:
    def __init__(self, port: int, seats: int) -> None:
        self.path = ""
        self.guests = [Guest(port, self) for _ in range(seats)]
        self.sent: dict[int, tuple[Guest, float]] = {}  # Who made each revision, and when.
        self.arrivals: list[tuple[int, Guest, float]] = []

    async def open(self) -> None:
        host, *friends = (guest.browser for guest in self.guests)
        await host.get("/together/")
        self.path = (await host.post("/together/invite/", "")).headers["Location"]
        for friend in friends:
            await friend.get(self.path)
            await friend.post(f"{self.path}join/", "")
        await host.post(f"{self.path}start/", "")
        for guest in self.guests:
            await guest.look()

    def delays(self) -> list[float]:
        moves = ((self.sent.get(revision), guest, at) for revision, guest, at in self.arrivals)
        return [at - move[1] for move, guest, at in moves if move and move[0] is not guest]


async def in_rooms(port: int, seconds: int, alone: Log, seats: int) -> bool:
    rooms, log, moments = [Room(port, seats) for _ in range(ROOMS)], Log(), random.Random(1)
    for room in rooms:
        await room.open()
    guests = [guest for room in rooms for guest in room.guests]
    listening = [asyncio.create_task(log.noting_errors(guest.listen())) for guest in guests]
    beside = await crowd(port, 1, seconds)
    await asyncio.gather(*(log.noting_errors(guest.play(seconds, moments)) for guest in guests))
    await asyncio.sleep(1)
    log.lost += [f"{r.path} disagrees" for r in rooms if len({g.turn for g in r.guests}) > 1]
    for task in listening:
        task.cancel()
    delays = [1000 * delay for room in rooms for delay in room.delays()]
    p95 = quantiles(delays, n=20)[-1]
    print(f"{len(delays):,} arrivals of a move in rooms of {seats}: median {median(delays):.0f} ms")
    print(f"a lone player while {len(guests)} wait: {beside}")
    met = [check("another's move, 95th percentile", f"{p95:.0f} ms", "at most 150", p95 <= 150)]
    met += [check_ratio("median flip / with none waiting", _ratio(beside, alone), 1.5)]
    return is_sound(log) and all(met)


async def pupil(port: int, seconds: int, log: Log, moments: random.Random) -> None:
    browser, page, end = Browser(port), None, time.monotonic() + seconds
    await browser.get("/tactics/")
    while time.monotonic() < end:
        if not page or 'id="recap"' in page.text:
            await browser.post("/tactics/choose/", "opponent=general")
            page = await browser.get("/tactics/")
        await asyncio.sleep(moments.uniform(0.5, 1.5))
        card = moments.choice(re.findall(r'name="card"\s+value="(\w+)"', page.text))
        form, sent = f"turn={page.field('turn')}&card={card}", time.perf_counter()
        page = await browser.post("/tactics/play/", form, htmx=True)
        log.waits.append(time.perf_counter() - sent)
        for review in re.findall(r'hx-get="(/tactics/review/[^"]*)"', page.text):
            log.endings += 1
            await browser.get(review.replace("&amp;", "&"), htmx=True)
    browser.close()


async def at_tactics(port: int, seconds: int, alone: Log) -> bool:
    log, moments = Log(), random.Random(1)
    pupils = (log.noting_errors(pupil(port, seconds, log, moments)) for _ in range(CLASS))
    beside, *_ = await asyncio.gather(crowd(port, 3, seconds), *pupils)
    assert beside
    print(f"{CLASS} pupils against the general: {log}\nthree who flip beside them: {beside}")
    is_quick = check_ratio("95th percentile / lone player's", beside.p95 / alone.p95, 10)
    return all([is_sound(log), is_sound(beside), is_quick])


def _ratio(log: Log, alone: Log) -> float:
    return median(log.waits) / median(alone.waits)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=40, choices=range(4, 601), metavar="S")
    seconds = parser.parse_args().seconds
    with harness.scratch_folder() as folder, harness.warm_server(folder) as server:
        alone = asyncio.run(crowd(server.port, 1, seconds))
        print(f"alone: {alone}", flush=True)
        met = [asyncio.run(in_rooms(server.port, seconds, alone, seats)) for seats in (2, 4)]
        met += [asyncio.run(at_tactics(server.port, seconds, alone))]
        return check_none("errors in the server's log", harness.logged_errors(server)) and all(met)


if __name__ == "__main__":
    sys.exit(not main())
