"""A room's page that is left open while a backup is restored, or while the answers are wrong."""

import sqlite3
from contextlib import closing
from itertools import count, pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, flips, open_room, wait_for_flip


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


@pytest.fixture
def back_up(site, tmp_path):
    return lambda: copy_database(site.folder / "war.sqlite3", tmp_path / "backup")


@pytest.fixture
def restore(site, tmp_path):
    def put_back():
        site.kill()
        copy_database(tmp_path / "backup", site.folder / "war.sqlite3")
        site.start()

    return put_back


def play_war(*pages):
    before = flips(pages[0])
    for page in pages:
        button(page, "Flip").click()
    for page in pages:
        wait_for_flip(page, before + 1)


def play_tactics(*pages):
    before = flips(pages[0])
    (mover,) = (page for page in pages if "Your " in page.get_by_role("status").inner_text())
    mover.locator("#card-1").click()
    for page in pages:
        wait_for_flip(page, before + 1)


def set_hidden(page, is_hidden):
    script = """(value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(script, is_hidden)


@pytest.mark.parametrize(("door", "play"), [("/together/", play_war), ("/tactics/", play_tactics)])
def test_open_pages_show_the_restored_table_and_play_on(new_page, back_up, restore, door, play):
    pages = new_page(), new_page()
    open_room(*pages, door)
    play(*pages)
    back_up()
    play(*pages)
    play(*pages)
    restore()
    for page in pages:
        wait_for_flip(page, 1)
        page.wait_for_load_state()
    play(*pages)


def test_an_open_lobby_shows_the_restored_seats_and_starts(page, back_up, restore):
    page.goto("/together/")
    button(page, "Invite by link").click()
    button(page, "Add a computer").click()
    expect(page.locator(".seats li:not(.empty)")).to_have_count(2)
    back_up()
    button(page, "Add a computer").click()
    expect(page.locator(".seats li:not(.empty)")).to_have_count(3)
    restore()
    expect(page.locator(".seats li:not(.empty)")).to_have_count(2)
    button(page, "Start").click()
    expect(page.get_by_role("status")).to_have_text("26 cards each. Flip to begin.")


def test_a_hidden_page_catches_up_with_another_table_of_the_same_revision(
    new_page, back_up, restore
):
    ann, bob = new_page(), new_page()
    open_room(ann, bob)
    back_up()
    button(ann, "Flip").click()
    expect(ann.get_by_role("status")).to_contain_text("Waiting for Bob.")
    expect(bob.get_by_role("status")).to_contain_text("Waiting for you.")
    set_hidden(ann, True)
    restore()
    expect(bob.get_by_role("status")).to_have_text("26 cards each. Flip to begin.")
    bob.wait_for_load_state()
    button(bob, "Flip").click()
    expect(bob.get_by_role("status")).to_contain_text("Waiting for Ann.")
    set_hidden(ann, False)
    expect(ann.get_by_role("status")).to_contain_text("Waiting for you.")


REVISIONS = count(100)
ANSWERS = {
    "no news": lambda: {"status": 204},
    "a date to retry at": lambda: {"status": 204, "headers": {"Retry-After": "Fri, 1 Jan 2100"}},
    "a stranger's page": lambda: {"body": "Sign in to the Wi-Fi"},
    "the same revision": lambda: {"headers": {"War-Revision": "1"}},
    "always a new revision": lambda: {"headers": {"War-Revision": str(next(REVISIONS))}},
    "load again": lambda: {"headers": {"HX-Refresh": "true"}},
    "not found": lambda: {"status": 404},
    "broken": lambda: {"status": 500},
}


@pytest.mark.parametrize("answer", ANSWERS)
def test_no_answer_makes_a_page_ask_more_than_five_times_a_second(page, answer):
    # The browser's own clock, since this process may hear of two requests at once.
    moments = []
    page.expose_function("noteRequest", lambda moment: moments.append(moment))
    page.add_init_script("addEventListener('htmx:configRequest', () => noteRequest(Date.now()))")
    page.route("**/news/*", lambda route: route.fulfill(**ANSWERS[answer]()))
    page.goto("/together/")
    button(page, "Invite by link").click()
    while len(moments) < 3:
        page.wait_for_timeout(100)
    assert min(later - earlier for earlier, later in pairwise(moments)) > 190
    expect(page.get_by_text("Sign in to the Wi-Fi")).to_have_count(0)
