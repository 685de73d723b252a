"""How endless games loop."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from cards.engine import Game, Rules, Setup
from cards.simulation import Simulation
from cards.simulation.reporting import exports
from cards.simulation.results import Results
from cards.simulation.tally import Tally
from tests.pages import links_in, stored_run, text_of
from tests.simulation.samples import played

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("kernel")]

SETUP = Setup(seed=1, rules=Rules(pickup="player1-first"))


@pytest.mark.parametrize("rules", [SETUP.rules, Rules(pickup="as-played", deck=32, players=3)])
def test_the_lengths_are_those_of_the_readable_engine(rules):
    setup = replace(SETUP, rules=rules)
    loops = {n: Game(replace(setup, game=n)).loop for n in range(1, 61)}
    lengths = {number: loop.length for number, loop in loops.items() if loop}
    first = {length: number for number, length in reversed(lengths.items())}
    commonest = sorted(Counter(lengths.values()).items(), key=lambda pair: (-pair[1], pair[0]))
    assert Simulation(60, setup).calculate()["loops"] == {
        "longest": {"length": max(first), "game": first[max(first)]},
        "commonest": [
            {"length": length, "games": games, "first_game": first[length]}
            for length, games in commonest[:10]
        ],
    }


def test_a_run_with_no_endless_game_has_no_loops():
    assert Simulation(20, Setup(seed=1)).calculate()["loops"] is None


def test_a_run_begun_before_loops_were_gathered_gives_none_of_them():
    saved = played(20, SETUP).tally.save()
    del saved["loops"]
    tally = Tally.restore(saved)
    tally.merge(played(20, SETUP).tally)
    summary = exports.summary(Results(SETUP, Tally.restore(tally.save())))
    assert summary["endless"] and summary["loops"] is None


def test_the_csv_numbers_the_commonest_lengths():
    assert "\nloops.commonest.1.length,52\n" in exports.summary_csv(played(50, SETUP))


@pytest.mark.slow
def test_each_length_opens_a_game_with_that_loop_and_leads_to_its_start(client):
    page = client.get(stored_run(60, SETUP).get_absolute_url())
    assert "that loop is 52 battles long" in text_of(page)
    for length, games in page.context["questions"][0].views[0][0].rows:
        replay = client.get(games.link)
        assert f"a loop of {length.text} battles" in text_of(replay)
    assert 'class="loop"' in replay.text
    (start,) = (link for link in links_in(replay, "?") if re.search(r"battle=\d+$", link))
    opened = client.get(f"/replay/{start}")
    assert opened.context["scene"].battles == replay.context["ended"].loop.start + 1
