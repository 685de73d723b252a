import pytest

from tests.pages import text_of
from tests.released.test_deal_links import SAMPLES


def test_both_addresses_are_one_page(client):
    deals, cases = (client.get(f"/check/{name}/?preset=wild") for name in ("deals", "cases"))
    assert text_of(deals) == text_of(cases) and "deals, top card first" in text_of(deals)


def test_a_changed_link_says_so(client):
    link = SAMPLES[0]["link"]
    for changed in (link.replace("gave=2-3", "gave=2-4"), link[:-30], link[:-6]):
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
