"""Links to results on test deals. They must open the same for ever, whatever deals we then set."""

import json
import re
from pathlib import Path

import pytest
from django.http import QueryDict

from tests.pages import text_of

SAMPLES = json.loads((Path(__file__).parent / "3" / "deal-links.json").read_text("utf-8"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["bug"])
def test_a_link_shows_its_own_deals_what_was_typed_and_what_is_right(client, sample):
    page = client.get(sample["link"])
    assert page.context["doubt"] == ""
    shown, typed = page.context["cases"], QueryDict(sample["link"]).getlist("gave")
    for each, figures in zip(shown, typed, strict=True):
        assert "-".join(re.findall(r"\d+", each["gave"])) == figures.replace("nothing", "")
        assert each["gave"] in text_of(page) and each["result"] in text_of(page)
    wrong = [number for number, each in enumerate(shown, 1) if each["gave"] != each["result"]]
    assert wrong == sample["wrong"]
    hands = shown[wrong[0] - 1]["case"].setup.hands
    assert [" ".join(map(str, hand)) for hand in hands] == sample["hands"]
    assert "bug" not in text_of(page)
