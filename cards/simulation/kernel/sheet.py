"""The score sheet that the kernel counts finished games on, and its reading into a Tally.

A game can last anything up to a million battles, but few of those lengths occur. So the sheet
is a small hash table, with a line for each (statistic, value) that has been seen.
"""

from collections import Counter
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..tally import ENDLESS, RESULTS, UNFINISHED, ByHand, GameRow, Histogram, Tally
from .compiling import compiled, inlined
from .state import Game


class Statistic(IntEnum):
    """Named as the fields of a Tally."""

    RESULTS = 0
    BY_ACES = 1
    BATTLES = 2
    WARS = 3
    DOUBLE_WARS = 4
    DEEPEST_WAR = 5
    WAR_DEPTHS = 6
    FLIPS = 7
    BY_STRENGTH = 8
    LOOPS = 9


LINES = 2**14
_SPACING = LINES // 11  # Keeps the common values of different statistics clear of each other.
_SKIP = 6311  # From a line that is taken to the next to try. Odd, so that it visits them all.
_RESULT_CODES = len(RESULTS)

LINE = np.dtype(
    [("statistic", np.uint32), ("value", np.uint32), ("count", np.int64), ("first", np.int64)]
)
TOTALS = np.dtype([("lines_used", np.int64), ("work", np.int64), ("flips", np.int64)])
ROW = np.dtype([(name, np.int64) for name in GameRow._fields])


class Sheet(NamedTuple):
    lines: Any
    totals: Any
    rows: Any  # One for each game, or none at all.


def blank_sheet(rows: int) -> Sheet:
    lines = np.zeros(LINES * LINE.itemsize, np.uint8).view(LINE)
    return Sheet(lines, np.zeros(1, TOTALS), np.zeros(rows, ROW))


@inlined
def has_room(sheet: Sheet) -> bool:
    """Whether to deal another game. The half kept free is ample for those still in play."""
    return bool(sheet.totals[0].lines_used < LINES // 2)


@compiled
def score(sheet: Sheet, game: Game, first: int) -> None:
    """Count a game that is over. Rows begin with game number `first`."""
    wars = double_wars = 0
    deepest = max(game.deepest_war, int(game.war_depths[1] > 0))
    for depth in range(1, deepest + 1):
        wars += depth * game.war_depths[depth]
        double_wars += game.war_depths[depth] if depth > 1 else 0
    if len(sheet.rows):
        row = sheet.rows[game.number - first]
        row.result, row.battles = game.result, game.battles
        row.wars, row.double_wars = wars, double_wars
        row.aces, row.strength = game.aces, game.strength
    sheet.totals[0].work += game.battles
    sheet.totals[0].flips += game.battles + wars
    _add(sheet, Statistic.RESULTS, int(game.result), game.number, 1)
    _add(sheet, Statistic.BY_ACES, game.aces * _RESULT_CODES + game.result, game.number, 1)
    _add(sheet, Statistic.BY_STRENGTH, game.strength * _RESULT_CODES + game.result, game.number, 1)
    if game.result in (ENDLESS, UNFINISHED):
        return
    _add(sheet, Statistic.BATTLES, game.battles, game.number, 1)
    _add(sheet, Statistic.FLIPS, game.battles + wars, game.number, 1)
    _add(sheet, Statistic.WARS, wars, game.number, 1)
    _add(sheet, Statistic.DOUBLE_WARS, double_wars, game.number, 1)
    _add(sheet, Statistic.DEEPEST_WAR, deepest, game.number, 1)
    for depth in range(1, deepest + 1):
        if game.war_depths[depth]:
            _add(sheet, Statistic.WAR_DEPTHS, depth, game.number, game.war_depths[depth])


@compiled
def score_loop(sheet: Sheet, length: int, number: int) -> None:
    """Apart from `score`, so that rules with no loops compile and run none of it."""
    _add(sheet, Statistic.LOOPS, length, number, 1)


@inlined
def _add(sheet: Sheet, statistic: Statistic, value: int, number: int, count: int) -> None:
    place = statistic.value * _SPACING + value
    while True:
        line = sheet.lines[place & (LINES - 1)]
        if line.count == 0:
            line.statistic, line.value, line.first = statistic.value, value, number
            sheet.totals[0].lines_used += 1
        if line.statistic == statistic.value and line.value == value:
            line.count += count
            line.first = min(line.first, number)  # Games do not finish in order.
            return
        place += _SKIP


def read_tally(sheet: Sheet) -> Tally:
    lines = sheet.lines[sheet.lines["count"] > 0]
    found: dict[str, Any] = {
        kind.name.lower(): _histogram(lines[lines["statistic"] == kind]) for kind in Statistic
    }
    for name in ("by_aces", "by_strength"):
        found[name] = _by_hand(found[name])
    found["war_depths"] = found["war_depths"].counts
    return Tally(**found, work=int(sheet.totals["work"][0]))


def _by_hand(games: Histogram) -> ByHand:
    return Counter({divmod(value, _RESULT_CODES): count for value, count in games.counts.items()})


def _histogram(lines: NDArray[np.void]) -> Histogram:
    values, counts, firsts = (lines[column].tolist() for column in ("value", "count", "first"))
    return Histogram(
        Counter(dict(zip(values, counts, strict=True))), dict(zip(values, firsts, strict=True))
    )
