"""Playing a range of games, many at a time.

One game alone keeps the processor waiting: each step must read the cards that the last step has
only just written, and nobody can guess whether a war comes next. So a game is put in each of
several lanes, and each kind of step is taken for all the lanes that are due for it in one sweep.
"""

from typing import Any, NamedTuple

import numpy as np

from ..execution.families import ORDERS
from . import loops
from .battle import call_time
from .compiling import compiled, inlined
from .deal import deal, set_next_pause
from .obstacles import pass_obstacle
from .plan import Plan
from .sheet import Sheet, has_room, score, score_loop
from .shortcuts import play_plain_battles, play_single_war
from .state import CACHE_LINE, GAME, PLAYING, Game
from .vectors import copy_record

LANES = 32


class Lanes(NamedTuple):
    games: Any
    tied: Any  # The lanes that have come to a tie in this sweep.
    stuck: Any  # Those that have come to an obstacle.


def empty_lanes() -> Lanes:
    size = LANES * GAME.itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    tied, stuck = np.zeros((2, LANES), np.uint32)
    return Lanes(memory[start : start + size].view(GAME), tied, stuck)


@inlined
def play_games(plans: Any, lanes: Lanes, sheet: Sheet) -> int:
    """Play the plan's games, or as many as the sheet has room for, and say how many."""
    plan = plans[0]
    if ORDERS and plan.can_loop:
        return _play_one_by_one(plan, lanes.games, sheet)
    return _play_side_by_side(plan, lanes, sheet)


@inlined
def _play_one_by_one(plan: Plan, games: Any, sheet: Sheet) -> int:
    """The search for a loop goes back and forth in a game, so it takes one game at a time."""
    played = 0
    while played < plan.count and has_room(sheet):
        loop_length = loops.play_or_prove_endless(games, plan, plan.first + played)
        if loop_length:
            score_loop(sheet, loop_length, plan.first + played)
        score(sheet, games[loops.GAME], plan.first)
        played += 1
    return played


@inlined
def _play_side_by_side(plan: Plan, lanes: Lanes, sheet: Sheet) -> int:
    dealt = busy = min(len(lanes.games), plan.count)  # The first `busy` lanes have a game.
    for lane in range(busy):
        deal(lanes.games[lane], plan, plan.first + lane)
    while busy:
        vacated = False
        for index in range(_sweep(plan, lanes, busy)):
            game = lanes.games[lanes.stuck[index]]
            _unstick(game, plan)
            if game.result != PLAYING:
                score(sheet, game, plan.first)
                if dealt < plan.count and has_room(sheet):
                    deal(game, plan, plan.first + dealt)
                    dealt += 1
                else:
                    vacated = True
        if vacated:
            busy = _close_lanes(lanes.games, busy)
    return int(dealt)


@compiled
def _sweep(plan: Plan, lanes: Lanes, busy: int) -> int:
    """Take the shortcuts in every lane, and return how many lanes are stuck."""
    tied = stuck = 0
    for lane in range(busy):
        # Every lane is written in both lists, but kept only where it belongs: that takes no branch.
        lanes.tied[np.uint64(tied)] = lanes.stuck[np.uint64(stuck)] = lane
        game = lanes.games[lane]
        is_tied, is_stuck = play_plain_battles(game, plan, game.pause)
        tied, stuck = tied + is_tied, stuck + is_stuck
    for index in range(tied):
        lanes.stuck[np.uint64(stuck)] = lanes.tied[index]
        stuck += not play_single_war(lanes.games[lanes.tied[index]], plan)
    return stuck


@inlined
def _unstick(game: Game, plan: Plan) -> None:
    pass_obstacle(game, plan, game.pause)
    if game.result == PLAYING and game.battles == game.pause:
        if game.pause == plan.battle_limit:
            call_time(game, plan)
        else:
            set_next_pause(game, plan)


@inlined
def _close_lanes(games: Any, busy: int) -> int:
    """Move the games that are still in play to the first lanes, and return how many there are."""
    for lane in range(busy - 1, -1, -1):
        if games[lane].result != PLAYING:
            busy -= 1
            copy_record(games[busy], games[lane])
    return busy
