"""What was not played is shown with every result, to whoever opens it."""

import pytest
from django.test import Client

from scripts.support.server import manage
from tests.pages import text_of

DEAL = "<b>Monday</b> & co.\nAlice: 2 Q 7\nJoe: 2 J 6"
SHOWN = [
    'Not played: "<b>Monday</b> & co.".',
    "could be the hands' sizes",
    'Read as names, not as cards: "Alice", "Joe".',
]
FORMS = {"/watch/": {}, "/simulate/": {"games": "5"}, "/check/deal/": {"battles": "3"}}


@pytest.mark.django_db
@pytest.mark.parametrize("form", FORMS)
def test_a_page_shows_it_after_a_reload(client, form):
    address = client.post(form, {"hand_1": DEAL} | FORMS[form]).url
    for visitor in (client, client, Client()):
        page = visitor.get(address)
        assert b"<b>Monday" not in page.content
        assert "looks incomplete" not in text_of(page)
        assert [text_of(page).count(sentence) for sentence in SHOWN] == [1, 1, 1]


def test_a_replays_own_links_keep_it(client):
    page = client.get("/replay/", {"hand": ["2\nQD 7C", "JS 6H"]})
    assert 'Not played: "2".' in text_of(client.get(page.context["flip_url"]))


def test_a_link_cannot_make_it_long(client):
    query = {"hand": ["QD", "JS"], "unplayed": ["x" * 500] * 50, "doubt": "anything"}
    assert len(" ".join(client.get("/replay/", query).context["notes"])) < 600


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", [["game"], ["simulate", "2"], ["explain", "--battles", "3"]], ids=lambda c: c[0]
)
def test_a_command_shows_it(command, tmp_path):
    (tmp_path / "deal.txt").write_text(DEAL)
    done = manage(*command, "--deal", str(tmp_path / "deal.txt"))
    assert done.returncode == 0
    assert all(sentence in done.stdout + done.stderr for sentence in SHOWN)
