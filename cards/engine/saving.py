"""A game in progress as plain data, and back. The size does not grow as the game goes on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from .battle import Battle
from .errors import WarError, damaged
from .notation import read_cards, write_cards
from .pickup import by_seat
from .player import Player
from .records import Ending, Layer, Loop
from .rules import who_can_fight
from .setup import Setup, require_version
from .stream import Luck

VERSION = 1
COUNTS = ("flips", "battles", "wars", "double_wars")

_identity = attrgetter("value", "suit")


class State(NamedTuple):
    setup: Setup
    players: tuple[Player, ...]
    battle: Battle | None
    counts: tuple[int, ...]  # In the order of COUNTS.
    war_depths: Counter[int]
    loop: Loop | None
    winner: Player | None
    ending: Ending | None


def save(state: State) -> dict[str, Any]:
    battle = state.battle
    return {
        "version": VERSION,
        "setup": state.setup.save(),
        "names": [player.name for player in state.players],
        "stacks": [write_cards(player.stack) for player in state.players],
        "piles": [write_cards(player.pile) for player in state.players],
        "table": save_table(battle.table if battle else []),
        "fighters": [player.number for player in battle.fighters] if battle else [],
        "given_up": [write_cards(cards) for cards in battle.given_up] if battle else [],
        "counts": dict(zip(COUNTS, state.counts, strict=True)),
        "war_depths": {str(depth): count for depth, count in state.war_depths.items()},
        # Kept because the proof can take seconds, and must not be made again for each flip.
        "loop": [state.loop.start, state.loop.length] if state.loop else None,
        "winner": state.winner.number if state.winner else None,
        "ending": state.ending.value if state.ending else None,
    }


def save_table(table: Sequence[Layer]) -> list[list[str]]:
    return [[write_cards(laid) for laid in layer] for layer in table]


def restore_table(saved: Any, seats: int) -> list[Layer]:
    table = [tuple(map(read_cards, layer)) for layer in saved]
    if any(len(layer) != seats for layer in table):
        raise ValueError("not a table")
    return table


def restore(saved: Mapping[str, Any]) -> State:
    with damaged("game"):
        require_version(saved["version"], VERSION)
        state = _read(saved)
        if not _is_playable(state):
            raise WarError("The saved game is damaged: its cards do not add up.")
        if not _has_fitting_ending(state):
            raise WarError("The saved game is damaged: its ending does not fit its cards.")
    return state


def _read(saved: Mapping[str, Any]) -> State:
    setup, counts = Setup.restore(saved["setup"]), [_count(saved["counts"][n]) for n in COUNTS]
    players = _read_players(saved, seats=setup.rules.players)
    battle = Battle(counts[1], players, setup.rules, Luck(setup.seed, setup.game))
    return State(
        setup,
        players,
        _with_saved_cards(battle, saved) if saved["table"] else None,
        tuple(counts),
        Counter({int(depth): _count(count) for depth, count in saved["war_depths"].items()}),
        Loop(*map(_count, saved["loop"])) if saved["loop"] else None,
        {player.number: player for player in players}[saved["winner"]] if saved["winner"] else None,
        Ending(saved["ending"]) if saved["ending"] else None,
    )


def _read_players(saved: Mapping[str, Any], seats: int) -> tuple[Player, ...]:
    players = []
    columns = (range(1, seats + 1), saved["names"], saved["stacks"], saved["piles"])
    for number, name, stack, pile in zip(*columns, strict=True):
        players.append(Player(number, _text(name), read_cards(stack)))
        players[-1].pile += read_cards(pile)
    return tuple(players)


def _with_saved_cards(battle: Battle, saved: Mapping[str, Any]) -> Battle:
    """The first release saved no fighters and nothing given up: its wars were between its two."""
    seats = len(battle.players)
    battle.table = restore_table(saved["table"], seats)
    battle.given_up = list(restore_table([saved.get("given_up", ["", ""])], seats)[0])
    numbers = saved.get("fighters", (1, 2))
    battle.fighters = [each for each in battle.players if each.number in numbers]
    return battle


def _is_playable(state: State) -> bool:
    battle, holdings = state.battle, [[*each.stack, *each.pile] for each in state.players]
    found = by_seat([holdings, *([*battle.table, battle.given_up] if battle else [])])
    if sorted(map(_identity, found)) != sorted(map(_identity, by_seat([state.setup.deal()]))):
        return False
    if not battle:
        return bool(state.ending) or sum(map(bool, holdings)) > 1
    if len(battle.fighters) < 2 or not all(battle.table[0][each.seat] for each in battle.fighters):
        return False
    held = {each: each.held for each in battle.fighters}
    return who_can_fight(state.setup.rules, held, len(battle.table) - 1) == battle.fighters


def _has_fitting_ending(state: State) -> bool:
    if state.ending and state.battle:
        return False
    if state.ending is Ending.MAX_BATTLES:
        most = max(player.held for player in state.players)
        is_time = state.counts[1] == state.setup.rules.max_battles
        return is_time and (not state.winner or state.winner.held == most)
    if state.winner:
        by_cards = state.ending in (Ending.ALL_CARDS, Ending.GOAL, Ending.RAN_SHORT)
        return by_cards and state.winner.has_won(state.setup.goal)
    if state.ending is Ending.LOOP:
        return state.loop is not None
    return state.ending not in (Ending.ALL_CARDS, Ending.GOAL)


def _count(value: object) -> int:
    if type(value) is not int or not 0 <= value < 2**31:
        raise ValueError("not a count")
    return value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("not text")
    return value
