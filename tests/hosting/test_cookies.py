"""The site beside another on the same computer, to which a browser sends the same cookies."""

import re

import pytest
from django.conf import settings
from django.test import Client

from scripts.support.server import Server, Visitor, manage
from tests.hosting.helpers import flip, turn

pytestmark = pytest.mark.django_db

FOREIGN = {"sessionid": "f" * 32, "csrftoken": "F" * 32, "messages": "theirs"}


def browser(**cookies):
    client = Client(enforce_csrf_checks=True)
    client.cookies.load(cookies)
    return client


def field(page, name):
    return re.search(rf'name="{name}" value="([^"]*)"', page.text)[1]


def send(client, path, page, **data):
    return client.post(path, data | {"csrfmiddlewaretoken": field(page, "csrfmiddlewaretoken")})


def start_game(client):
    send(client, "/play/start/", client.get("/"))
    return client.get("/play/")


def as_before_the_upgrade(client, name="sessionid"):
    return browser(
        **{name: client.cookies[settings.SESSION_COOKIE_NAME].value},
        csrftoken=client.cookies[settings.CSRF_COOKIE_NAME].value,
    )


def check_flip(client, page):
    assert send(client, "/play/flip/", page, turn=field(page, "turn")).status_code == 302
    assert field(client.get("/play/"), "turn") == field(page, "turn").replace(".0", ".1")


def test_another_project_cannot_wipe_a_game_or_spoil_its_page():
    client = browser()
    page = start_game(client)
    client.cookies.load(FOREIGN)
    check_flip(client, page)


def test_another_projects_cookies_are_neither_adopted_nor_changed():
    client = browser(**FOREIGN)
    client.get("/")
    assert settings.SESSION_COOKIE_NAME not in client.cookies
    check_flip(client, start_game(client))
    assert client.cookies[settings.SESSION_COOKIE_NAME].value != FOREIGN["sessionid"]
    assert {name: client.cookies[name].value for name in FOREIGN} == FOREIGN


@pytest.mark.parametrize("path", ["/", "/play/"])
@pytest.mark.parametrize("name", ["sessionid", "war_sessionid"])
def test_one_look_at_the_site_carries_a_stored_session_over(path, name):
    client = browser()
    page = start_game(client)
    client = as_before_the_upgrade(client, name)
    cookie = client.get(path).cookies[settings.SESSION_COOKIE_NAME]
    assert (cookie["httponly"], cookie["max-age"]) == (True, settings.SESSION_COOKIE_AGE)
    client.cookies.load(FOREIGN)
    check_flip(client, page)


def test_a_page_left_open_across_the_upgrade_still_works():
    client = browser()
    page = start_game(client)
    check_flip(as_before_the_upgrade(client), page)


@pytest.mark.slow
def test_a_player_keeps_a_game_on_each_of_two_war_sites(tmp_path):
    (tmp_path / "one").mkdir(), (tmp_path / "two").mkdir()
    with Server(tmp_path / "one") as one, Server(tmp_path / "two") as two:
        visitor, turns = Visitor(one.url), {}
        for server in (one, two):
            visitor.url = server.url
            turns[server.url] = flip(visitor).field("turn")
        for url, left_at in turns.items():
            visitor.url = url
            assert turn(visitor) == left_at


def test_a_session_that_this_site_does_not_know_keeps_its_cookie():
    """It may be from another site with the same secret key."""
    client = browser(**{settings.SESSION_COOKIE_NAME: "k" * 32})
    assert settings.SESSION_COOKIE_NAME not in client.get("/").cookies


@pytest.mark.parametrize("name", ["sessionid", settings.SESSION_COOKIE_NAME], ids=["old", "new"])
@pytest.mark.parametrize("junk", [r'"abcdefgh\000"', "abcdefgh\0", "é" * 32, "x" * 4000, ""])
def test_junk_in_the_session_cookie_is_a_new_visitor(name, junk):
    client, cookie = Client(), f"{name}={junk}".encode().decode("latin-1")
    assert client.get("/", HTTP_COOKIE=cookie).status_code == 200
    assert client.post("/play/start/", HTTP_COOKIE=cookie).status_code == 302
    assert field(client.get("/play/"), "turn")


@pytest.mark.parametrize(("subdomains", "more"), [("", ""), ("1", "; includeSubDomains")])
@pytest.mark.slow
def test_hsts_speaks_for_the_sites_own_name_unless_asked(tmp_path, subdomains, more):
    ask = (
        "from django.test import Client; "
        "print(Client().get('https://war.test/no/', secure=True, HTTP_HOST='war.test')"
        "['Strict-Transport-Security'])"
    )
    site = {"WAR_PUBLIC_URL": "https://war.test", "WAR_HSTS_SUBDOMAINS": subdomains}
    result = manage("shell", "-v", 0, "-c", ask, WAR_DATA_DIR=tmp_path, **site)
    assert result.stdout == f"max-age=2592000{more}\n"
