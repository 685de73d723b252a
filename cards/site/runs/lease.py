"""A run that one process holds, and every write that the process makes to its row."""

import logging
import time
from collections import deque
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from cards import limits
from cards.models import Run, pack
from cards.simulation.execution.batch import Batch
from cards.simulation.execution.cluster import ClusterError

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=6)  # How long a dead process's runs wait to be taken over.
PACE_SECONDS = 1


def unleased() -> QuerySet[Run]:
    """By the database's clock, which is the one that all processes share."""
    has_run_out = Q(leased_until__lt=Now())
    clock_was_set_back = Q(leased_until__gt=Now() + 2 * LEASE)
    return Run.objects.running().filter(Q(leased_until=None) | has_run_out | clock_was_set_back)


def take(runs: QuerySet[Run], holder: str) -> int:
    return runs.update(leased_to=holder, leased_until=Now() + LEASE)


def fail(run_id: str, error: BaseException) -> None:
    logger.error("Run %s failed", run_id, exc_info=error)
    # The error may name the cluster's private address, so the cause stays in the log.
    cause = "The computers that play the games could not be used."
    if not isinstance(error, ClusterError):
        cause = "Something went wrong on our side."
    Run.objects.running().filter(id=run_id).update(state=Run.State.FAILED, failure=cause)


class Lease:
    def __init__(self, run: Run) -> None:
        self.run_id, self.holder, self.address = run.id, run.leased_to, run.address
        self.batch = Batch(run.setup, run.games, tally=run.tally(), work_per_game=run.work_per_game)
        self.last_turn = 0.0
        self._saved = run.games_played
        self._last_pace = run.games_per_second
        self._recent: deque[tuple[float, int]] = deque(maxlen=20)  # Moments, and the games by then.

    def save(self) -> bool:
        """Write the tally to the row, and say whether there is more for this holder to do.

        The one conditional UPDATE reports progress, notices a stop or a lost lease, and makes
        sure that no game is ever counted twice.
        """
        tally, state = self.batch.tally, self._state()
        updated = self._row().update(
            state=state,
            games_played=tally.games,
            packed_tally=pack(tally),
            work_per_game=self.batch.work_per_game,
            games_per_second=self._pace(),
            leased_until=Now() + LEASE,
        )
        self._saved = tally.games
        return bool(updated) and state == Run.State.RUNNING

    def _row(self) -> QuerySet[Run]:
        return Run.objects.running().filter(
            id=self.run_id, leased_to=self.holder, games_played=self._saved
        )

    def _state(self) -> Run.State:
        if self.batch.finished:
            return Run.State.DONE
        capped = self.batch.tally.work >= limits.MAX_BATTLES
        return Run.State.CAPPED if capped else Run.State.RUNNING

    def _pace(self) -> float:
        now, games = time.monotonic(), self.batch.tally.games
        if not self.batch.in_stride:
            # The first chunks are tiny, and those before the kernel has loaded are slow. Their
            # pace would promise a wait thousands of times too long.
            self._recent.clear()
        self._recent.append((now, games))
        then, games_then = self._recent[0]
        judged = now - then > PACE_SECONDS or len(self._recent) == self._recent.maxlen
        if judged and now > then:
            self._last_pace = (games - games_then) / (now - then)
        return self._last_pace
