"""No page that a browser shows is the answer to a POST."""

import pytest
from django.core.cache import caches
from django.db import connection
from django.test import Client

from tests.pages import HTMX, filled_in, stored_run, text_of

pytestmark = pytest.mark.django_db


def new_browser():
    browser = Client(headers={"Accept": "text/html"})
    browser.get("/simulate/")
    return browser


def test_a_refused_form_is_kept_for_its_own_browser_alone():
    browser = new_browser()
    reply = browser.post("/simulate/", {"games": "lots"})
    assert reply.status_code == 303
    for _ in range(2):
        assert filled_in(browser.get(reply.url))["games"] == "lots"
    assert new_browser().get(reply.url).url == "/simulate/"
    caches["pages"].clear()
    assert browser.get(reply.url).url == "/simulate/"


def test_programs_and_htmx_get_the_page_directly(client):
    client.get("/simulate/")
    assert client.post("/simulate/", {"games": "lots"}).status_code == 200
    assert new_browser().post("/simulate/", {"games": "lots"}, headers=HTMX).status_code == 200


def test_a_kept_refusal_keeps_its_status():
    stop = f"/results/{stored_run(1, state='running', visitor='another').id}/stop/"
    page = new_browser().post(stop, follow=True)
    assert (page.status_code, len(page.redirect_chain)) == (403, 1)


@pytest.mark.django_db(transaction=True)
def test_a_page_that_cannot_be_kept_is_sent_directly():
    browser = new_browser()

    def fail_to_keep(execute, sql, *args):
        return execute(sql.replace("cards_kept_page", "no_such_table"), *args)

    with connection.execute_wrapper(fail_to_keep):
        assert filled_in(browser.post("/simulate/", {"games": "lots"}))["games"] == "lots"


def test_a_kept_lobby_is_forgotten_once_the_room_tells_it_to_reload():
    host, guest = new_browser(), new_browser()
    room = host.post("/together/invite/", {"name": "Ann"}).url
    kept = guest.post(f"{room}join/", {"name": "You"}).url
    assert kept.startswith(f"{room}?")
    assert "choose another name" in text_of(guest.get(kept))
    news = guest.get(f"{room}news/?seen=0&stage=old", headers=HTMX | {"HX-Current-URL": kept})
    assert news["HX-Refresh"]
    assert guest.get(kept).url == room


@pytest.mark.parametrize(
    ("page", "action"),
    [
        ("/play/", "flip/"),
        ("/together/table/", "again/"),
        ("/tactics/", "play/"),
        ("/room/ABCDEF/", "join/"),
        ("/results/aaaaaaaaaaaa/", "stop/"),
    ],
)
def test_opening_an_actions_address_leads_to_its_page(client, page, action):
    assert client.get(page + action).url == page


def test_a_kept_address_never_leads_to_another_site(client):
    assert not client.get("/?kept=1", PATH_INFO="//elsewhere/").url.startswith("//")
