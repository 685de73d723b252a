import os
import secrets
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from django.conf import settings
from playwright.sync_api import Error, expect, sync_playwright

from cards.site.play.seats import Seat
from cards.site.play.table import WarTable
from cards.site.sessions import SessionStore
from scripts.support.server import Server
from tests.pages import seats_for

expect.set_options(timeout=30_000)

# A test's next tap comes sooner than any person's, and would count as half of a double tap.
FORGET_EACH_TAP = """const keep = Storage.prototype.setItem;
Storage.prototype.setItem = function (key, value) {
    keep.call(this, key, key === "war.1.taps" ? '{"presses": []}' : value);
};"""


def insist(goto, address, **options):
    """The page being left may navigate just then, on a form's answer or a room's news."""
    for _ in range(3):
        try:
            return goto(address, **options)
        except Error as error:
            if "ERR_ABORTED" not in error.message and "another navigation" not in error.message:
                raise
    return goto(address, **options)


def pytest_itemcollected(item):
    """Pytest calls this for the tests in this folder only."""
    item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def site(tmp_path_factory, kernel):
    with Server(tmp_path_factory.mktemp("site"), WAR_SECRET_KEY=settings.SECRET_KEY) as server:
        yield server
        assert "Traceback" not in server.log


# For each module, because Django refuses its database to a thread where Playwright is running.
@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ.get("WAR_TEST_BROWSER") or None,
            args=["--disable-background-networking"],
        )


@pytest.fixture
def new_page(chromium, site):
    """Opens a page in a browser of its own. A script error or a policy breach fails the test.

    Its taps count one by one, however fast they come, unless it is opened with `double_taps`.
    """
    contexts, errors = [], []

    def open_page(*, double_taps=False, **options):
        contexts.append(chromium.new_context(**{"base_url": site.url} | options))
        if not double_taps:
            contexts[-1].add_init_script(FORGET_EACH_TAP)
        page = contexts[-1].new_page()
        page.goto = partial(insist, page.goto)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda log: "Security Policy" in log.text and errors.append(log.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def sit_down(site):
    """Opens the table on a known game. The site itself never lets a visitor choose the seed."""

    def plant(page, setup, *names, together=False):
        seats = [*map(Seat, *names)] if together else seats_for(setup, *names)
        saved = {"together" if together else "game": WarTable.begin(setup, seats).save()}
        key = secrets.token_hex(16)
        with closing(sqlite3.connect(site.folder / "war.sqlite3")) as database, database:
            row = (key, SessionStore().encode(saved), "9999-01-01")
            database.execute("INSERT INTO django_session VALUES (?, ?, ?)", row)
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": key, "url": site.url}
        page.context.add_cookies([cookie])
        page.goto("/together/table/" if together else "/play/")

    return plant
