"""Taps at random on a small phone, while moves stall, overtake each other and get lost."""

import re
import time
from random import Random

import pytest
from playwright.sync_api import expect

from cards.engine import Rules, Setup
from tests.browser.driving import button, is_over, middle, open_room, phone, wait_for_rest
from tests.browser.network import Network

SMALL_PHONE = phone(360, 553) | {"double_taps": True}
SHORT_GAME = Setup(seed=112, rules=Rules(max_battles=7))  # It has a triple war.
SECONDS_TO_SEE_AN_ENDING = 0.8

# Notes the turn on the screen at each real tap, and any move that is sent for another turn.
NOTE_TAPS = """for (const type of ["pointerdown", "click"]) {
    addEventListener(type, ({ isTrusted, target }) => {
        const turn = document.getElementById("turn")?.value;
        if (!isTrusted || !turn) return;
        sessionStorage.setItem(turn, "tapped");
        if (target.textContent === "Next war") sessionStorage.setItem(`${turn} Next war`, "tapped");
    }, true);
}
const send = XMLHttpRequest.prototype.send;
XMLHttpRequest.prototype.send = function (body) {
    const turn = new URLSearchParams(body ?? "").get("turn");
    if (turn && !(turn in sessionStorage)) sessionStorage.setItem("sent untapped", turn);
    send.call(this, body);
};"""
# Autoplay and a stand-in are meant to play by themselves, and a link is meant to leave the table.
IS_OFF_LIMITS = """([x, y]) =>
    Boolean(document.elementFromPoint(x, y).closest("a, #autoplay, #stand-in"))"""


class Child:
    """Taps mostly where cards are turned, now and then anywhere, and never looks first."""

    def __init__(self, page, random):
        self.page, self.random, self.table_url = page, random, page.url
        page.add_init_script(NOTE_TAPS)
        page.evaluate(f"() => {{ {NOTE_TAPS} }}")
        self.favourites = [middle(each) for each in page.locator("[data-seat]").all()]
        others = page.locator("#controls button[formaction]:visible, summary")
        self.others = [middle(each) for each in others.all()]

    def tap(self):
        width, height = self.page.viewport_size.values()
        anywhere = self.random.randrange(width), self.random.randrange(height)
        places = self.favourites if self.random.random() < 0.85 else [*self.others, anywhere]
        place = self.random.choice(places)
        if not self.page.evaluate(IS_OFF_LIMITS, place):
            self.page.touchscreen.tap(*place)

    def has_tapped(self, what):
        return self.page.evaluate("(what) => what in sessionStorage", what)

    def turn_at_the_server(self):
        html = self.page.request.get(self.table_url).text()
        return re.search(r'name="turn"\s+value="(.+?)"', html)[1], "The game is over" in html


class Game:
    """Children and a bad network, with the rules checked at every step."""

    def __init__(self, pages, seed):
        self.random = Random(seed)
        self.children = {page: Child(page, self.random) for page in pages}
        self.network = Network(*pages)
        self.first = self.children[pages[0]]
        self.turn, self.is_over = self.first.turn_at_the_server()
        self.ended_at = None
        self.left_at = []
        for page in pages:
            # "No content" leaves the browser where it is, and the game as it was.
            page.route(re.compile(r"/finish/\??$"), lambda route: route.fulfill(status=204))
            page.route(re.compile("/(again|rematch)/$"), self.note_leaving)

    def note_leaving(self, route):
        self.left_at.append(time.monotonic())
        route.fulfill(status=204)

    def step(self):
        if self.network.stalled and self.random.random() < 0.4:
            self.carry(self.random.choice(self.network.stalled))
        else:
            self.random.choice([*self.children.values()]).tap()

    def carry(self, move):
        fate = self.random.choice(["lost", "reply lost", "reply stalls", *["answered"] * 5])
        assert move.page.evaluate("sessionStorage['sent untapped']") is None
        if fate != "lost":
            move.arrive()
            self.check_what_was_played()
        if fate != "reply stalls":
            self.network.stalled.remove(move)
            move.answer() if fate == "answered" else move.lose()

    def check_what_was_played(self):
        before = self.turn
        self.turn, self.is_over = self.first.turn_at_the_server()
        if self.turn == before:
            return
        assert all(child.has_tapped(before) for child in self.children.values())
        game, _, flips = before.partition(".")
        if not self.first.has_tapped(f"{before} Next war"):
            assert self.turn == f"{game}.{int(flips) + 1}"
        self.ended_at = time.monotonic()

    def play_until(self, is_done):
        for _ in range(2000):
            if is_done():
                return
            if self.random.random() < 0.2:
                wait_for_rest(self.first.page)
            self.step()
        pytest.fail("The table is stuck.")

    def play_past_the_end(self):
        self.play_until(lambda: self.is_over and all(map(is_over, self.children)))
        for page, child in self.children.items():
            page.touchscreen.tap(*middle(page.locator("#again .primary")))
            for _ in range(6):
                child.tap()
            expect(page.get_by_role("form", name="The game is over")).to_be_visible()
            expect(page.locator("#turn")).to_have_value(self.turn)
        assert all(left - self.ended_at > SECONDS_TO_SEE_AN_ENDING for left in self.left_at)


def test_alone(new_page, sit_down):
    page = new_page(**SMALL_PHONE)
    sit_down(page, SHORT_GAME)
    Game([page], seed=913).play_past_the_end()


def test_on_one_device(new_page, sit_down):
    page = new_page(**SMALL_PHONE)
    sit_down(page, SHORT_GAME, ("Ann", "Bob"), together=True)
    Game([page], seed=913).play_past_the_end()


def test_in_a_room(new_page):
    ann, bob = new_page(**SMALL_PHONE), new_page(**SMALL_PHONE)
    open_room(ann, bob, "/together/?goal=28")  # A few battles.
    expect(ann.locator(".tallies")).to_contain_text("House rules")
    game = Game([ann, bob], seed=913)
    game.play_past_the_end()

    bob.unroute_all()
    bob.reload()
    button(bob, "Rematch").tap()
    expect(ann.get_by_text("Bob wants a rematch!")).to_be_visible()
    expect(ann.locator("#turn")).to_have_value(game.turn)
