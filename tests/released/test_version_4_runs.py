"""A run stored with its form as it was typed. The files in 4/ must never be edited."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.pages import filled_in, links_in
from tests.released.test_version_1 import holds

FILES = Path(__file__).with_name("4")
RUN = "defghjkmnpqr"
TYPED = {"games": "0.02k", "preset": "quick", "deck": "36", "hand_2": "The rest", "seed": "4"}

pytestmark = pytest.mark.django_db


def test_a_stored_run_opens_and_leads_to_its_form(client):
    call_command("loaddata", FILES / "runs.json", verbosity=0)
    results = json.loads((FILES / "results.json").read_text())
    assert holds(client.get(f"/results/{RUN}.json").json(), results)
    form, *_ = links_in(client.get(f"/results/{RUN}/"), "/simulate/?")
    assert TYPED.items() <= filled_in(client.get(form)).items()
