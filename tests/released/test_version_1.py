"""What users stored in the first formats. The files in 1/ must never be edited."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from cards.engine import Setup
from cards.models import Run
from cards.simulation import Simulation
from cards.site.runs.runner import BackgroundRunner
from scripts.support.server import wait_until
from tests.pages import move, text_of

FILES = Path(__file__).with_name("1")
NOT_GATHERED = {"flips": None, "by_strength_of_player_1": None}


def stored(name):
    return json.loads((FILES / name).read_text())


def holds(new, old):
    """A later release may add keys, but must keep every old one and its value."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    return new == old


@pytest.mark.django_db
def test_a_game_saved_in_a_double_war_goes_on_to_the_same_end(client):
    session = client.session
    session.update(stored("session.json"))
    session.save()
    assert "Double war! 18 cards at stake" in text_of(client.get("/play/"))
    assert "Triple war!" in text_of(move(client))
    ending = text_of(move(client, "finish"))
    assert "You win the game! You hold all 52 cards. It took 414 battles and 23 wars." in ending
    assert "Played 4 Won 3 Longest game 414" in ending


@pytest.fixture
def old_runs():
    """The rows go into the first release's table, and are migrated from there."""
    first = [("cards", "0001_initial")]
    executor = MigrationExecutor(connection)
    executor.migrate(first)
    old_run = executor.loader.project_state(first).apps.get_model("cards", "Run")
    for row in stored("runs.json"):
        fields = row["fields"].items()
        values = {name: old_run._meta.get_field(name).to_python(value) for name, value in fields}
        old_run.objects.create(id=row["pk"], **values)
    call_command("migrate", verbosity=0)


@pytest.mark.django_db(transaction=True)
def test_a_stored_run_opens_with_the_same_results(client, old_runs):
    assert "300 games of War" in text_of(client.get("/results/abcdefghjkmn/"))
    assert holds(client.get("/results/abcdefghjkmn.json").json(), stored("results.json"))


@pytest.mark.django_db(transaction=True)
def test_a_stored_run_goes_without_what_it_did_not_gather(client, old_runs, kernel):
    url = "/results/abcdefghjkmn"
    assert holds(client.get(f"{url}.json").json(), NOT_GATHERED)
    assert "of the games with 0 aces" in text_of(client.get(f"{url}/"))
    statuses = {"/aces.svg": 200, "/samples/": 200, "/flips.svg": 404, "/strength.svg": 404}
    assert {end: client.get(url + end).status_code for end in statuses} == statuses


@pytest.mark.django_db(transaction=True)
def test_a_stored_runs_seed_still_gives_its_results(old_runs):
    run = Run.objects.get(id="abcdefghjkmn")
    assert holds(Simulation(run.games, run.setup).calculate(), stored("results.json"))


@pytest.mark.django_db(transaction=True)
def test_a_run_that_was_under_way_is_finished(client, old_runs):
    runner = BackgroundRunner()
    wait_until(lambda: runner.step() or not Run.objects.get(id="23456789abcd").is_running)
    runner.close()
    expected = Simulation(250, Setup(seed=2026)).calculate()
    assert client.get("/results/23456789abcd.json").json() == expected | NOT_GATHERED
    assert "began before flips" in text_of(client.get("/results/23456789abcd/"))


@pytest.mark.parametrize(("link", "result"), stored("links.json").items())
def test_a_replay_link_opens_the_same_game(client, link, result):
    assert result in text_of(client.get(link))


@pytest.mark.django_db
def test_every_change_to_the_model_has_its_migration():
    try:
        call_command("makemigrations", "--check", "--dry-run", verbosity=0)
    except SystemExit:
        pytest.fail("Run makemigrations.")
