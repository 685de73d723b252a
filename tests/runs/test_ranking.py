"""Which rule changes the game most."""

import io
from dataclasses import replace
from statistics import fmean

import pytest
from PIL import Image

from cards import limits
from cards.engine import Game, Rules, Setup
from cards.models import Run
from cards.simulation.ranking import ranking
from tests.pages import HTMX, filled_in, links_in, stored_run, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("kernel")]


@pytest.mark.slow
def test_the_ranking_of_classic_is_the_same_for_ever(client):
    url = f"/compare/{stored_run(5, Setup(seed=1)).id}/all/"
    page = client.get(f"{url}?answer")
    rows = {row.label: row for row in page.context["rows"]}
    means = [row.results.battles.mean for row in rows.values()]
    assert (len(rows), means) == (29, sorted(means))
    assert sum(row.results.tally.work for row in rows.values()) == 82_502_714
    for label, battles in [
        ("Deck: 32 cards, from 7", 71),
        ("Goal: 40 cards", 85),
        ("Cards face down: 5 cards", 173),
    ]:
        assert rows[label].results.battles.mean == pytest.approx(battles, rel=0.03)
    assert "never end" in rows["Picking up: Player 1's cards first"].warning
    assert "never end" in rows["Picking up: Winner's cards first"].warning
    assert not rows["Picking up: On a side pile"].warning
    assert "“Deck: 32 cards, from 7” (71 battles) and “Goal: 40 cards”" in text_of(page)
    assert Image.open(io.BytesIO(client.get(f"{url}preview.png").content)).size == (1200, 630)


def test_the_page_opens_before_any_game_is_played(client, monkeypatch):
    url = f"/compare/{stored_run(1).id}/all/"
    monkeypatch.delattr("cards.site.runs.views.ranking.ranking")
    assert links_in(client.get(url), "?") == ["?answer"]


def test_each_row_agrees_with_the_readable_engine(monkeypatch):
    monkeypatch.setattr(limits, "RANKING_GAMES", 8)
    for _, results in ranking(Setup(seed=3, rules=Rules(deck=32))):
        games = [Game(replace(results.setup, game=number)).play() for number in range(1, 9)]
        ended = [game.battles for game in games if game.outcome in ("win", "draw")]
        assert results.battles.mean == pytest.approx(fmean(ended))


@pytest.mark.parametrize(
    "setup",
    [
        Setup(seed=1, rules=Rules.preset("quick", deck=36)),
        Setup(seed=1, rules=Rules(pickup="high-first,shuffled", jokers=True, max_battles=9)),
        Setup(seed=1, rules=Rules(pickup="player1-first"), hands=("2C 4C", "5C 3C")),
    ],
)
@pytest.mark.slow
def test_each_row_leads_to_the_form_that_plays_just_that_change(client, monkeypatch, setup):
    monkeypatch.setattr(limits, "RANKING_GAMES", 3)
    url = f"/compare/{stored_run(1, setup).id}/"
    links = links_in(client.get(f"{url}all/?answer"), f"{url}?")
    for link in links:
        client.post(url, filled_in(client.get(link)))
    started = [run.setup for run in Run.objects.order_by("created")[1:]]
    tried = [trial.results.setup for trial in ranking(setup) if trial.change]
    expected = {(changed.rules, changed.hands) for changed in tried}
    assert {(each.rules, each.hands) for each in started} == expected


def test_long_games_are_played_only_so_far(monkeypatch):
    monkeypatch.setattr(limits, "RANKING_FLIPS", 5_000)
    assert max(trial.results.games for trial in ranking(Setup(seed=1))) == 256


@pytest.mark.parametrize(
    ("rules", "hands", "words"),
    [
        ({"pickup": "player1-first"}, None, "% of games never end. Every game ended with “Most"),
        ({}, ("K Q", "5 3"), "takes 2 battles. No change under which every game ended"),
        ({"goal": 40}, None, "“Deck: 36 cards, from 6”, because the other rules or the hands"),
    ],
)
def test_a_ranking_says_what_it_cannot_compare(client, monkeypatch, rules, hands, words):
    monkeypatch.setattr(limits, "RANKING_GAMES", 100)
    run = stored_run(1, Setup(seed=77, rules=Rules(**rules), hands=hands))
    assert words in text_of(client.get(f"/compare/{run.id}/all/?answer", headers=HTMX))
