"""Links to a faulty battle. They must show the same cards for ever."""

import json
from pathlib import Path

import pytest

from tests.pages import text_of

SAMPLES = json.loads((Path(__file__).parent / "4" / "battle-links.json").read_text("utf-8"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["name"])
def test_a_link_shows_the_same_battle_and_still_finds_it_wrong(client, sample):
    page = client.get(sample["link"])
    step = page.context["step"]
    assert [step.game, step.battle, step.line] == sample["at"]
    assert list(map(str, step.before)) == sample["before"]
    assert (step.after and list(map(str, step.after))) == sample["after"]
    assert (step.end and list(step.end)) == sample["end"]
    if sample["right wars"]:
        assert f"should be {sample['right wars']}" in text_of(page)
