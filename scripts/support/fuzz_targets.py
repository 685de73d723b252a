"""What the fuzzer calls. Each target takes any bytes, and may only return or raise WarError."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from django.core.exceptions import TooManyFieldsSent
from django.http import QueryDict

from cards.checker.pasted import pick_out
from cards.checker.questions import read_average
from cards.engine import Game, Rules, Setup
from cards.engine.options import OPTIONS, PRESETS, spell
from cards.engine.reader import read_deal, read_hands
from cards.engine.reader.grammar import NUMBERS, Style
from cards.engine.reader.rows import INVISIBLE
from cards.inputs.counts import read_count
from cards.site import links
from cards.site.envelope import mended
from cards.site.links import read_link
from cards.site.play.scene import war_scene
from cards.site.play.seats import Seat
from cards.site.play.table import WarTable
from cards.site.replay.views import flip_context
from cards.site.rooms.party import Party
from cards.site.rooms.store import read_code
from cards.site.tactics.links import read_tactics, tactics_url
from cards.site.tactics.scene import tactics_scene
from cards.site.tactics.table import TacticsTable
from cards.tactics import Tactics

RULES = [Rules.preset(name) for name in PRESETS]
STYLES = [
    (Style(*style), players)
    for players in (2, 3, 4)
    for style in product(NUMBERS, (False, True), (None, "alternate", "halves"))
]
SMALL_DEAL = read_hands(["7 2 9 4 K 3 5", "7 8 3 J K 6 A 2 Q 4"], Rules()).hands
ODD_VALUES: list[object] = [None, True, False, 0, 1, 2, 3, -1, 52, 2**31 - 1, 2**64, 10**400, 1.0]
ODD_VALUES += [float("inf"), float("nan"), "", "AS", "JOKER", "\ud800", [], {}, [[]], [0, 0]]
ODD_VALUES += [[1, 1], [6, 6], ["", ""], ["AS", "AH"], [["AS", "AH"]], [["", ""]], {"1": 1}]
ODD_VALUES += [choice.value for option in OPTIONS for choice in option.choices]


def deal(data: bytes) -> None:
    """The first byte picks the style and the players, and the length picks the other rules."""
    style, players = STYLES[sum(data[:1]) % len(STYLES)]
    rules, data = replace(RULES[len(data) % len(RULES)], players=players), data[1:]
    if b"|" in data:
        hands = read_hands(data.decode(errors="replace").split("|"), rules, style).hands
    else:
        hands = read_deal(data, rules, style).hands
    assert read_hands([" ".join(map(str, hand)) for hand in hands], rules).hands == hands


def count(data: bytes) -> None:
    number = read_count(data.decode(errors="replace"), 10**9)
    assert type(number) is int and 1 <= number <= 10**9


def statistics(data: bytes) -> None:
    text = data.decode(errors="replace")
    for name, digits in pick_out(text).items():
        assert digits in INVISIBLE.sub("", text).lower()
        if name != "games":
            figure = read_average(digits, name)
            assert figure >= 0 and read_average(str(figure), name).as_tuple() == figure.as_tuple()


def query(data: bytes) -> None:
    try:
        given = mended(data)
    except TooManyFieldsSent:  # Django answers 400.
        return
    link = read_link(given)
    again = read_link(QueryDict(links.replay_url(link.setup, link.names).partition("?")[2]))
    assert (again.setup, again.envelope.is_whole) == (link.setup, True)
    Game(link.setup, names=link.names)
    # Playing each game out would leave time for few inputs, so all look into the same one.
    flip_context(replace(link, setup=Setup(seed=1, hands=SMALL_DEAL), names=["", ""]))


def tactics(data: bytes) -> None:
    try:
        played, gave_up, _ = read_tactics(mended(data))
    except TooManyFieldsSent:
        return
    again, _, envelope = read_tactics(QueryDict(tactics_url(played, gave_up).partition("?")[2]))
    assert (again.history, envelope.is_whole) == (played.history, True)
    tactics_scene(TacticsTable("", played, [Seat("Ann"), Seat("Bob")]), 1)


def code(data: bytes) -> None:
    typed = read_code(data.decode(errors="replace"))
    assert typed.isascii() and read_code(typed) == typed[-200:]


def game(data: bytes) -> None:
    restored = Game.restore(_damaged(data, _games()))
    for _ in range(3):
        if not restored.is_over:
            restored.flip()
        Game.restore(json.loads(json.dumps(restored.save())))


def table(data: bytes) -> None:
    restored = WarTable.restore(_damaged(data, _tables()))
    for _ in range(3):
        _ = war_scene(restored, 1).balance
        if not restored.game.is_over:
            restored.play(1)
        json.dumps(restored.save())


def room(data: bytes) -> None:
    party = Party.restore(_damaged(data, _rooms()))
    if not party.table:
        party.rules_in_words()
        party.start()
    assert party.table
    if isinstance(party.table, WarTable):
        war_scene(party.table, 1)
    else:
        tactics_scene(party.table, 1)
    party.seats[0].has_stand_in = True
    party.table.let_computers_move()
    json.dumps(party.save())


@cache
def _rooms() -> list[str]:
    """A lobby and a game begun, of War and of Tactics."""
    seats, rules = [Seat("Ann", owner="a"), Seat("Bob", owner="b")], {"preset": "quick"}
    war = WarTable("", Game(Setup(seed=1)), seats)
    duel = TacticsTable("", Tactics.replay("BDhEFQbr", seed=9), seats)
    kinds = [(rules, None), (None, None), (rules, war), (None, duel)]
    return [json.dumps(Party(rules, seats, table).save()) for rules, table in kinds]


@cache
def _games() -> list[str]:
    return [json.dumps(json.loads(saved)["game"]) for saved in _tables()]


@cache
def _tables() -> list[str]:
    """Real tables under several rules: at the deal, after a battle, in wars and at the end."""
    saves = []
    setups = [Setup(rules=rules, seed=1) for rules in (*RULES, Rules(players=4, short="lose"))]
    for setup in [*setups, Setup(rules=Rules(pickup="player1-first"), seed=1, hands=SMALL_DEAL)]:
        played = WarTable.begin(setup, [Seat("")] * setup.rules.players)
        played.id, kinds = "0" * 16, {}
        while not played.game.is_over:
            kinds[min(played.game.flips, 1), len(played.game.table)] = json.dumps(played.save())
            played.flip()
        saves += [*kinds.values(), json.dumps(played.save())]
    return saves


def _damaged(data: bytes, saves: list[str]) -> Any:
    """The first byte picks a save. Each line after it is a place, a kind of edit, and text."""
    saved = json.loads(saves[sum(data[:1]) % len(saves)])
    for edit in data[1:].split(b"\n")[:6]:
        if len(edit) < 2 or not (places := list(_places(saved))):
            continue
        (parent, key), how, text = places[edit[0] % len(places)], edit[1], edit[2:]
        if how < len(ODD_VALUES):
            parent[key] = json.loads(json.dumps(ODD_VALUES[how]))
        elif how % 5 == 0:
            del parent[key]
        elif how % 5 == 1:
            other, other_key = places[sum(text) % len(places)]
            parent[key] = json.loads(json.dumps(other[other_key]))
        elif how % 5 == 2:
            parent[key] = int.from_bytes(text[:9], signed=True)
        elif how % 5 == 3 and isinstance(parent, dict):
            parent[text.decode(errors="replace")] = parent.pop(key)
        else:
            parent[key] = text.decode(errors="replace")
    return saved


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield value, key
            yield from _places(item)


class Target(NamedTuple):
    call: Callable[[bytes], None]
    examples: list[str]  # Where the fuzzer starts.


DEALS = [
    "AS 10H 2C\nKH 3D",
    "Ann: A♠ 10H\r\nPlayer 2: K, 7, 7",
    "7H AC|7S\n3C 🃏",
    "A\nK\n2|Bob\n3",
]
DEALS += ["Ann,Bob\nAS,KH\n10H,3D\n2C,", '{"Ann": [14, 10], "Bob": [13]}', "[['AS', 'TH'], ['KH']]"]
DEALS += [
    "Title\nAnn:\nAS\nJOKER\nBob:\nKH",
    "n;a;b\n1;2;3\n2;4;5\n3;6;7",
    "Ann\tAS\t9C\nBob\tKH\t3D",
]
DEALS += [
    "2\nKD\n0S\n1\n9C",
    "4\n2 1 3\n2 4 2",
    "Ann\n7 of Hearts, AS.\nBob\n[('S', 'K')]\ntime: 1s",
]
DEALS = [f"{chr(first)}{text}" for text in DEALS for first in (0, 1, 5, 15, 24, 50)]
COUNTS = ["1000", "1,000,000", "1\u202f000", "10,00,000", "2.5E+06", "10k", "2,5M", "−1", "１２"]
STATISTICS = [
    "For 1,000 games:\nAverage battles: 190.3\nAverage wars: 13,31\nMax wars: 88",
    "10k runs: 1.9e2 rounds, 13 wars and .9 double wars per game",
    '{"numGames": 100, "avg_turns": 1,049.5, "avg_double_wars":\n0.9}',
]
QUERIES = [
    "hand=1+13+5+2&notation=1-13&top-last=on&split=halves",
    "seed=1&game=2&preset=wild&v=1&name=Ann&name=%E2%80%AEBob&flip=end&stacks=on&go=back",
    "hand=7H+AC&hand=7S+3C+4C&shuffle-hands=on&swapped=on&goal=4&battle=1,000&go=battle",
    *(f"seed=1&flip=3&go={go}" for go in ("start", "forward", "war", "end")),
    *(f"seed=1&{each.name}={spell(choice.value)}" for each in OPTIONS for choice in each.choices),
]
MOVES = [f"seed=65&game=1&v=1&moves={'rqVYjpzFceDGuHbnithvyNdoEKfCALsQ'[:n]}" for n in (0, 9, 32)]
EDITS = [f"{chr(number)}{chr(3 * number)}{chr(number)}AS 2H" for number in range(40)]
TARGETS = {
    "deal": Target(deal, DEALS),
    "count": Target(count, COUNTS),
    "statistics": Target(statistics, STATISTICS),
    "query": Target(query, QUERIES),
    "tactics": Target(tactics, MOVES),
    "code": Target(code, ["QC2 2lw.", "https://war.test/room/QC22LW/?x=1"]),
    "game": Target(game, EDITS),
    "table": Target(table, EDITS),
    "room": Target(room, EDITS),
}
