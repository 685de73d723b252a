"""The limits on what may be asked of the site and the commands. docs/hosting.md states them.

What is part of the game itself, such as the million battles of an unfinished game, is the engine's.
"""

import sys
from datetime import timedelta

MAX_NAME = 30  # Characters.
MAX_DEAL_BYTES = 64 * 1024
MAX_FORM_BYTES = 512 * 1024  # Room for the largest deal, however it is encoded.
MAX_LOG_BYTES = 16 * 1024 * 1024  # On the site.
MAX_LOG_FORM_BYTES = MAX_LOG_BYTES + MAX_FORM_BYTES
MAX_GAMES = 10**12  # In one simulation.
SITE_GAMES = 10**9  # The same on the site, unless its host says otherwise.
MAX_THREADS = 1024

# waitress's own defaults are 100 connections, 4 threads and bodies of 1 GB. Each phone keeps a
# few connections open. Windows has no poll(), and its select() takes at most 512 sockets.
CONNECTIONS = 500 if sys.platform == "win32" else 900
IDLE_SECONDS = 30
# These two are above the site's own limits, which have the friendlier refusal.
MAX_BODY = 2 * 1024 * 1024
MAX_LOG_BODY = 2 * MAX_LOG_BYTES
LOGS_AT_ONCE = 32  # They wait on disk. Any more may be only as large as any other body.

# Jobs, in each web process.
WORKERS = 4  # Unless the host says otherwise, and never more than there are cores.
WORKER_IDLE_SECONDS = 120  # Then it goes, and its memory is free.
QUEUE_PLACES = 128  # For jobs that wait or run.
JOBS_PER_ADDRESS = 96  # Three each, for a class.
JOBS_PER_BROWSER = 8
QUEUE_SECONDS = 30  # Waiting for a turn.
JOB_SECONDS = 60
SMALL_ANSWER_BYTES = 512 * 1024

LISTENERS = 120  # Browsers that wait for a move in a room. Any more ask each second.
# A request that waits, for a job or for a move, holds a thread. The rest are for cheap requests.
SERVER_THREADS = QUEUE_PLACES + LISTENERS + 16

GAME_FLIPS = 500_000  # In a game that the site plays out.

# Checking a program. One deal's games are counted in steps, of which a flip is 2.
MAX_STATISTICS_LENGTH = 10_000  # Characters.
MAX_FIGURE_LENGTH = 40
MAX_FIGURE = 1_000_000  # Battles or wars in a game.
CHECK_STEPS = 300_000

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
RUNNING_AVERAGE_GAMES = 3_000  # On the results page itself.
RUNNING_AVERAGE_WORK = 1_000_000

# For each change in a ranking. Its link shows these games for ever, so they must stay as they are.
RANKING_GAMES = 10_000
RANKING_FLIPS = 10_000_000

# What is worth trying within the request that starts a run.
INSTANT_WORK = 50_000_000
INSTANT_SECONDS = 2

ROOMS_PER_ADDRESS = 60  # Open at once. A class in pairs needs 15 for each lesson.
ROOMS_PER_VISITOR = 10  # Opened by one browser, and still open.
ROOMS_IN_ALL = 2_000
ROOM_LIFE = timedelta(hours=24)  # From its last move.
LOBBY_LIFE = timedelta(hours=2)  # The same, for one whose game has not started.
WRONG_CODES_A_MINUTE = 30  # From one address.
STAND_IN_AFTER = timedelta(seconds=20)
STAND_IN_AFTER_THOUGHT = timedelta(seconds=90)  # In Tactics, where a move is a choice.
HOST_GONE_AFTER = timedelta(minutes=1)  # Then a game may start without them, as may a rematch.
LOBBY_NEWS_SECONDS = 5  # Short, since asking again is what shows that the host is still there.
NEWS_SECONDS = 20  # How long a browser's request waits for a move. Proxies allow 60.
