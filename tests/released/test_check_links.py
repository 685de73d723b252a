"""Links to answers that a student could have sent. They must open the same for ever."""

import json
from pathlib import Path

import pytest

SAMPLES = json.loads((Path(__file__).parent / "2" / "check-links.json").read_text("utf-8"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["link"][:24])
def test_a_link_opens_the_same_question_and_answer(client, sample):
    page = client.get(sample["link"])
    assert page.context["doubt"] == ""
    answer = page.context["answer"]
    assert list(map(str, answer.question.figures.values())) == sample["figures"]
    assert len(answer.fits) == sample["fits"]
    assert [list(each) for each, _ in answer.fits[:1]] == sample["first"]
