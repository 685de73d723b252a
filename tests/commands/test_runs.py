import pytest

from cards.models import Run
from tests.commands.running import output, refused
from tests.runs.site import HUGE, database_url, fresh, start, stored

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def site(tmp_path):
    return {"DATABASE_URL": database_url(), "WAR_DATA_DIR": tmp_path}


def test_the_list_shows_every_run_newest_first_even_a_damaged_one(site):
    done, damaged = start(20), stored(HUGE, saved_setup={})
    _, *lines = (line.split() for line in output("runs", "list", **site).splitlines())
    assert [line[:2] + line[4:] for line in lines] == [
        [damaged.id, "running", "0", "1,000,000,000", "Unreadable"],
        [done.id, "done", "20", "20", "Classic", "rules"],
    ]


def test_the_host_can_stop_any_run_once(site):
    run = stored(HUGE)
    assert output("runs", "stop", run.id, **site) == f"Stopped {run.id} after 0 games.\n"
    assert fresh(run).state == "stopped"
    assert "already ended" in refused("runs", "stop", run.id)


def test_the_host_can_delete_one_run(site):
    doomed, kept = start(HUGE), start(1)
    assert output("runs", "delete", doomed.id, **site) == f"Deleted {doomed.id}.\n"
    assert list(Run.objects.all()) == [kept]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["pause"], "invalid choice"),
        (["list", "abc"], "takes no ID"),
        (["stop"], "Give the ID"),
        (["delete", "nö"], 'There is no run "nö"'),
    ],
)
def test_a_mistake_gets_one_sentence(arguments, words):
    assert words in refused("runs", *arguments)
