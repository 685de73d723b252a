"""Links to results on test deals. They must open the same for ever, whatever deals we then set."""

import json
from pathlib import Path

import pytest

SAMPLES = json.loads((Path(__file__).parent / "3" / "deal-links.json").read_text("utf-8"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["bug"])
def test_a_link_opens_the_same_deals_and_names_the_same_bug(client, sample):
    page = client.get(sample["link"])
    assert page.context["doubt"] == ""
    finding = page.context["finding"]
    assert [bug.name for bug in finding["diagnosis"].bugs] == [sample["bug"]]
    assert finding["wrong"] == sample["wrong"]
    assert [" ".join(map(str, hand)) for hand in finding["case"].setup.hands] == sample["hands"]
