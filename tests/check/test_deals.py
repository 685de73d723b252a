import pytest

from cards.checker.bugs import BUGS, play_with_bug
from cards.checker.program import NO_BUG
from tests.pages import text_of


def typed(client, bug, url="/check/deals/"):
    data = {}
    for row in client.get(url).context["rows"]:
        result = play_with_bug(row.case.setup, bug)
        figures = result._asdict() if result else {"winner": "nothing"}
        data |= {f"{row.prefix}-{name}": value for name, value in figures.items()}
    return client.post(url, data, follow=True)


@pytest.mark.parametrize("name", ["loses-face-down", "crashes-when-short"])
def test_typed_results_name_the_bug_and_show_a_trace(client, name):
    page = typed(client, BUGS[name])
    assert BUGS[name].description in text_of(page)
    assert page.context["finding"]["trace"] and page.context["share"]


@pytest.mark.parametrize("query", ["", "?preset=wild", "?pickup=loser-first", "?preset=quick"])
def test_a_sound_program_is_told_so(client, query):
    assert "Every result that you typed is right" in text_of(
        typed(client, NO_BUG, f"/check/deals/{query}")
    )


def test_a_half_typed_result_is_kept_and_asked_for(client):
    page = client.post("/check/deals/", {"1-battles": "417"})
    assert "check your result for deal 2" in text_of(page) and 'value="417"' in page.text
    assert "at least one deal" in text_of(client.post("/check/deals/"))


@pytest.mark.slow
def test_a_changed_link_says_so(client):
    link = typed(client, NO_BUG).redirect_chain[0][0]
    for changed in (link.replace("gave=2-3", "gave=2-4"), link[:-30]):
        assert "looks incomplete" in text_of(client.get(changed))


@pytest.mark.parametrize("query", ["deal=a!-b", "deal=ab", "deal=aZ-Yb", "deal=a-e&" * 21, "v=2"])
def test_a_link_with_no_test_deals_is_refused(client, query):
    assert client.get(f"/check/deals/?{query}").status_code == 400


def test_counting_reaches_the_download(client):
    ours = client.get("/check/cases.json").json()
    for query in ("counting=flips", "count-battles=flips"):
        flips = client.get(f"/check/cases.json?{query}").json()
        assert [case["battles"] for case in flips] == [c["battles"] + c["wars"] for c in ours]
    assert "not a way of counting" in text_of(client.get("/check/deals/?counting=x"))


def test_the_link_for_the_teacher_comes_without_commands(client):
    for page in (typed(client, NO_BUG), client.get("/check/?games=1000&battles=270.1")):
        assert "Send this to your teacher" in text_of(page) and "--" not in text_of(page)
