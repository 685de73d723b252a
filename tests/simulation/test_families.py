"""The kernel is loaded a family of rules at a time, and playing a chunk never loads one."""

import threading
from unittest.mock import Mock

import pytest

from cards.engine import Rules, Setup
from cards.simulation.execution import workers
from cards.simulation.execution.chunk import Chunk, play_on_engine
from cards.simulation.execution.engines import Kernel
from cards.simulation.execution.families import GENERAL, SHUFFLED
from cards.simulation.execution.workers import HERE, Threads
from cards.simulation.kernel import chunks as compiled

CLASSIC, FOUR = Setup(seed=1), Setup(rules=Rules(players=4), seed=1)


@pytest.fixture
def fresh(monkeypatch):
    """This process's kernel as at its start, with stand-ins for compiling and for playing."""
    monkeypatch.setattr(compiled, "kernel_for", Mock())
    monkeypatch.setattr(compiled, "play_on_kernel", Mock(side_effect=play_on_engine))
    monkeypatch.setattr(workers, "KERNEL", Kernel())
    return workers.KERNEL


def test_a_run_waits_only_for_its_own_family(fresh):
    fresh.load_unless(threading.Event(), CLASSIC)
    compiled.kernel_for.assert_called_once_with(SHUFFLED)
    assert (HERE.is_fast_for(CLASSIC), HERE.is_fast_for(FOUR)) == (True, False)


def test_a_family_that_is_not_loaded_is_played_on_the_engine(fresh):
    fresh.load([SHUFFLED])
    classic, four = Chunk(CLASSIC, 1, 1), Chunk(FOUR, 1, 1)
    assert [HERE.submit(chunk).result().tally.games for chunk in (classic, four)] == [1, 1]
    compiled.play_on_kernel.assert_called_once_with(classic)


def test_classic_is_fast_before_the_other_rules_begin_to_compile(fresh):
    seen = []
    compiled.kernel_for.side_effect = lambda family: seen.append(
        (family, HERE.is_fast_for(CLASSIC))
    )
    assert fresh.load()
    assert seen == [(SHUFFLED, False), (GENERAL, True)]
    assert HERE.is_fast_for(FOUR)


def test_a_family_that_fails_leaves_the_other_in_use(fresh):
    compiled.kernel_for.side_effect = [None, MemoryError()]
    assert not fresh.load()
    assert (fresh.failure, HERE.is_fast_for(CLASSIC)) == ("MemoryError", True)


def test_more_threads_wait_only_for_their_own_family(fresh):
    fresh.load([SHUFFLED])
    assert [Threads(3).width_for(setup) for setup in (CLASSIC, FOUR)] == [3, 1]
