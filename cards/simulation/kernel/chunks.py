"""The way in from Python: a chunk goes in, and what the readable engine would give comes out."""

from collections.abc import Callable
from functools import cache

import numpy as np

from ..execution.chunk import Chunk, Played
from ..execution.families import Family, family_of
from ..tally import GameRow
from .compiling import compile_entry
from .lanes import empty_lanes, play_games
from .plan import PLAN, plan_for
from .sheet import blank_sheet, read_tally


def play_on_kernel(chunk: Chunk) -> Played:
    kernel = kernel_for(family_of(chunk.setup.rules))
    plans, lanes = plan_for(chunk.setup, chunk.battle_limit), empty_lanes()
    played, done = Played(), 0
    # One turn is nearly always enough. It takes thousands of different lengths to fill a sheet.
    while (left := chunk.count - done) > 0:
        plans["first"], plans["count"] = chunk.first + done, left
        sheet = blank_sheet(rows=left if chunk.keep_rows else 0)
        count = kernel(plans, lanes, sheet)
        tally = read_tally(sheet)
        if done:
            played.tally.merge(tally)
        else:
            played.tally = tally
        for column, name in zip(played.columns, GameRow._fields, strict=True):
            column.extend(sheet.rows[name][:count].tolist())
        played.flips += int(sheet.totals["flips"][0])
        done += count
    return played


@cache
def kernel_for(family: Family) -> Callable[..., int]:
    """The first call compiles it, or loads it from the disk."""
    return compile_entry(play_games, family, np.zeros(1, PLAN), empty_lanes(), blank_sheet(rows=0))
