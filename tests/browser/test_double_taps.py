"""The second half of a double tap presses nothing new, on any page on the way to a table."""

import sqlite3
import time
from contextlib import closing, suppress
from random import Random

import pytest
from playwright.sync_api import Error, expect

from cards.engine import Game, Setup
from tests.browser.driving import (
    PHONE,
    SHORT_WIN,
    button,
    flips,
    is_over,
    middle,
    open_room,
    phone,
    press,
    wait_for_flip,
    wait_for_rest,
)

# A select is left out, since the browser's own list takes the second tap.
CONTROLS = "a, button, summary, label:not([for], :has(select)), input:not(label *), textarea, .side"
NAMES = "(all) => all.map((each) => each.cloneNode().outerHTML + each.textContent.trim())"

# Opens the folds and panels around a control, and gives a point at which a finger would meet it.
REACH = """([controls, index, across, down]) => {
    const control = document.querySelectorAll(controls)[index];
    const inside = control.matches("summary") ? control.parentElement : control;
    for (const fold of document.querySelectorAll("details")) {
        fold.open = fold !== inside && fold.contains(inside);
    }
    control.scrollIntoView({ block: "center" });
    const box = control.getBoundingClientRect();
    for (const [right, lower] of [[across, down], [0.5, 0.5]]) {
        const [x, y] = [box.x + box.width * right, box.y + box.height * lower];
        // Clear of the edge, where a tap that is rounded to a pixel could miss.
        const isOn = (by) => control.contains(document.elementFromPoint(x + by, y + by));
        if (isOn(-2) && isOn(2)) return [x, y];
    }
}"""
# Notes what a tap reaches. Flip and a box for text may be tapped twice, if the page is the same.
WATCH = """(controls) => {
    const isSamePage = window.watched === document.body;
    window.watched = document.body;
    window.reached = [];
    window.note ??= ({ target, type, isTrusted }) => {
        const control = isTrusted && target.closest(controls);
        const mayRepeat = window.mayRepeat && control?.matches?.(window.repeating);
        if (control && !mayRepeat) window.reached.push(control.outerHTML.slice(0, 120));
        window.first ??= control;
        window.hasClicked ||= type === "click";
    };
    window.repeating = "[data-seat], textarea, input:not([type=radio], [type=checkbox])";
    window.mayRepeat = isSamePage && window.first?.matches?.(window.repeating);
    window.first = null;
    window.hasClicked = false;
    window.onbeforeunload = () => { window.isLeaving = true; };
    for (const type of ["pointerdown", "click"]) document.addEventListener(type, window.note, true);
}"""
# A finger's click comes a little after the finger has gone, if it comes at all.
CLICK = """async () => {
    for (let frame = 0; frame < 10 && !window.hasClicked; frame++) {
        await new Promise(requestAnimationFrame);
    }
}"""
IS_AT_REST = """async () => {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const isAsking = document.querySelector(".htmx-request:not(#news)");
    return document.readyState === "complete" && !isAsking && !window.isLeaving;
}"""


class Finger:
    """Each tap carries its own time, so that a slow machine taps as fast as a child."""

    def __init__(self, page):
        self.screen = page.context.new_cdp_session(page)
        self.time = time.time() + 3600  # No page is older than a tap on it.

    def tap(self, x, y, after):
        self.time += after
        for kind, points in [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]:
            touch = {"type": kind, "touchPoints": points, "timestamp": self.time}
            self.screen.send("Input.dispatchTouchEvent", touch)


class DoubleTapper:
    def __init__(self, page, site, seed):
        self.page, self.database = page, site.folder / "war.sqlite3"
        self.finger, self.random = Finger(page), Random(seed)
        self.tried, self.requests = set(), 0
        page.on("request", self.note_request)

    def note_request(self, request):
        is_a_change = request.method == "POST" and not request.url.endswith("/unusual/")
        if is_a_change or request.is_navigation_request():
            self.requests += 1

    def settle(self):
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline:
            with suppress(Error):  # The page may be replaced under the question.
                if self.page.evaluate(IS_AT_REST):
                    return
        pytest.fail(f"{self.page.url} never came to rest.")

    def stored(self):
        with closing(sqlite3.connect(self.database)) as database:
            tables = ("django_session", "cards_room")
            rows = {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in tables}
        return rows, self.page.context.cookies()

    def go_back_to(self, address, stored):
        tables, cookies = stored
        self.page.context.clear_cookies()
        self.page.context.add_cookies(cookies)
        self.page.evaluate("window.stop()")  # Or a room's page would hear of it, and reload.
        with closing(sqlite3.connect(self.database, timeout=30)) as database, database:
            for name, rows in tables.items():
                for row in rows:
                    marks = ", ".join("?" * len(row))
                    database.execute(f"REPLACE INTO {name} VALUES ({marks})", row)
            # The server would not take a room back to an earlier revision.
            database.execute("UPDATE cards_room SET revision = revision + ?", [9 * self.requests])
        self.page.goto(address)
        self.settle()

    def try_every_control(self, address=None):
        """Each is tapped on the page as it is now. The header's links are tried only once."""
        self.settle()
        address, stored, count = address or self.page.url, self.stored(), 0
        self.go_back_to(address, stored)
        for index, name in enumerate(self.page.locator(CONTROLS).evaluate_all(NAMES)):
            if name in self.tried:
                continue
            where = [CONTROLS, index, self.random.uniform(0.1, 0.9), self.random.uniform(0.1, 0.9)]
            if not (point := self.page.evaluate(REACH, where)):
                continue
            if self.page.locator(CONTROLS).nth(index).evaluate("(it) => !!it.closest('header')"):
                self.tried.add(name)
            before, count = self.requests, count + 1
            self.double_tap(point, f"{address}: {name}")
            if self.requests != before:
                self.go_back_to(address, stored)
        assert count >= 1, address
        self.page.locator("details").evaluate_all("(all) => all.forEach((it) => it.open = false)")

    def double_tap(self, point, name):
        self.page.evaluate(WATCH, CONTROLS)
        self.finger.tap(*point, after=10)
        with suppress(Error):
            self.page.evaluate(CLICK)
        self.settle()
        self.page.evaluate(WATCH, CONTROLS)
        beside = [each + self.random.uniform(-12, 12) for each in point]
        self.finger.tap(*beside, after=self.random.uniform(0.08, 0.5))
        self.settle()
        assert self.page.evaluate("window.reached") == [], name


def at_the_doors(tapper, page, sit_down, new_page):
    for address in ("/", "/together/"):
        tapper.try_every_control(address)


def alone(tapper, page, sit_down, new_page):
    sit_down(page, SHORT_WIN)
    press(page, "Flip")
    for address in ("/play/", "/play/finish/"):
        tapper.try_every_control(address)
    page.goto("/")
    button(page, "Play").click()  # A game is waiting, so a question is shown in place.
    tapper.settle()
    tapper.double_tap(middle(page.locator("main button").last), "the question")
    sit_down(page, Setup(hands=("AS", "2H")))
    press(page, "Flip")
    tapper.try_every_control("/play/")


def on_one_device(tapper, page, sit_down, new_page):
    sit_down(page, Setup(hands=("AS", "2H")), ("Ann", "Bob"), together=True)
    button(page, "Flip for Ann").click()
    tapper.try_every_control()
    press(page, "Flip for Bob")
    tapper.try_every_control()


def invite(host, guest, address):
    host.goto(address)
    button(host, "Invite by link").click()
    host.wait_for_url("**/room/**")
    guest.goto(host.url)


def in_a_lobby(tapper, page, sit_down, new_page):
    ann = new_page()
    invite(ann, page, "/together/")
    ann.goto("about:blank")
    tapper.try_every_control()  # As a newcomer.
    button(page, "Join").click()
    expect(button(page, "Leave")).to_be_visible()
    tapper.try_every_control()  # As a guest.
    invite(page, ann, "/together/")
    button(ann, "Join").click()
    expect(button(ann, "Leave")).to_be_visible()
    ann.goto("about:blank")
    tapper.try_every_control()  # As the host.


def in_a_room(tapper, page, sit_down, new_page):
    ann = new_page()
    open_room(page, ann, "/together/?max-battles=1")
    room = ann.url
    ann.goto("about:blank")
    tapper.try_every_control()
    while not is_over(page):  # The one battle may be a war.
        ann.goto(room)
        before = flips(ann)
        for player in (ann, page):
            wait_for_rest(player)
            button(player, "Flip").click()
        wait_for_flip(page, before + 1)
    ann.goto("about:blank")
    tapper.try_every_control()


def play_and_give_up(tapper, page, table):
    """The controls of a table of Tactics, of its question, and of its ending."""
    expect(page.locator("#hand")).to_be_visible()
    for address in (table, f"{table}give-up/"):
        tapper.try_every_control(address)
    button(page, "Give up").click()
    expect(page.locator("#recap")).to_be_visible()
    tapper.try_every_control(table)


def in_a_room_of_tactics(tapper, page, sit_down, new_page):
    ann = new_page()
    open_room(page, ann, "/tactics/")
    ann.goto("about:blank")
    play_and_give_up(tapper, page, page.url)


def at_tactics(tapper, page, sit_down, new_page):
    tapper.try_every_control("/tactics/")
    button(page, "Recruit").click()
    play_and_give_up(tapper, page, "/tactics/")


def at_todays_deal(tapper, page, sit_down, new_page):
    tapper.try_every_control("/tactics/today/")
    button(page, "Play").click()
    play_and_give_up(tapper, page, "/tactics/today/")


def at_practice(tapper, page, sit_down, new_page):
    friend = new_page()
    friend.goto("/tactics/")
    button(friend, "Recruit").click()
    expect(button(friend, "Hint")).to_be_visible()
    friend.goto("/tactics/give-up/")
    button(friend, "Give up").click()
    tapper.try_every_control(friend.get_by_label("Challenge link").input_value())
    page.locator("main button").click()
    play_and_give_up(tapper, page, "/tactics/practice/")


WAR = [at_the_doors, alone, on_one_device, in_a_lobby, in_a_room]
TACTICS = [at_tactics, at_todays_deal, at_practice, in_a_room_of_tactics]


@pytest.mark.timeout(900)  # Each loads some dozens of pages.
@pytest.mark.parametrize("size", [(320, 568), (360, 640), (412, 915)], ids=str)
@pytest.mark.parametrize("way", WAR + TACTICS)
def test_a_double_tap_on_any_control_presses_nothing_else(new_page, site, sit_down, way, size):
    page = new_page(**phone(*size), double_taps=True, reduced_motion="reduce")
    way(DoubleTapper(page, site, seed=sum(size)), page, sit_down, new_page)


def test_fast_taps_on_flip_all_count_and_press_nothing_in_its_place(new_page, sit_down):
    page = new_page(**PHONE, double_taps=True)
    sit_down(page, Setup(hands=("AS KS QS JS", "2H 3H 4H 5H")))
    finger, flip = Finger(page), middle(button(page, "Flip"))
    for number in range(1, 5):
        finger.tap(*flip, after=0.15)
        wait_for_flip(page, number)
    button(page, "Share").evaluate(
        "(share, y) => scrollBy(0, share.getBoundingClientRect().y + 20 - y)", flip[1]
    )
    page.evaluate(WATCH, CONTROLS)
    for _ in range(10):
        finger.tap(*flip, after=0.3)
    assert page.evaluate("window.reached") == []


def test_two_children_both_count_where_their_buttons_meet(new_page, sit_down):
    page = new_page(**PHONE, double_taps=True)
    sit_down(page, SHORT_WIN, ("Ann", "Bob"), together=True)
    finger, box = Finger(page), button(page, "Flip for Bob").bounding_box()
    for x in (box["x"] - 15, box["x"] + 10):
        finger.tap(x, box["y"] + 20, after=0.05)
    wait_for_flip(page, 1)


def test_enter_pressed_twice_jumps_to_one_war(new_page, sit_down):
    page = new_page(double_taps=True)
    sit_down(page, SHORT_WIN)
    button(page, "Next war").focus()
    keyboard, now = page.context.new_cdp_session(page), time.time() + 3600
    for moment in (now, now + 0.3):
        enter = {"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13, "timestamp": moment}
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", **enter})
        expect(page.get_by_role("status")).to_contain_text("War!")
        expect(page.locator(".htmx-request")).to_have_count(0)
    page.reload()
    assert flips(page) == next(flip.number for flip in Game(SHORT_WIN) if flip.next_war)


def test_a_quick_tap_counts_on_a_neighbour_and_after_scrolling_or_typing(new_page):
    page = new_page(**PHONE, double_taps=True)
    page.goto("/")
    finger = Finger(page)
    for face in ("Frog", "Bear"):
        finger.tap(*middle(page.locator("label", has=page.get_by_label(face))), after=0.1)
        expect(page.get_by_label(face)).to_be_checked()
    for control in (page.get_by_text("More choices"), page.get_by_text("2 computers")):
        control.evaluate("(it) => it.scrollIntoView({ block: 'center' })")
        finger.tap(180, middle(control)[1], after=0.1)
        expect(page.locator(".more")).to_have_attribute("open", "")
    expect(page.get_by_label("2 computers")).to_be_checked()
    page.get_by_label("Your name").scroll_into_view_if_needed()
    finger.tap(*middle(page.get_by_label("Your name")), after=0.1)
    page.get_by_label("Your name").fill("Ann")
    enter = {"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13, "timestamp": finger.time}
    finger.screen.send("Input.dispatchKeyEvent", {"type": "keyDown", **enter})
    expect(button(page, "Flip")).to_be_visible()
