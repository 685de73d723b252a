"""The compiled kernel plays exactly the games of the readable engine."""

import os
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cards
from cards.engine import Deck, Rules, Setup
from cards.engine.options import PRESETS
from cards.engine.stream import MAX_SEED
from cards.simulation.execution.chunk import Chunk, play_on_engine
from cards.simulation.kernel import chunks, compiling
from cards.simulation.kernel.chunks import play_on_kernel
from cards.simulation.kernel.lanes import LANES
from cards.simulation.kernel.sheet import LINES
from cards.simulation.kernel.state import COINS_AT_HAND
from cards.simulation.tally import ENDLESS, PLAYER_1, UNFINISHED, Tally
from tests.strategies import (
    FIXED_PICKUPS,
    RANDOM_PICKUPS,
    dealt_setups,
    examples,
    rule_sets,
    seeds,
    typed_setups,
)

pytestmark = pytest.mark.slow

PICKUPS = RANDOM_PICKUPS + FIXED_PICKUPS


def battle_limit(battles):
    """A lower limit makes unfinished games common, and spares the readable engine long loops."""
    return patch("cards.engine.game.BATTLE_LIMIT", battles)


def play_on_both(setup, first=1, count=1):
    chunk = Chunk(setup, first, count, keep_rows=True)
    played, expected = play_on_kernel(chunk), play_on_engine(chunk)
    assert (played.rows, played.flips) == (expected.rows, expected.flips)
    assert played.tally.save() == expected.tally.save()
    return played


@st.composite
def large_typed_setups(draw):
    """Up to 54 cards of a few ranks, cut anywhere, so that a hand may start past the goal."""
    rules, count = draw(rule_sets()), draw(st.just(54) | st.integers(15, 54))
    pool = draw(st.lists(st.sampled_from(list(Deck(rules, seed=0))), min_size=2, max_size=8))
    typed = tuple(draw(st.lists(st.sampled_from(pool), min_size=count, max_size=count)))
    between = rules.players - 1
    cuts = draw(st.sets(st.integers(1, count - 1), min_size=between, max_size=between))
    return Setup(
        rules=replace(rules, goal=draw(st.none() | st.integers(count // 2 + 1, count))),
        seed=draw(seeds),
        hands=tuple(typed[start:end] for start, end in pairwise([0, *sorted(cuts), count])),
        shuffle_hands=draw(st.booleans()),
        swapped=draw(st.booleans()),
    )


@examples(900)
@given(
    setup=typed_setups() | large_typed_setups() | dealt_setups(PICKUPS),
    first=st.integers(1, MAX_SEED - 2),
    limit=st.just(1500) | st.integers(1, 200),
)
def test_any_setup_is_played_as_on_the_engine(setup, first, limit):
    with battle_limit(limit):
        play_on_both(setup, first, count=3)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("preset", PRESETS)
def test_presets_are_played_as_on_the_engine_when_lanes_are_reused(preset, players):
    play_on_both(Setup(rules=Rules.preset(preset, players=players), seed=5), count=2 * LANES)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("pickup", ["shuffled", "player1-first"])
@pytest.mark.parametrize("max_battles", [None, 39, 40, 41])
def test_a_chunk_cuts_its_games_short_as_on_the_engine(players, pickup, max_battles):
    setup = Setup(rules=Rules(players=players, pickup=pickup, max_battles=max_battles), seed=7)
    chunk = Chunk(setup, 1, 10, keep_rows=True, battle_limit=40)
    assert play_on_kernel(chunk) == play_on_engine(chunk)


def test_four_players_take_about_290_battles():
    played = play_on_kernel(Chunk(Setup(rules=Rules(players=4), seed=1), 1, 200_000))
    battles = played.tally.work
    assert battles / 200_000 == pytest.approx(290.2, abs=2)
    assert (played.flips - battles) / 200_000 == pytest.approx(20.52, abs=0.12)


def test_picking_up_high_cards_first_beats_shuffling_them():
    setup = Setup(rules=Rules(pickup="high-first,shuffled"), seed=1)
    results = play_on_kernel(Chunk(setup, 1, 200_000)).tally.results.counts
    assert results[PLAYER_1] / 200_000 == pytest.approx(0.628, abs=0.004)


@pytest.mark.parametrize("pickup", PICKUPS)
@pytest.mark.parametrize("face_down", range(6))
def test_every_size_of_war_is_picked_up_as_on_the_engine(pickup, face_down):
    with battle_limit(300):
        play_on_both(Setup(rules=Rules(pickup=pickup, face_down=face_down), seed=2), count=4)


def test_whole_deck_loops_are_found_under_the_real_limit():
    played = play_on_both(Setup(rules=Rules(pickup="player1-first"), seed=1), count=16)
    assert played.tally.results.counts[ENDLESS] > 0


@pytest.mark.parametrize(
    "rules", [Rules(pickup="player1-first", deck=32, players=players) for players in (2, 3, 4)]
)
def test_loops_of_many_lengths_are_measured_as_on_the_engine(rules):
    with battle_limit(3000):
        played = play_on_both(Setup(rules=rules, seed=3), count=40)
    assert played.tally.results.counts[ENDLESS] > 0


@pytest.mark.parametrize("players", [2, 3])
def test_a_game_goes_on_past_the_coins_that_were_tossed_ahead(players):
    played = play_on_both(Setup(rules=Rules(players=players, face_down=0), seed=1), count=40)
    assert max(played.tally.battles.counts) > 2 * COINS_AT_HAND


def test_the_deepest_possible_war_is_counted():
    rules = Rules(face_down=0, short="last-card-stays")
    played = play_on_both(Setup(rules=rules, hands=("7H", "7S " * 53)))
    assert played.tally.war_depths == {52: 1}


@pytest.mark.parametrize(("limit", "result"), [(5, UNFINISHED), (6, ENDLESS), (7, ENDLESS)])
def test_a_loop_counts_only_if_its_first_lap_ends_within_the_limit(limit, result):
    with battle_limit(limit):
        played = play_on_both(Setup(rules=Rules(pickup="player1-first"), hands=("2C 4C", "5C 3C")))
    assert played.rows == [(result, min(limit, 6), 0, 0, 0, 6)]


@pytest.mark.parametrize("pickup", PICKUPS)
def test_a_game_may_be_won_in_the_last_battle_allowed(pickup):
    setup = Setup(rules=Rules(pickup=pickup), seed=1)
    [whole_game] = play_on_both(setup).rows
    battles = whole_game[1]
    with battle_limit(battles):
        assert play_on_both(setup).rows == [whole_game]
    with battle_limit(battles - 1):
        assert play_on_both(setup).rows[0][:2] == (UNFINISHED, battles - 1)


def test_the_highest_game_numbers_are_kept_exactly():
    played = play_on_both(Setup(seed=MAX_SEED), first=MAX_SEED)
    assert list(played.tally.results.first_game.values()) == [MAX_SEED]


def test_a_chunk_of_no_games_is_an_empty_tally():
    assert play_on_both(Setup(), count=0).tally == Tally()


def test_rows_are_kept_only_on_request():
    assert play_on_kernel(Chunk(Setup(), 1, 10)).rows == []


@pytest.mark.parametrize("pickup", ["shuffled", "won-pile", "player1-first"])
def test_neither_cuts_nor_threads_change_the_result(pickup):
    setup = Setup(rules=Rules(pickup=pickup), seed=3)
    cuts = [1, 2, 30, 64, 700, 701, 2001]
    pieces = [Chunk(setup, first, end - first, keep_rows=True) for first, end in pairwise(cuts)]
    tally, rows = Tally(), []
    with ThreadPoolExecutor(4) as pool:
        for played in pool.map(play_on_kernel, pieces):
            tally.merge(played.tally)
            rows += played.rows
    whole = play_on_kernel(Chunk(setup, 1, 2000, keep_rows=True))
    assert (tally, rows) == (whole.tally, whole.rows)


@pytest.mark.parametrize("pickup", ["shuffled", "winner-first"])
def test_a_chunk_goes_on_when_its_sheet_is_full(monkeypatch, pickup):
    chunk = Chunk(Setup(rules=Rules(pickup=pickup), seed=4), 1, 300, keep_rows=True)
    on_one_sheet, blank_sheet, sheets = play_on_kernel(chunk), chunks.blank_sheet, []

    def nearly_full_sheet(rows):
        sheets.append(blank_sheet(rows))
        sheets[-1].totals["lines_used"] = LINES // 2 - 20
        return sheets[-1]

    monkeypatch.setattr(chunks, "blank_sheet", nearly_full_sheet)
    assert play_on_kernel(chunk) == on_one_sheet
    assert len(sheets) > 1


@pytest.fixture
def copied_package(tmp_path):
    source, ignore = Path(cards.__file__).parent, shutil.ignore_patterns("__pycache__")
    return shutil.copytree(source, tmp_path / "cards", ignore=ignore)


def test_an_edit_to_any_source_changes_the_cache_key(monkeypatch, copied_package):
    kernel, stream = copied_package / "simulation/kernel", copied_package / "engine/stream.py"
    monkeypatch.setattr(compiling, "__file__", str(kernel / "compiling.py"))
    monkeypatch.setattr("cards.engine.stream.__file__", str(stream))
    for path in [*kernel.glob("*.py"), stream]:
        before = compiling._digest_of_sources()
        path.write_bytes(path.read_bytes() + b"\n")
        assert compiling._digest_of_sources() != before


PLAY_PICKLED_CHUNKS = """
import pickle, sys
from cards.simulation.kernel.chunks import play_on_kernel
pickle.dump([play_on_kernel(chunk) for chunk in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)
"""


def test_a_plain_processor_with_nowhere_to_cache_plays_the_same_games(tmp_path, copied_package):
    """Two cases share this test because each costs a compilation of every family."""
    # A file where a folder should be stops even the superuser.
    blocked = copied_package / "simulation/kernel/__pycache__"
    blocked.touch()
    folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    rules = [*map(Rules.preset, PRESETS), *(Rules(pickup=pickup) for pickup in FIXED_PICKUPS)]
    rules += [Rules(players=3), Rules(players=4, pickup="won-pile")]
    work = [Chunk(Setup(rules=each, seed=6), 1, 200, keep_rows=True) for each in rules]
    done = subprocess.run(
        [sys.executable, "-c", PLAY_PICKLED_CHUNKS],
        input=pickle.dumps(work),
        stdout=subprocess.PIPE,
        cwd=tmp_path,
        env=os.environ | folders | {"NUMBA_CPU_NAME": "generic", "PYTHONPATH": str(tmp_path)},
        check=True,
    )
    assert pickle.loads(done.stdout) == [play_on_kernel(chunk) for chunk in work]
    assert not list(tmp_path.rglob("*.nbi"))
