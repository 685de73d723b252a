"""The three things that people come for, once each in Firefox and in Safari's engine."""

import json

import pytest

from scripts.support.server import Visitor, wait_until
from tests.browser.other_browsers import firefox, webkit

pytestmark = pytest.mark.other_browsers

MIDDLE_OF = """((words) => {
    const all = [...document.querySelectorAll("main :is(button, a, summary)")];
    const found = all.find((each) => (each.ariaLabel ?? each.textContent.trim()) === words);
    if (!found || found.ariaDisabled || document.readyState !== "complete") return null;
    found.scrollIntoView({ block: "center" });
    const { x, y, width, height } = found.getBoundingClientRect();
    const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
    return found.contains(document.elementFromPoint(...middle)) ? middle : null;
})(%s)"""


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["Firefox", "WebKit"])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as browser:
        yield browser


def press(browser, words):
    browser.value("sessionStorage.setItem('war.1.taps', '{\"presses\": []}')")  # No double tap.
    browser.click_at(*wait_until(lambda: browser.value(MIDDLE_OF % json.dumps(words))))


def sees(browser, words):
    return wait_until(lambda: words in (browser.value("document.body?.innerText") or ""))


def test_playing(browser, site):
    browser.go(site.url)
    press(browser, "Play")
    press(browser, "Flip")
    sees(browser, "Battles 1")
    sizes = "['.felt', '.spot .card'].map((each) => document.querySelector(each).clientHeight)"
    felt, card = browser.value(sizes)
    assert felt / 5 < card < felt / 2
    press(browser, "Menu")
    wait_until(lambda: browser.value("document.querySelector('.menu').open"))
    press(browser, "Finish game")
    sees(browser, "Skip to the end?")
    press(browser, "Finish game")
    sees(browser, "How it went")


def test_simulating_a_run_that_ends_while_it_is_watched(browser, site):
    browser.go(f"{site.url}/simulate/?games=2M&seed=1")
    press(browser, "Run")
    sees(browser, "Half of all games")
    assert browser.value("document.getElementById('trouble').textContent") == ""


def test_sharing(browser, site):
    browser.go(f"{site.url}/simulate/?games=300&seed=1")
    press(browser, "Run")
    press(browser, "Share")
    sees(browser, "Copied.")
    link = browser.value("document.getElementById('link').value")
    assert "300 games of War" in Visitor(link).get("").text


def test_a_room_hears_a_friend_arrive(browser, site):
    browser.go(f"{site.url}/together/")
    press(browser, "Invite by link")
    sees(browser, "Invite friends")
    Visitor(site.url).post(browser.value("location.pathname") + "join/", {"name": "Bob"})
    assert sees(browser, "Bob")
