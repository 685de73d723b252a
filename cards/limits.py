"""The limits on what may be asked of the site and the commands. docs/hosting.md states them.

What is part of the game itself, such as the million battles of an unfinished game, is the engine's.
"""

import sys
from datetime import timedelta
from typing import NamedTuple

MAX_NAME = 30  # Characters.
MAX_DEAL_BYTES = 64 * 1024
MAX_FORM_BYTES = 512 * 1024  # Room for the largest deal, however it is encoded.
MAX_GAMES = 10**12  # In one simulation.
SITE_GAMES = 10**9  # The same on the site, unless its host says otherwise.
MAX_THREADS = 1024

# waitress's own defaults are 100 connections, 4 threads and bodies of 1 GB. Each phone keeps a
# few connections open. Windows has no poll(), and its select() takes at most 512 sockets.
CONNECTIONS = 500 if sys.platform == "win32" else 900
SERVER_THREADS = 32
IDLE_SECONDS = 30
MAX_BODY = 2 * 1024 * 1024  # Above the limit on forms, which has the friendlier refusal.

# One game, in flips.
SHORT_GAME_FLIPS = 4_000  # Any request may play these without waiting its turn.
LONG_GAME_FLIPS = 40_000  # The kernel plays these in a moment, so it may do so for any request.
GAME_FLIPS = 500_000

QUICK_DEAL_LENGTH = 2_000  # Characters. Reading a longer text counts as a long game.

# Checking a program. One deal's games are counted in work, of which a plain battle is 1.
MAX_STATISTICS_LENGTH = 10_000  # Characters.
MAX_FIGURE_LENGTH = 40
MAX_FIGURE = 1_000_000  # Battles or wars in a game.
QUICK_CHECK_WORK = 120_000  # Any request may do this much. More counts as a long game.
CHECK_WORK = 300_000

# Runs are counted in work, as a `Batch` measures it. A classic game is about 290.
MAX_BATTLES = 10**12  # In one run.
LONG_RUN_WORK = 300_000_000  # A run of more work than this is long.
LONG_RUNS_PER_VISITOR = 2
LONG_RUNS_IN_ALL = 10
RUNS_PER_VISITOR = 10  # Going at once, of any length.
RUNS_AT_ONCE = 200
# A class of thirty shares one address, and may all press Run a few times in a minute.
RUNS_PER_ADDRESS = {timedelta(minutes=1): 120, timedelta(days=1): 3_000}

# What a new run's work is first judged from.
SAMPLE_GAMES = 500
SAMPLE_WORK = 2_000_000

EXPORT_ROWS = 100_000
EXPORT_WORK = 10**9  # The rows are played again, so costly games mean fewer.

# The running average and the thirty samples are played again too.
SAMPLING_GAMES = 30_000
SAMPLING_WORK = 30_000_000
QUICK_SAMPLING_GAMES = 3_000  # So few take the kernel a moment, and need not wait their turn.
QUICK_SAMPLING_WORK = 1_000_000

# What is worth trying within the request that starts a run.
INSTANT_WORK = 50_000_000
INSTANT_SECONDS = 3

# The same, without the kernel.
SLOW_EXPORT_WORK = 5_000_000
SLOW_INSTANT_WORK = 300_000


ROOMS_PER_ADDRESS = 60  # Open at once. A class in pairs needs 15 for each lesson.
ROOMS_PER_VISITOR = 10  # Opened by one browser, and still open.
ROOMS_IN_ALL = 2_000
ROOM_LIFE = timedelta(hours=24)  # From its last move.
LOBBY_LIFE = timedelta(hours=2)  # The same, for one whose game has not started.
WRONG_CODES_A_MINUTE = 30  # From one address.
STAND_IN_AFTER = timedelta(seconds=20)
STAND_IN_AFTER_THOUGHT = timedelta(seconds=90)  # In Tactics, where a move is a choice.
NEWS_SECONDS = 20  # How long a browser's request waits for a move. Proxies allow 60.


class Places(NamedTuple):
    """At one of the gates in `cards.web.gates`, in each process."""

    working: int
    waiting: int = 0
    patience: float = 0  # Seconds.
    per_second: int = 0  # The most that may enter, if there is such a limit.


MEASURING = Places(working=1, waiting=2, patience=2)
LONG_GAMES = Places(working=1, waiting=4, patience=3)
HUGE_GAMES = Places(working=1, waiting=1, patience=2)
EXPORTS = Places(working=2, waiting=2, patience=2)
PICTURES = Places(working=1, waiting=2, patience=2)
PLAYOUTS = Places(working=1, per_second=50)
INSTANT_RUNS = Places(working=1, waiting=1, patience=0.5)

# These wait on threads of their own.
LISTENERS = Places(working=120)  # For a move in a room. Any more ask each second.
THINKING = Places(working=1, waiting=63, patience=20)  # The general's moves and hints.
REVIEWS = Places(working=1, waiting=31, patience=20)  # Apart, so that no move waits for one.
