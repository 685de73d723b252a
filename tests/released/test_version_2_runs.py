"""Runs stored with flips, strengths and four seats. The files in 2/ must never be edited."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command

from cards.models import Run
from cards.site.runs.runner import BackgroundRunner
from scripts.support.server import wait_until
from tests.pages import text_of
from tests.released.test_version_1 import holds

FILES = Path(__file__).with_name("2")
DONE, UNDER_WAY = "bcdefghjkmnp", "3456789abcde"

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def results():
    """Stores two runs of the same games, one done and one under way."""
    call_command("loaddata", FILES / "runs.json", verbosity=0)
    return json.loads((FILES / "results.json").read_text())


def test_a_stored_run_opens_with_the_same_results(client, results):
    assert "What a strong hand is worth" in text_of(client.get(f"/results/{DONE}/"))
    assert holds(client.get(f"/results/{DONE}.json").json(), results | {"loops": None})


def test_a_run_that_was_under_way_comes_to_the_same_results(client, results):
    runner = BackgroundRunner()
    wait_until(lambda: runner.step() or not Run.objects.get(id=UNDER_WAY).is_running)
    runner.close()
    assert holds(client.get(f"/results/{UNDER_WAY}.json").json(), results)
