"""The architecture page is a newcomer's map of a flip, so it is held to what a flip runs."""

import re
import sys
from pathlib import Path

import pytest

from cards import site
from cards.engine import Setup
from tests.pages import HTMX, sit_down, table_of

SITE = Path(site.__file__).parent


@pytest.mark.django_db
def test_the_page_lists_just_the_files_that_a_flip_runs(client, settings):
    sit_down(client, Setup(seed=1))
    client.post("/play/flip/", {"turn": table_of(client).turn}, headers=HTMX)  # Does the imports.
    form, run = {"turn": table_of(client).turn}, set()
    sys.setprofile(lambda frame, *_: run.add(Path(frame.f_code.co_filename)))
    try:
        client.post("/play/flip/", form, headers=HTMX)
    finally:
        sys.setprofile(None)
    page = (settings.BASE_DIR / "docs" / "architecture.md").read_text("utf-8")
    section = page.partition("## One flip")[2].partition("\n## ")[0]
    listed = {SITE / name for name in re.findall(r"(?m)^\| `([\w/]+\.py)`", section)}
    assert {file for file in run if file.is_relative_to(SITE)} == listed
