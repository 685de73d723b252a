"""Plays the site's runs, a chunk at a time and by turns, in a thread of one worker."""

import logging
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import cycle

from django.conf import settings
from django.db import DatabaseError, close_old_connections

from cards.models import Run
from cards.simulation.execution.batch import FAST_CHUNK_WORK
from cards.simulation.execution.cluster import Cluster, ClusterError
from cards.simulation.execution.workers import Threads, Workers

from .lease import Lease, fail, take, unleased

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 1.0  # For new runs, and to renew our leases.
SMALL_WORK = 2 * FAST_CHUNK_WORK  # A run with no more than this left never gives way.


def start_playing_runs() -> None:
    """A job that ends at once, so that even a site's only worker is free for pages."""
    if not any(thread.name == "runs" for thread in threading.enumerate()):
        threading.Thread(target=play_runs, name="runs", daemon=True).start()


def play_runs() -> None:
    """If this fails or is killed, the rows still hold each run's last checkpoint."""
    try:
        with closing(BackgroundRunner()) as runner:
            runner.play()
    except (DatabaseError, RuntimeError) as error:  # The second is a thread that cannot start.
        logger.warning("Runs must wait: %s", error)
    close_old_connections()


class BackgroundRunner:
    def __init__(self) -> None:
        self._name = secrets.token_hex(16)
        self._leases: dict[str, Lease] = {}
        self._workers: Workers | None = None
        self._chunk_done = threading.Event()
        self._next_look = 0.0
        self._shortest_first = cycle((True, False))

    def play(self) -> None:
        """Until no run is left."""
        self.step()
        while self._leases:
            self._chunk_done.wait(LOOK_EVERY_SECONDS)
            self._chunk_done.clear()
            self.step()

    def step(self) -> None:
        if time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + LOOK_EVERY_SECONDS
            self._look()
        for lease in list(self._leases.values()):
            with self._failing_alone(lease.run_id):
                self._save_finished_chunks(lease)
        try:
            self._send_chunks()
        except ClusterError as error:  # The cluster is gone, and every run here depends on it.
            for run_id in self._leases:
                fail(run_id, error)
            self.close()

    def close(self) -> None:
        self._keep_only(set())
        if self._workers:
            self._workers.close()
        self._workers = None

    def _look(self) -> None:
        if unleased().exists():  # Reading first spares SQLite's write lock.
            take(unleased(), self._name)
        ours = Run.objects.running().filter(leased_to=self._name)
        run_ids = set(ours.values_list("id", flat=True))
        if run_ids:
            take(ours, self._name)
        self._keep_only(run_ids)
        for run in ours.filter(id__in=run_ids - set(self._leases)).order_by("created"):
            with self._failing_alone(run.id):
                self._leases[run.id] = Lease(run)

    def _save_finished_chunks(self, lease: Lease) -> None:
        in_flight, games = lease.batch.in_flight, lease.batch.tally.games
        while in_flight and in_flight[0].done():
            lease.batch.receive()
        if lease.batch.tally.games > games and not lease.save():
            self._drop(lease.run_id)

    def _send_chunks(self) -> None:
        if not self._leases:
            return
        self._workers = self._workers or _new_workers()
        leases = self._leases.values()
        width = min(self._workers.width_for(lease.batch.setup) for lease in leases)
        for _ in range(width - sum(len(lease.batch.in_flight) for lease in leases)):
            waiting = [lease for lease in leases if lease.batch.unsent]
            if not waiting:
                return
            lease = self._whose_turn(waiting)
            lease.batch.send(self._workers)
            lease.last_turn = time.monotonic()
            lease.batch.in_flight[-1].add_done_callback(lambda _: self._chunk_done.set())

    def _whose_turn(self, waiting: list[Lease]) -> Lease:
        """Every other turn goes to the run nearest its end. The rest go round the addresses."""
        shortest = min(waiting, key=lambda lease: lease.batch.work_unsent)
        if shortest.batch.work_unsent <= SMALL_WORK or next(self._shortest_first):
            return shortest
        by_turn = sorted(waiting, key=lambda lease: lease.last_turn)
        address_turns = {lease.address: lease.last_turn for lease in by_turn}
        return min(by_turn, key=lambda lease: address_turns[lease.address])

    @contextmanager
    def _failing_alone(self, run_id: str) -> Iterator[None]:
        try:
            yield
        except DatabaseError:
            raise  # That is no fault of the run's.
        except Exception as error:
            self._drop(run_id)
            fail(run_id, error)

    def _keep_only(self, run_ids: set[str]) -> None:
        for run_id in set(self._leases) - run_ids:
            self._drop(run_id)

    def _drop(self, run_id: str) -> None:
        if lease := self._leases.pop(run_id, None):
            lease.batch.cancel()


def _new_workers() -> Workers:
    if settings.WAR_CLUSTER:
        return Cluster(settings.WAR_CLUSTER)
    return Threads(settings.WAR_THREADS, polite=True)
