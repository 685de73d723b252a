"""Games with a fixed pickup order, which may come back to a position and never end.

A game is played in strides of several battles, so not every position is seen. That is enough
to learn that it loops; the loop's exact length and start are then worked out by replaying it.
"""

from typing import Any

from ..tally import ENDLESS, UNFINISHED
from .compiling import compiled, inlined
from .deal import deal
from .obstacles import pass_obstacle
from .plan import Plan
from .shortcuts import play_plain_battles, play_single_war
from .state import PLAYING, Game
from .vectors import WIDTH, copy_record, equal, load, lowest_bit

# The records that the search works in.
GAME, MARK, PROBE, BEHIND, AHEAD = range(5)

# Any numbers of battles would be right here; these are quick.
_FIRST_WAIT = 256  # A few laps of most loops.
_LEAP = 64


@inlined
def play_or_prove_endless(games: Any, plan: Plan, number: int) -> int:
    """Leave game `number` in games[GAME]. Return its loop's length, or 0 if it is not endless."""
    game = games[GAME]
    deal(game, plan, number)
    laps = _play_until_repeat(game, games[MARK], plan)
    if game.result != PLAYING:
        return 0
    # It has looped or reached the limit. Either way, a loop that counts is under way by now.
    game.result = UNFINISHED
    length = _lap_length(game, games[PROBE], plan, laps)
    if length > 0:
        _play_first_lap(games, plan, length)
        if games[PROBE].battles <= plan.battle_limit:
            copy_record(games[PROBE], game)
            game.result = ENDLESS
            return length
    return 0


@inlined
def _play_until_repeat(game: Game, mark: Game, plan: Plan) -> int:
    """Brent's method: mark a position, wait for it to return, and mark again for longer.

    Return the battles that it took to return, which are a whole number of laps, or else 0.
    """
    next_mark = 0
    while game.result == PLAYING and game.battles < plan.battle_limit:
        if game.battles >= next_mark:
            copy_record(game, mark)
            next_mark = 2 * game.battles + _FIRST_WAIT
        _stride(game, plan, plan.battle_limit)
        if _same_position(game, mark):
            return int(game.battles - mark.battles)
    return 0


@inlined
def _lap_length(game: Game, probe: Game, plan: Plan, laps: int) -> int:
    """The battles until the game's position comes back, or 0 if it does not within the limit."""
    copy_record(game, probe)
    probe.result, length = PLAYING, 0
    while length < plan.battle_limit:
        length += 1
        while laps % length:  # On to the next length that might divide it.
            length = (laps - 1) // (laps // length) + 1
        _play_until(probe, plan, game.battles + length)
        if probe.result != PLAYING:
            break
        if _same_position(probe, game):
            return length
    return 0


@inlined
def _play_first_lap(games: Any, plan: Plan, length: int) -> None:
    """Replay the game twice, a lap apart, until the two meet. games[PROBE] is the one ahead."""
    behind, ahead = games[BEHIND], games[PROBE]
    deal(behind, plan, games[GAME].number)
    copy_record(behind, ahead)
    _play_until(ahead, plan, length)
    leap = 0 if _same_position(behind, ahead) else _LEAP
    while leap:
        copy_record(behind, games[MARK])
        copy_record(ahead, games[AHEAD])
        _play_until(behind, plan, behind.battles + leap)
        _play_until(ahead, plan, ahead.battles + leap)
        if _same_position(behind, ahead):
            leap >>= 1
            if leap:  # They may have met sooner, so go back and take smaller leaps.
                copy_record(games[MARK], behind)
                copy_record(games[AHEAD], ahead)


@compiled
def _play_until(game: Game, plan: Plan, battles: int) -> None:
    while game.battles < battles and game.result == PLAYING:
        _stride(game, plan, battles)


@compiled
def _stride(game: Game, plan: Plan, stop: int) -> None:
    """Play some battles: at least one unless the game ends, and none past battle `stop`."""
    is_tied, is_stuck = play_plain_battles(game, plan, stop)
    if is_stuck or (is_tied and not play_single_war(game, plan)):
        pass_obstacle(game, plan, stop)


@compiled
def _same_position(game: Game, other: Game) -> bool:
    if game.players != other.players:
        return False
    for place in range(game.players):
        if game.held[place] != other.held[place]:
            return False
        for at in range(0, game.held[place], WIDTH):
            same = equal(load(game.cards[place], at), load(other.cards[place], at))
            if lowest_bit(~same) < min(game.held[place] - at, WIDTH):
                return False
    return True
