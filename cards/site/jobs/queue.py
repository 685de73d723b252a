"""The one queue of jobs: bounded, fair, and with a time limit."""

import logging
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from cards import limits
from cards.site.refusals import Busy, Refusal

from .worker import JobFailed, Worker

logger = logging.getLogger(__name__)

T = TypeVar("T")

FULL = "The site has too much to do just now. Nothing is lost. Please try again in a moment."


class Visitor(NamedTuple):
    address: str  # A whole school may share one.
    browser: str  # Its cookies.


class Places:
    """Shares out something that there is only so much of.

    A visitor gets more only while more is free than they and their address already hold.
    So one browser never takes much over a third, nor one address much over half.
    """

    def __init__(self, total: int) -> None:
        self._free = total
        self._by_visitor: Counter[Visitor] = Counter()
        self._by_address: Counter[str] = Counter()
        self._lock = threading.Lock()

    def held_by(self, visitor: Visitor) -> int:
        """What the visitor holds, plus what their whole address holds, the visitor included."""
        return self._by_visitor[visitor] + self._by_address[visitor.address]

    def take(self, visitor: Visitor, amount: int = 1) -> bool:
        with self._lock:
            if self._free <= self.held_by(visitor):
                return False
            self._free -= amount
            self._by_visitor += {visitor: amount}
            self._by_address += {visitor.address: amount}
            return True

    def give_back(self, visitor: Visitor, amount: int = 1) -> None:
        with self._lock:
            self._free += amount
            self._by_visitor -= {visitor: amount}
            self._by_address -= {visitor.address: amount}


class TooSlow(Refusal):
    status, title = 422, "That takes too long"


@dataclass(eq=False)
class Job(Generic[T]):
    visitor: Visitor
    call: Callable[[], T]
    future: Future[T] = field(default_factory=Future)

    def result(self) -> T:
        """Wait for it. A job that is kept too long from its turn is refused."""
        wait([self.future], limits.QUEUE_SECONDS)
        if self.future.cancel():  # Which fails once it has started.
            raise Busy(FULL)
        return self.future.result()


class JobQueue:
    def __init__(self, prepare: Callable[[], None]) -> None:
        """Each worker process calls `prepare` before its first job."""
        self._workers = [Worker(prepare) for _ in range(limits.WORKERS)]
        self._idle = list(self._workers)  # The last to be used is used first: its caches are warm.
        self._places = Places(limits.QUEUE_PLACES)
        self._waiting: list[Job[Any]] = []
        self._running: Counter[Visitor] = Counter()
        self._lock = threading.Lock()

    def submit(self, visitor: Visitor, call: Callable[[], T]) -> Job[T]:
        if not self._places.take(visitor):
            raise Busy(FULL)
        job = Job(visitor, call)
        job.future.add_done_callback(lambda _: self._places.give_back(visitor))
        with self._lock:
            self._waiting.append(job)
            self._start_jobs()
        return job

    def stop_workers(self) -> None:
        """New ones start with the next jobs."""
        for worker in self._workers:
            worker.stop()

    def _start_jobs(self) -> None:
        self._waiting = [job for job in self._waiting if not job.future.cancelled()]
        while job := self._whose_turn():
            self._waiting.remove(job)
            if job.future.set_running_or_notify_cancel():
                self._running[job.visitor] += 1
                worker = self._idle.pop()
                threading.Thread(target=self._run, args=(job, worker), daemon=True).start()

    def _whose_turn(self) -> Job[Any] | None:
        """The visitor who holds the fewest places, unless they have half the workers already.

        Of their jobs the newest goes first, since they may have stopped waiting for the others.
        """
        newest = {job.visitor: job for job in self._waiting}
        allowed = [visitor for visitor in newest if self._running[visitor] < len(self._idle)]
        return newest[min(allowed, key=self._places.held_by)] if allowed else None

    def _run(self, job: Job[T], worker: Worker) -> None:
        try:
            result = _do(job, worker)
        except Exception as error:
            self._free(job, worker)
            job.future.set_exception(error)
        else:
            self._free(job, worker)  # First, so that this visitor's next job finds the same worker.
            job.future.set_result(result)

    def _free(self, job: Job[Any], worker: Worker) -> None:
        with self._lock:
            self._idle.append(worker)
            self._running -= {job.visitor: 1}
            self._start_jobs()


def _do(job: Job[T], worker: Worker) -> T:
    try:
        return worker.run(job.call, limits.JOB_SECONDS)
    except TimeoutError:
        raise TooSlow(
            f"The site stopped after {limits.JOB_SECONDS} seconds of work on it. "
            "Please ask for less, or try again later."
        ) from None
    except JobFailed as error:
        logger.warning("A job did not end: %s", error)
        raise Busy("The site could not finish that. Please try again.") from None
