"""Whose turn it is to use a worker: the oldest job's, but nobody may crowd the others out."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from cards import limits
from cards.site.refusals import Busy, Refusal

from .worker import Worker

QUEUE_KEY = "war.queue"  # In the WSGI environment. Workers have none, nor has Django's test client.
FULL = "The site has too much to do just now. Nothing is lost. Please try again in a moment."


@dataclass(eq=False)
class Job:
    address: str  # A whole school may share one.
    cookies: str
    choices: Sequence[Worker]
    worker: Worker | None = None  # Once its turn has come.
    has_turn: threading.Event = field(default_factory=threading.Event)

    def shares_browser_with(self, other: "Job") -> bool:
        """Newcomers have no cookies yet, and each counts as a browser of their own."""
        return bool(self.cookies) and (self.address, self.cookies) == (other.address, other.cookies)


class JobQueue:
    def __init__(self, size: int, prepare: Callable[[], None]) -> None:
        """Each worker process calls `prepare` before its first job."""
        self.workers = [Worker(prepare) for _ in range(size)]
        self._jobs: list[Job] = []  # Waiting or running, the oldest first.
        self._lock = threading.Lock()

    @contextmanager
    def turn(
        self, address: str = "", cookies: str = "", only: Worker | None = None
    ) -> Iterator[Worker]:
        """Wait for a worker, and keep it until the block ends. The site itself has no address."""
        job = Job(address, cookies, [only] if only else self.workers)
        with self._lock:
            if not self._has_place(job):
                raise Busy(FULL)
            self._jobs.append(job)
            self._hand_out_workers()
        try:
            job.has_turn.wait(limits.QUEUE_SECONDS)
            if not job.worker:
                raise Busy(FULL)
            yield job.worker
        finally:
            with self._lock:
                self._jobs.remove(job)
                self._hand_out_workers(just_served=address)

    def stop_idle_workers(self, seconds: float, but: Worker | None = None) -> None:
        with self._lock:
            for worker in self._free(self.workers):
                worker.notice_death()
                if worker is not but and time.monotonic() - worker.last_used >= seconds:
                    worker.stop()

    def can_do_jobs(self) -> bool:
        """Whether the first worker's last start worked. Until one has, each call tries again."""
        first = self.workers[0]
        if not first.can_start and self._free([first]):
            with suppress(Refusal), self.turn(only=first):
                if not first.can_start:  # Another call may have found out meanwhile.
                    first.run(os.getpid)
                    first.stop()
        return first.can_start is not False

    def _has_place(self, job: Job) -> bool:
        return (
            len(self._jobs) < limits.QUEUE_PLACES
            and sum(each.address == job.address for each in self._jobs) < limits.JOBS_PER_ADDRESS
            and sum(map(job.shares_browser_with, self._jobs)) < limits.JOBS_PER_BROWSER
        )

    def _hand_out_workers(self, just_served: str | None = None) -> None:
        """A class may use every worker, but then the next one goes to any other address."""
        while self._free(self.workers) and (ready := list(filter(self._may_start, self._jobs))):
            served = {just_served, *(job.address for job in self._jobs if job.worker)}
            job = next((job for job in ready if job.address not in served), ready[0])
            job.worker = self._free(job.choices)[0]  # Always the first, so that the others can go.
            job.has_turn.set()

    def _may_start(self, job: Job) -> bool:
        """A browser leaves as many workers free as it already has."""
        own = sum(job.shares_browser_with(each) for each in self._jobs if each.worker)
        return not job.worker and len(self._free(job.choices)) > own

    def _free(self, workers: Sequence[Worker]) -> list[Worker]:
        taken = {job.worker for job in self._jobs}
        return [worker for worker in workers if worker not in taken]
