"""A run stored with its loops and its deal's notes. The files in 3/ must never be edited."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.pages import text_of
from tests.released.test_version_1 import holds

FILES = Path(__file__).with_name("3")
RUN = "cdefghjkmnpq"

pytestmark = pytest.mark.django_db


def test_a_stored_run_opens_with_its_loops_and_what_was_not_played(client):
    call_command("loaddata", FILES / "runs.json", verbosity=0)
    results = json.loads((FILES / "results.json").read_text())
    assert results["loops"] and holds(client.get(f"/results/{RUN}.json").json(), results)
    text = text_of(client.get(f"/results/{RUN}/"))
    assert "How do endless games loop?" in text
    assert "My deal" in text
