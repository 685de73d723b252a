import doctest
import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards import engine, simulation
from cards.engine import Rules, Setup, WarError
from cards.simulation import Simulation
from cards.simulation.execution import batch
from cards.simulation.execution.batch import Batch
from cards.simulation.execution.chunk import Chunk, play_on_engine
from cards.simulation.execution.workers import Workers
from cards.simulation.reporting import exports
from cards.simulation.results import Results
from cards.simulation.tally import Tally
from scripts.support.server import ROOT
from tests.simulation.samples import LOOP
from tests.strategies import examples

MIXED = Setup(rules=Rules(pickup="player1-first", deck=32, short="draw"), seed=2)


def as_bytes(setup, tally):
    results = Results(setup, tally)
    formats = (exports.summary_json, exports.summary_csv, exports.histograms_csv)
    return [write(results) for write in formats], json.dumps(tally.save())


@examples(25)
@given(cuts=st.sets(st.integers(2, 200), max_size=5), order=st.randoms())
@pytest.mark.slow
def test_tallies_merge_alike_however_the_games_are_cut_and_ordered(kernel, cuts, order):
    ranges = list(pairwise([1, *sorted(cuts), 201]))
    order.shuffle(ranges)
    merged = Tally()
    for first, stop in ranges:
        merged.merge(kernel.play(Chunk(MIXED, first, stop - first)).tally)
    assert as_bytes(MIXED, merged) == as_bytes(MIXED, kernel.play(Chunk(MIXED, 1, 200)).tally)


@pytest.mark.parametrize("games", [0, 40])
def test_a_tally_that_is_saved_and_restored_goes_on_the_same(games):
    tally = play_on_engine(Chunk(MIXED, 1, games)).tally
    restored = Tally.restore(json.loads(json.dumps(tally.save())))
    assert restored == tally
    list(Batch(MIXED, 60, tally=restored).play(Workers()))
    assert restored == play_on_engine(Chunk(MIXED, 1, 60)).tally


def test_a_tally_from_a_later_release_is_refused():
    with pytest.raises(WarError, match="version"):
        Tally.restore(Tally().save() | {"version": 2})


@pytest.mark.parametrize(("threads", "battles"), [(1, 30_000), (2, 10**9), (7, 100_000)])
@pytest.mark.slow
def test_threads_and_chunk_sizes_change_no_byte(kernel, monkeypatch, threads, battles):
    monkeypatch.setattr(batch, "FAST_CHUNK_WORK", battles)
    setup = Setup(seed=2)
    tally = Simulation(20_000, setup, threads=threads).simulate().tally
    assert as_bytes(setup, tally) == as_bytes(setup, kernel.play(Chunk(setup, 1, 20_000)).tally)


@pytest.mark.slow
def test_costly_rules_get_fewer_games_in_a_chunk(kernel, monkeypatch):
    monkeypatch.setattr(batch, "FAST_CHUNK_WORK", 200_000)

    def largest_chunk(rules):
        chunks = Batch(Setup(rules=rules, seed=2), 3000).play(Workers())
        return max(played.tally.games for played in chunks)

    assert largest_chunk(Rules(face_down=0)) < largest_chunk(Rules(goal=40)) / 4


def test_games_are_played_once_however_often_they_are_asked_for(capsys):
    run = Simulation(20, Setup(seed=2))
    assert run.calculate() == run.simulate().simulate().calculate()
    run.report()
    assert capsys.readouterr().out.startswith("War: 20 games, classic rules")


def test_a_deal_that_can_go_only_one_way_is_played_once():
    found = Simulation(10**12, LOOP).calculate()
    assert (found["games"], found["deterministic"]) == (1, True)


@pytest.mark.parametrize(
    "wrong",
    [
        *({"n": n} for n in (0, 10**12 + 1, 1.5, "10", True)),
        {"n": 1, "threads": 0},
        {"n": 1, "setup": Setup(swapped=True)},
    ],
)
def test_a_simulation_that_makes_no_sense_is_refused(wrong):
    with pytest.raises(WarError):
        Simulation(**wrong)


def test_the_library_page_has_true_examples_and_every_public_name():
    page = ROOT / "docs" / "library.md"
    # A blank line is what tells doctest that an example's output has ended.
    text = page.read_text(encoding="utf-8").replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried
    assert not failed
    assert [name for name in engine.__all__ + simulation.__all__ if f"`{name}" not in text] == []
