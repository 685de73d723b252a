"""Costly things to ask of the site."""

from itertools import count
from urllib.parse import urlencode

from cards.engine import Rules, Setup
from cards.engine.reader import read_hands
from scripts.support.server import Reply, Visitor, wait_until

# Each game of this deal takes a million battles, and over two million flips.
HANDS = (
    "K 7 7 K 7 K 7 K 7 7 7 7 7 7 7 7 7 7 7 7 7 7 K 7 7 7 7",
    "7 7 7 K 7 7 7 K 7 7 7 7 7 7 7 7 K K 7 K 7 7 7 7 7 K",
)
RULES = Rules(pickup="high-first", face_down=0)
SETUP = Setup(rules=RULES, seed=1, hands=read_hands(HANDS, RULES).hands, shuffle_hands=True)

_RULES = {"pickup": "high-first", "face-down": "0", "seed": "1"}
FORM = _RULES | {"hand_1": HANDS[0], "hand_2": HANDS[1], "shuffle_hands": "on"}
QUERY = [*_RULES.items(), *(("hand", hand) for hand in HANDS), ("shuffle-hands", "on")]

LONG_LOOP = "seed=1&game=469&pickup=player1-first"  # 182,155 battles.


_CASES = "?players=4&face-down={small}&max-battles={large}"
_LONG_GAME = f"?{LONG_LOOP}&max-battles={{large}}"
_HANDS = urlencode({"hand": HANDS}, doseq=True)
_WRONG_RESULTS = "&".join(
    ["deal=eabcm-fghjiqrstuvwxyzABCDEFKLMNOPQRSTUVGHIJWXYZdklnop&gave=1-99-9-0"] * 16
)
_TACTICS = "seed=5&moves=DEnArGQOgHNyvqkcFxBwKColiWZYzRmPMVSJXI"

# Each address as the docs spell it, and the query that makes it costliest.
ADDRESSES = {
    "/": "",
    "/play/": "",
    "/together/": "",
    "/room/CODE/": "",
    "/tactics/": "",
    "/tactics/today/": "",
    "/tactics/challenge/": f"?{_TACTICS}&opponent=general&you=1",
    "/tactics/replay/": f"?{_TACTICS}&advice=1",
    "/watch/": "",
    "/replay/": _LONG_GAME,
    "/replay/trace.txt": _LONG_GAME,
    "/replay/trace.csv": _LONG_GAME,
    "/simulate/": "",
    "/results/ID/": "",
    "/results/ID/samples/": "?size={size}",
    "/results/ID.json": "",
    "/results/ID.csv": "",
    "/results/ID/histograms.csv": "",
    "/results/ID/games.csv": "",
    "/results/ID/NAME.svg": "?size={size}",
    "/results/ID/preview.png": "",
    "/compare/ID/": "",
    "/compare/ID/all/": "?answer",
    "/compare/ID/ID/": "",
    "/check/": "?games=1000&battles=2{small}0",
    "/check/log/": "",
    "/check/deal/": f"?{_HANDS}&battles={{large}}",
    "/check/deals/": f"?{_WRONG_RESULTS}&max-battles={{large}}",
    "/check/cases/": _CASES,
    "/check/cases.txt": _CASES,
    "/check/cases.json": _CASES,
    "/facts/": "",
    "/rules/": "",
    "/healthz": "",
}


class Asker:
    """A visitor with a game, a room and a run, who never asks the same costly thing twice."""

    def __init__(self, url: str, games: int) -> None:
        self._visitor, self._asked, self._games = Visitor(url), count(), games
        self._visitor.post("/play/start/")
        self._code = self._visitor.post("/together/invite/").path.split("/")[2]
        self._run = self._visitor.post("/simulate/", {"games": games}).path.split("/")[2]
        wait_until(lambda: self._visitor.get(f"/results/{self._run}.json").status == 200)

    def ask(self, address: str) -> Reply:
        number = next(self._asked)
        size = min(1000, self._games // 30) - number % 50
        query = ADDRESSES[address].format(small=number % 6, large=100_000 - number, size=size)
        path = address.replace("ID", self._run).replace("NAME", "samples")
        return self._visitor.get(path.replace("CODE", self._code) + query)
