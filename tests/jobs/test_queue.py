"""The queue, and its real worker processes."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import psutil
import pytest

from cards import limits
from cards.site.jobs.queue import JobQueue
from cards.site.jobs.worker import Worker
from cards.site.refusals import Busy, TooSlow
from scripts.support.server import is_alive, wait_until
from tests.jobs import work

ANN, BOB, NEWCOMER = ("school", "ann"), ("school", "bob"), ("school", "")
STRANGER = ("home", "cy")


class Line:
    """Visitors who join a queue one after another, and note whose turn comes."""

    def __init__(self, workers):
        self.queue, self.served = JobQueue(workers, work.nothing), []
        self.held, self.threads = ExitStack(), ThreadPoolExecutor(200)

    def hold(self, visitor):
        self.held.enter_context(self.queue.turn(*visitor))

    def join(self, visitor, name=""):
        def take_turn():
            with self.queue.turn(*visitor):
                self.served.append(name)

        before = len(self.queue._jobs)
        turn = self.threads.submit(take_turn)
        wait_until(lambda: turn.done() or len(self.queue._jobs) > before)
        return turn

    def is_refused(self, visitor):
        turn = self.join(visitor)
        return turn.done() and isinstance(turn.exception(), Busy)

    def finish(self):
        self.held.close()
        self.threads.shutdown()
        return "".join(self.served)


def test_the_oldest_job_goes_first_whatever_its_cookies():
    line = Line(workers=1)
    line.hold(BOB)
    for name, visitor in zip("123456", [ANN, NEWCOMER, ANN, NEWCOMER, BOB, NEWCOMER], strict=True):
        line.join(visitor, name)
    assert line.finish() == "123456"


def test_a_class_may_use_every_worker_but_another_address_gets_the_next():
    line = Line(workers=2)
    with line.queue.turn(*ANN):
        line.hold(BOB)
        line.join(NEWCOMER, "1"), line.join(NEWCOMER, "2"), line.join(STRANGER, "s")
    wait_until(lambda: len(line.served) == 3)
    assert line.finish() == "s12"


def test_one_browser_leaves_a_worker_for_the_others():
    line = Line(workers=2)
    line.hold(ANN)
    line.join(ANN, "a")
    line.join(BOB, "b").result()
    assert line.finish() == "ba"


def test_neither_a_browser_nor_an_address_can_fill_the_queue(monkeypatch):
    for name, most in [("JOBS_PER_BROWSER", 2), ("JOBS_PER_ADDRESS", 5), ("QUEUE_PLACES", 6)]:
        monkeypatch.setattr(limits, name, most)
    line = Line(workers=1)
    line.hold(ANN)
    assert [line.is_refused(ANN) for _ in range(2)] == [False, True]
    assert [line.is_refused(NEWCOMER) for _ in range(4)] == [False, False, False, True]
    assert [line.is_refused(STRANGER) for _ in range(2)] == [False, True]
    line.finish()
    assert len(line.served) == 5


@pytest.mark.slow
def test_a_class_with_no_cookies_has_room_behind_a_greedy_classmate():
    line = Line(workers=1)
    line.hold(ANN)
    assert [line.is_refused(ANN) for _ in range(limits.JOBS_PER_BROWSER)][-1]
    assert not any(line.is_refused(NEWCOMER) for _ in range(30))
    line.finish()


def test_a_job_that_waits_too_long_for_its_turn_is_refused_and_never_done(monkeypatch):
    monkeypatch.setattr(limits, "QUEUE_SECONDS", 0.1)
    line = Line(workers=1)
    line.hold(ANN)
    assert isinstance(line.join(BOB, "late").exception(), Busy)
    assert line.finish() == ""


@pytest.fixture
def worker():
    worker = Worker(work.nothing)
    yield worker
    worker.stop()


@pytest.mark.slow
def test_jobs_run_in_another_process_which_outlives_ctrl_c(worker):
    process = worker.run(os.getpid)
    os.kill(process, signal.SIGINT)
    assert worker.run(os.getpid) == process != os.getpid()


@pytest.mark.slow
def test_a_job_is_stopped_at_the_time_limit(worker, tmp_path, monkeypatch):
    process = psutil.Process(worker.run(os.getpid))
    with monkeypatch.context() as patch, pytest.raises(TooSlow):
        patch.setattr(limits, "JOB_SECONDS", 0.2)
        worker.run(partial(work.until_it_exists, tmp_path / "never"))
    assert not is_alive(process)
    assert worker.run(os.getpid) != process.pid


@pytest.mark.slow
@pytest.mark.parametrize(
    ("job", "cause"), [(partial(os._exit, 1), "died"), (partial(int, "x"), "invalid literal")]
)
def test_a_worker_that_fails_in_a_job_costs_only_that_job(worker, job, cause):
    with pytest.raises(Busy, match="could not finish") as refusal:
        worker.run(job)
    assert cause in str(refusal.value.__cause__)
    assert worker.run(os.getpid)


@pytest.mark.slow
def test_a_worker_that_dies_idle_costs_only_a_line_in_the_log(worker, caplog):
    process = psutil.Process(worker.run(os.getpid))
    process.kill()
    wait_until(lambda: process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1)
    assert worker.run(os.getpid) != process.pid
    assert caplog.messages == ["A worker process died, with exit code -9."]


@pytest.mark.slow
def test_only_a_worker_that_has_been_idle_for_long_goes():
    queue = JobQueue(1, work.nothing)
    with queue.turn(*ANN) as worker:
        process = psutil.Process(worker.run(os.getpid))
        queue.stop_idle_workers(0)
    queue.stop_idle_workers(3600)
    queue.stop_idle_workers(0, but=worker)
    assert is_alive(process)
    queue.stop_idle_workers(0)
    assert not is_alive(process)


def test_busy_workers_are_healthy():
    queue = JobQueue(1, work.nothing)
    with queue.turn(*ANN):
        assert queue.can_do_jobs()
