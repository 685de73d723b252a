"""When a run leaves the readable engine for the kernel. `benchmarks.speed counts` times it."""

import pytest

from cards.engine import Rules, Setup
from cards.simulation import Simulation, simulation
from cards.simulation.execution.chunk import Chunk
from cards.simulation.execution.engines import Kernel
from cards.simulation.simulation import opening_games

CLASSIC = Setup(seed=1)
LOOPING = Setup(rules=Rules(pickup="player1-first"), seed=1)
KINDS = {  # A setup, a tiny number of its games, and a number that would take a few seconds.
    "classic": (CLASSIC, 100, 3000),
    "four players": (Setup(rules=Rules(players=4), seed=1), 100, 3000),
    "won pile": (Setup(rules=Rules(pickup="won-pile"), seed=1), 100, 3000),
    "loops": (LOOPING, 10, 300),
    "few battles": (Setup(rules=Rules.preset("sprint"), seed=1), 500, 15_000),
    "typed hands": (Setup(hands=("AS", "KS"), seed=1), 1000, 30_000),
}


@pytest.fixture
def unloaded(monkeypatch):
    """The kernel as a new process finds it."""
    monkeypatch.setattr(simulation, "KERNEL", fresh := Kernel())
    return fresh


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_tiny_run_never_loads_the_kernel(unloaded, kind):
    setup, tiny, _ = KINDS[kind]
    for games in (1, tiny):
        assert Simulation(games, setup).simulate().tally.games == games
    assert not unloaded.is_ready_for(setup)


@pytest.mark.parametrize("kind", KINDS)
def test_a_run_of_a_few_seconds_soon_leaves_the_readable_engine(kind):
    setup, _, games = KINDS[kind]
    opened = opening_games(setup, 1, games, keep_rows=False)
    cost = sum(simulation.DEAL_COST + played.flips for played in opened)
    assert 0 < cost < simulation.LOADING_COST / 10


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_the_change_of_engine_changes_no_result(kernel, unloaded, kind):
    setup, _, games = KINDS[kind]
    assert Simulation(games, setup).simulate().tally == kernel.play(Chunk(setup, 1, games)).tally
    assert unloaded.is_ready_for(setup)


@pytest.mark.slow
def test_a_long_first_game_does_not_make_a_tiny_run_load_the_kernel(kernel):
    longest = kernel.play(Chunk(CLASSIC, 1, 5000)).tally.flips
    flips = max(longest.counts)
    assert flips * 200 > simulation.LOADING_COST
    first = longest.first_game[flips]
    assert len(list(opening_games(CLASSIC, first, first + 199, keep_rows=False))) == 200


@pytest.mark.slow
def test_a_very_long_game_is_left_to_the_kernel_and_played_whole(kernel, unloaded, monkeypatch):
    monkeypatch.setattr(simulation, "LONGEST_GAME", 300)
    assert Simulation(10, LOOPING).simulate().tally == kernel.play(Chunk(LOOPING, 1, 10)).tally
    assert unloaded.is_ready_for(LOOPING)
