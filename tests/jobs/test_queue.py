"""The queue, with real worker processes."""

import os
import signal
from functools import partial

import psutil
import pytest

from cards import limits
from cards.site.jobs.queue import JobQueue, Places, TooSlow, Visitor
from cards.site.refusals import Busy
from scripts.support.server import is_alive, wait_until
from tests.jobs import work

pytestmark = pytest.mark.slow

ANN, BOB, STRANGER = Visitor("school", "ann"), Visitor("school", "bob"), Visitor("home", "")


@pytest.fixture
def queue_of(monkeypatch):
    queues = []

    def make(workers=4, places=128):
        monkeypatch.setattr(limits, "WORKERS", workers)
        monkeypatch.setattr(limits, "QUEUE_PLACES", places)
        queues.append(JobQueue(work.nothing))
        return queues[-1]

    yield make
    for queue in queues:
        queue.stop_workers()


@pytest.fixture
def bell(tmp_path):
    """A job that lasts until the bell is touched."""
    yield tmp_path / "bell"
    (tmp_path / "bell").touch()


def test_one_browser_gets_a_third_of_the_places_and_its_address_half():
    places = Places(120)
    assert sum(places.take(ANN) for _ in range(120)) == 40
    assert sum(places.take(Visitor("school", str(pupil))) for pupil in range(120)) == 20
    assert places.take(STRANGER)
    places.give_back(ANN, 40)
    assert places.take(ANN)


def test_jobs_run_in_another_process_which_is_used_again(queue_of):
    queue = queue_of()
    processes = {queue.submit(ANN, os.getpid).result() for _ in range(3)}
    assert len(processes) == 1
    assert os.getpid() not in processes


def test_a_full_queue_refuses_at_once_and_has_room_again_afterwards(queue_of, bell):
    queue = queue_of(workers=1, places=6)
    jobs = [queue.submit(ANN, partial(work.until_it_exists, bell)) for _ in range(2)]
    with pytest.raises(Busy, match="too much to do"):
        queue.submit(ANN, os.getpid)
    jobs.append(queue.submit(BOB, os.getpid))
    bell.touch()
    assert all(job.result() for job in jobs)
    assert queue.submit(ANN, os.getpid).result()


def test_whoever_has_asked_for_least_goes_first_with_their_newest_job(queue_of, bell, tmp_path):
    queue, order = queue_of(workers=1), tmp_path / "order"
    jobs = [queue.submit(ANN, partial(work.until_it_exists, bell))]
    for visitor, name in [(ANN, "1"), (ANN, "2"), (BOB, "b"), (STRANGER, "s")]:
        jobs.append(queue.submit(visitor, partial(work.note, order, name)))
    bell.touch()
    for job in jobs:
        job.result()
    assert order.read_text() == "sb21"


def test_one_visitors_long_jobs_leave_a_worker_for_the_others(queue_of, bell):
    queue = queue_of(workers=2)
    long_jobs = [queue.submit(ANN, partial(work.until_it_exists, bell)) for _ in range(5)]
    assert queue.submit(BOB, os.getpid).result()
    assert not any(job.future.done() for job in long_jobs)
    bell.touch()
    assert all(job.result() for job in long_jobs)


def test_a_job_that_waits_too_long_for_its_turn_is_refused_and_never_done(
    queue_of, bell, tmp_path, monkeypatch
):
    queue, order = queue_of(workers=1), tmp_path / "order"
    queue.submit(ANN, partial(work.until_it_exists, bell))
    with monkeypatch.context() as patch, pytest.raises(Busy):
        patch.setattr(limits, "QUEUE_SECONDS", 0.1)
        queue.submit(BOB, partial(work.note, order, "late")).result()
    bell.touch()
    queue.submit(BOB, partial(work.note, order, "next")).result()
    assert order.read_text() == "next"


def test_a_job_is_stopped_at_the_time_limit(queue_of, bell, monkeypatch):
    queue = queue_of(workers=1)
    worker = psutil.Process(queue.submit(ANN, os.getpid).result())
    with monkeypatch.context() as patch, pytest.raises(TooSlow):
        patch.setattr(limits, "JOB_SECONDS", 0.2)
        queue.submit(ANN, partial(work.until_it_exists, bell)).result()
    assert not is_alive(worker)
    assert queue.submit(ANN, os.getpid).result() != worker.pid


def test_a_worker_that_dies_in_a_job_costs_only_that_job(queue_of):
    queue = queue_of(workers=1)
    dying, next_in_line = queue.submit(ANN, partial(os._exit, 1)), queue.submit(BOB, os.getpid)
    with pytest.raises(Busy, match="could not finish"):
        dying.result()
    assert next_in_line.result()


def test_a_worker_that_dies_idle_costs_nothing(queue_of):
    queue = queue_of(workers=1)
    worker = psutil.Process(queue.submit(ANN, os.getpid).result())
    worker.kill()
    wait_until(lambda: worker.status() == psutil.STATUS_ZOMBIE and worker.num_threads() == 1)
    assert queue.submit(ANN, os.getpid).result() != worker.pid


def test_a_worker_outlives_an_error_in_its_job_and_ctrl_c(queue_of, caplog):
    queue = queue_of(workers=1)
    worker = queue.submit(ANN, os.getpid).result()
    os.kill(worker, signal.SIGINT)
    with pytest.raises(Busy):
        queue.submit(ANN, partial(int, "x")).result()
    assert "invalid literal" in caplog.text
    assert queue.submit(ANN, os.getpid).result() == worker
