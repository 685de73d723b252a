"""Kill the server and its workers at random moments, and see that nothing is lost."""

import json
import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPException

from scripts.support.server import Reply, Server, Visitor, is_alive, wait_until

from . import harness
from .harness import check_none

LONGEST_LIFE_SECONDS = 14  # Longer than a lease, so that interrupted runs get to go on.
KERNEL_SECONDS = 3
SHORT_RUNS = (1_000, 100_000, 300_000)  # Played within the request, or by the runner.


class Refused(Exception):
    pass


class Customer(Visitor):
    """Raises where a job's worker has died. The site may refuse for no other reason."""

    def _open(self, path: str, body: bytes | None, headers: dict[str, str]) -> Reply:
        reply = super()._open(path, body, headers)
        if reply.status == 503 and "could not finish that" in reply.text:
            raise Refused
        return reply


class Player:
    """Against the computer. The others differ in how they sit down, and in what a move is."""

    path, most_in_one_move = "/play/", 1

    def __init__(self, url: str) -> None:
        self.visitor = Customer(url)
        self.table: Reply | None = None  # The last that the server acknowledged.
        self.flips = self.unacknowledged = 0
        self.lost: list[str] = []
        self.move()

    def sit_down(self) -> Reply:
        return self.visitor.post("/play/start/")

    def play(self, table: Reply) -> Reply:
        return self.visitor.post("/play/flip/", {"turn": table.field("turn")}, htmx=True)

    def move(self) -> None:
        if self.table and 'id="recap"' not in self.table.text:
            before, self.table = _position(self.table), self.play(self.table)
            assert self._is_one_move_on(before, _position(self.table)), "a move was not played"
            self.flips += 1
        else:
            self.table = None
            self.table = self.sit_down()

    def come_back(self) -> None:
        """The table must be as last seen, or one move on if the kill took only the reply."""
        seen, self.table = self.table, self.visitor.get(self.path)
        if not seen:
            return
        before, now = _position(seen), _position(self.table)
        if self._is_one_move_on(before, now):
            self.unacknowledged += 1
        elif now != before:
            self.lost.append(f"the table went from {before} to {now}")

    def _is_one_move_on(self, before: tuple[str, int, str], now: tuple[str, int, str]) -> bool:
        return now[0] == before[0] and 0 < now[1] - before[1] <= self.most_in_one_move


class Tactician(Player):
    path, most_in_one_move = "/tactics/", 3  # The computer may answer, and then lead.

    def sit_down(self) -> Reply:
        return self.visitor.post("/tactics/choose/", {"opponent": "general"})

    def play(self, table: Reply) -> Reply:
        move = {"turn": table.field("turn"), "card": table.field("card")}
        return self.visitor.post("/tactics/play/", move, htmx=True)


class Host(Player):
    """In a room, with a computer."""

    def __init__(self, url: str) -> None:
        self.path = ""
        super().__init__(url)

    def sit_down(self) -> Reply:
        if not self.path:
            self.path = self.visitor.post("/together/invite/").path
            self.visitor.post(f"{self.path}add-computer/", {"seats": 1})
        page = self.visitor.post(f"{self.path}start/")  # Which does nothing after the first game.
        return self.visitor.post(f"{self.path}again/", {"turn": page.field("turn")})

    def play(self, table: Reply) -> Reply:
        return self.visitor.post(f"{self.path}flip/", {"turn": table.field("turn")})


def _position(table: Reply) -> tuple[str, int, str]:
    game, number = table.field("turn").split(".")
    return game, int(number), re.findall(r'id="status"[^>]*>([^<]*)', table.text)[0]


class Simulator:
    """Keeps one long run going through every kill, and starts short ones beside it."""

    def __init__(self, url: str, seed: int) -> None:
        self.visitor, self.sizes = Customer(url), random.Random(seed)
        self.long_run, self.played = harness.start_run(self.visitor, harness.BILLION, 0), 0
        self.runs: dict[str, tuple[int, int]] = {}  # The games and the seed of each.
        self.seen: dict[str, str] = {}
        self.resumed = 0
        self.changed: list[str] = []

    def move(self) -> None:
        if len(self.runs) - len(self.seen) < 2:  # One visitor may have only a few going.
            asked = self.sizes.choice(SHORT_RUNS), len(self.runs) + 1
            self.runs[harness.start_run(self.visitor, *asked)] = asked
        for run in self.runs.keys() - self.seen.keys():
            if summary := harness.result(self.visitor, run):
                self.seen[run] = summary

    def come_back(self) -> None:
        before, self.played = self.played, harness.games_played(self.visitor, self.long_run)
        self.resumed += self.played > before
        if self.played < before:
            self.changed.append(f"the long run went back from {before:,} to {self.played:,} games")

    def finish(self) -> None:
        wait_until(lambda: harness.games_played(self.visitor, self.long_run) > self.played)
        self.visitor.post(f"{self.long_run}stop/")
        self.played = json.loads(harness.result(self.visitor, self.long_run) or "{}")["games"]
        for run, (games, seed) in (self.runs | {self.long_run: (self.played, 0)}).items():
            summary = wait_until(partial(harness.result, self.visitor, run))
            if self.seen.get(run, summary) != summary:
                self.changed.append(f"{games:,} games of seed {seed} changed after a kill")
            if not harness.is_correct(summary, games, seed):
                self.changed.append(f"{games:,} games of seed {seed} differ from the library's")


def repeat(actor: Player | Simulator, pause: float, killed: threading.Event) -> None:
    try:
        while not killed.wait(pause):
            try:
                actor.move()
            except Refused:  # Its worker was killed. The visitor reloads, and goes on.
                actor.come_back()
    except (OSError, HTTPException):
        if not killed.is_set():
            raise


def live_and_die(
    server: Server, players: list[Player], simulator: Simulator, moments: random.Random
) -> None:
    killed = threading.Event()
    with ThreadPoolExecutor(len(players) + 1) as pool:
        busy = [pool.submit(repeat, player, 0.02, killed) for player in players]
        busy.append(pool.submit(repeat, simulator, 1, killed))
        try:
            time.sleep(moments.uniform(0, LONGEST_LIFE_SECONDS / 2))
            moments.choice(wait_until(server.workers)).kill()
            time.sleep(moments.uniform(0, LONGEST_LIFE_SECONDS / 2))
        finally:
            killed.set()
            workers = server.workers()
            server.kill()
    for each in busy:
        each.result()
    wait_until(lambda: not any(map(is_alive, workers)), 10)


def crashes(kills: int = 20, seed: int = 1) -> None:
    """Six players keep moving, beside one long run and up to two short ones.

    In each life of the server a worker is killed, and later the server. After each kill a table
    must be as last seen, or one move on if the kill cut off the reply. At the end every result must
    equal both its earlier self and the library's.
    """
    moments = random.Random(seed)
    with harness.warm_server() as server:
        players = [kind(server.url) for kind in (Player, Player, Host, Host, Tactician, Tactician)]
        simulator = Simulator(server.url, seed)
        for number in range(kills):
            if number % 2:  # Or most kills would come while the readable engine stands in.
                wait_until(server.workers)
                time.sleep(KERNEL_SECONDS)
            live_and_die(server, players, simulator, moments)
            server.start()
            simulator.come_back()
            for player in players:
                player.come_back()
        simulator.finish()
    print(
        f"{kills} kills of the server, and of a worker; "
        f"{sum(player.flips for player in players):,} moves acknowledged, "
        f"and {sum(player.unacknowledged for player in players)} kept whose reply was cut off; "
        f"{len(simulator.runs)} short runs; a long run of {simulator.played:,} games, "
        f"which advanced in {simulator.resumed} of the server's lives"
    )
    check_none("acknowledged moves lost", [fault for player in players for fault in player.lost])
    check_none("results changed", simulator.changed)
