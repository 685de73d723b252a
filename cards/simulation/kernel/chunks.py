"""The way in from Python: a chunk goes in, and what the readable engine would give comes out."""

import threading
from collections.abc import Callable

import numpy as np

from ..execution.chunk import Chunk, Played
from ..execution.families import Family, family_of
from ..tally import Tally
from .compiling import compile_entry
from .lanes import empty_lanes, play_games
from .plan import PLAN, plan_for
from .sheet import blank_sheet, read_tally

_kernels: dict[Family, Callable[..., int]] = {}
_compiling = threading.Lock()


def play_on_kernel(chunk: Chunk) -> Played:
    kernel = kernel_for(family_of(chunk.setup.rules))
    plans, lanes = plan_for(chunk.setup, chunk.battle_limit), empty_lanes()
    played, done = Played(Tally(), []), 0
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
        played.rows += sheet.rows[:count].tolist()
        played.flips += int(sheet.totals["flips"][0])
        done += count
    return played


def kernel_for(family: Family) -> Callable[..., int]:
    """The first call compiles it, or loads it from the disk. No later call waits for anything."""
    if family not in _kernels:
        with _compiling:
            if family not in _kernels:  # Another thread may have compiled it while we waited.
                examples = np.zeros(1, PLAN), empty_lanes(), blank_sheet(rows=0)
                _kernels[family] = compile_entry(play_games, family, *examples)
    return _kernels[family]
