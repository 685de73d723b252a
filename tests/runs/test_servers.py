"""Real server processes on the test database."""

import pytest

from cards.models import Run
from scripts.support.server import Server, Visitor, wait_until
from tests.runs.site import database_url, ended, fresh, is_undisturbed, stored

pytestmark = [
    pytest.mark.slow,
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("kernel"),
]

GAMES = 3_000_000


def server(folder):
    folder.mkdir(exist_ok=True)
    return Server(folder, DATABASE_URL=database_url(), WAR_THREADS=1)


def played_past(run, games):
    wait_until(lambda: fresh(run).games_played > games)
    return fresh(run)


def test_a_run_survives_sigkill_and_ends_with_the_undisturbed_result(tmp_path):
    with server(tmp_path) as site:
        link = Visitor(site.url).post("/simulate/", {"games": GAMES, "seed": 7}).path
        run = played_past(Run.objects.get(), 10_000)
        site.kill()
        assert fresh(run).is_running
        site.start()
        run = ended(run)
        assert "Half of all games" in Visitor(site.url).get(link).text
        assert site.log == ""
    assert (run.state, run.games_played) == ("done", GAMES)
    assert is_undisturbed(run)


def test_of_two_servers_one_holds_a_run_and_the_other_takes_over_after_a_crash(tmp_path):
    run = stored(10**9)
    with server(tmp_path / "first") as first:
        holder = played_past(run, 0).leased_to
        with server(tmp_path / "second") as second:
            # Once the second has looked for runs, it has had its chance to take this one.
            def second_has_looked():
                return ended(stored(1)).leased_to != holder

            wait_until(second_has_looked)
            assert fresh(run).leased_to == holder
            first.kill()
            checkpoint = fresh(run).games_played
            wait_until(lambda: fresh(run).leased_to != holder)
            assert fresh(run).games_played >= checkpoint
            played_past(run, fresh(run).games_played).stop()
            assert second.log == ""
    assert is_undisturbed(fresh(run))
