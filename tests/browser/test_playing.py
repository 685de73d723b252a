import gzip
import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from cards.engine import Game, Rules, Setup
from tests.browser.driving import (
    PHONE,
    SHORT_WIN,
    TRIPLE_WAR,
    button,
    flips,
    press,
    wait_for_flip,
)


def test_a_whole_game_by_touch_on_a_phone(new_page, sit_down):
    page = new_page(**PHONE)
    sit_down(page, SHORT_WIN)
    for flip in Game(SHORT_WIN):
        (page.locator(".near .stack") if flip.number % 2 else button(page, "Flip")).tap()
        wait_for_flip(page, flip.number)
        if flip.next_war:
            expect(page.get_by_role("status")).to_contain_text("at stake")
            assert page.get_by_role("img", name="Face-down card").count() >= 3
    expect(page.get_by_role("status")).to_contain_text("You win the game!")
    expect(page.get_by_text("shorter than 99% of games")).to_be_visible()
    button(page, "Rematch, hands swapped").tap()
    expect(page.get_by_role("status")).to_have_text("26 cards each. Flip to begin.")


def test_a_game_by_keyboard_alone(page):
    page.goto("/")
    while not page.get_by_label("Your name").evaluate("box => box === document.activeElement"):
        page.keyboard.press("Tab")
    page.keyboard.type("Zoë\n")
    expect(button(page, "Flip")).to_be_focused()
    for number, key in enumerate(["Space", "Enter", "Space"], 1):
        page.keyboard.press(key)
        wait_for_flip(page, number)
        expect(button(page, "Flip")).to_be_focused()
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("Space")
    wait_for_flip(page, 4)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("region", name="How the game went")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".near .who")).to_have_text("Zoë 26 cards")


def test_a_game_with_jokers(page, sit_down):
    page.goto("/")
    page.get_by_label("Wild").check()
    button(page, "Play").click()
    expect(page.get_by_role("status")).to_contain_text("27 cards each")
    sit_down(page, Setup(seed=2, rules=Rules(jokers=True)))
    press(page, "Flip")
    press(page, "Flip")
    expect(page.get_by_role("img", name="Joker")).to_be_visible()
    expect(page.locator(".banner")).to_contain_text("Joker!")
    press(page, "Finish game")
    expect(page.get_by_role("status")).to_contain_text("You win the game!")
    expect(page.locator(".near .who")).to_have_text("You 54 cards")


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_a_triple_war_fits_a_phone_and_flip_never_moves(new_page, sit_down, size):
    page = new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
    sit_down(page, TRIPLE_WAR, ("W" * 30, "M" * 30))
    place = button(page, "Flip").bounding_box()
    for _ in range(8):
        press(page, "Flip")
        assert button(page, "Flip").bounding_box() == place
        scroll = page.evaluate("[document.body.scrollWidth, document.documentElement.scrollHeight]")
        assert tuple(scroll) == size
        outside = page.evaluate("""() => {
            const felt = document.querySelector(".felt").getBoundingClientRect();
            return [...document.querySelectorAll(".felt .card, .banner, .who")].filter((each) => {
                const box = each.getBoundingClientRect();
                return box.left < felt.left || box.right > felt.right
                    || box.top < felt.top || box.bottom > felt.bottom;
            }).length;
        }""")
        assert outside == 0
        assert page.evaluate("document.getAnimations().length") == 0
    page.get_by_label("Settings").click()
    expect(page.get_by_label("Autoplay speed")).to_be_in_viewport(ratio=1)
    press(page, "Finish game")
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_a_tap_too_many_leaves_the_ending_alone(new_page, sit_down):
    page = new_page(**PHONE)
    page.clock.install()
    sit_down(page, SHORT_WIN)
    page.clock.pause_at(datetime.now() + timedelta(minutes=10))
    press(page, "Finish game")
    place = button(page, "New game").bounding_box()
    page.touchscreen.tap(place["x"] + 20, place["y"] + 20)
    page.keyboard.press("Space")
    assert page.evaluate("scrollY") == 0
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("You win the game!")


def test_no_quick_tap_is_swallowed(page, sit_down):
    sit_down(page, SHORT_WIN)
    button(page, "Flip").evaluate("flip => { for (let n = 0; n < 5; n++) flip.click(); }")
    wait_for_flip(page, 5)
    page.reload()
    assert flips(page) == 5


def test_a_second_tab_catches_up_and_skips_nothing(page, sit_down):
    sit_down(page, SHORT_WIN)
    other = page.context.new_page()
    other.goto("/play/")
    press(page, "Flip")
    press(other, "Flip")
    assert flips(other) == 1
    expect(other.get_by_role("status")).to_have_text(page.get_by_role("status").inner_text())


def test_play_goes_on_after_a_dropped_connection(page, sit_down):
    sit_down(page, SHORT_WIN)
    page.context.set_offline(True)
    button(page, "Autoplay").click()
    expect(page.get_by_role("alert")).to_contain_text("connection has dropped")
    button(page, "Autoplay").click()
    page.context.set_offline(False)
    wait_for_flip(page, 1)
    expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()


def test_a_game_survives_a_restart_of_the_server(page, sit_down, site):
    sit_down(page, TRIPLE_WAR)
    press(page, "Next war")
    table = page.locator("#table").inner_html()
    site.kill()
    site.start()
    page.reload()
    assert page.locator("#table").inner_html().strip() == table.strip()
    press(page, "Flip")
    expect(page.get_by_role("status")).to_contain_text("Double war!")


def test_autoplay_is_quiet_pauses_at_wars_and_stops_when_hidden(page, sit_down):
    sit_down(page, TRIPLE_WAR)
    page.get_by_label("Settings").click()
    page.get_by_label("Autoplay speed").select_option("Fast")
    button(page, "Autoplay").click()
    expect(page.get_by_role("status")).to_have_attribute("aria-live", "off")
    expect(button(page, "Autoplay")).to_have_attribute("aria-pressed", "mixed")
    assert flips(page) == 4
    assert page.get_by_role("status").get_attribute("aria-live") is None
    for _ in range(4):
        press(page, "Flip")
    expect(button(page, "Autoplay")).to_have_attribute("aria-pressed", "true")
    page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    expect(button(page, "Autoplay")).to_have_attribute("aria-pressed", "false")


def test_sound_is_off_until_switched_on_and_the_chance_can_be_hidden(page, sit_down):
    page.add_init_script("window.notes = 0; OscillatorNode.prototype.start = () => notes++;")
    page.add_init_script("OscillatorNode.prototype.stop = () => {};")
    sit_down(page, SHORT_WIN)
    press(page, "Flip")
    expect(page.locator("#chance")).to_have_text(re.compile(r"about \d+%"))
    assert page.evaluate("notes") == 0
    page.get_by_label("Settings").click()
    page.get_by_label("Sound").check()
    page.get_by_label("Show my chance of winning").uncheck()
    page.reload()
    press(page, "Flip")
    assert page.evaluate("notes") > 0
    expect(page.locator("#chance")).to_be_hidden()


def test_everything_works_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    button(page, "Quick game").click()
    press(page, "Flip")
    assert flips(page) == 1
    expect(button(page, "Autoplay")).to_be_hidden()
    button(page, "Finish game").click()
    page.get_by_role("link", name="Replay this game").click()
    press(page, "Forward")
    assert flips(page) == 1
    page.goto("/simulate/?games=20")
    button(page, "Run").click()
    expect(page.get_by_text("Average battles per game")).to_be_visible()


def test_the_home_page_and_the_table_weigh_under_100_kb_from_one_host(page, site):
    bodies = {}
    page.on("response", lambda reply: reply.ok and bodies.update({reply.url: reply.body()}))
    page.goto("/", wait_until="networkidle")
    button(page, "Play").click()
    press(page, "Flip")
    assert any("cards.svg" in url for url in bodies)
    assert all(url.startswith(site.url) for url in bodies)
    assert sum(len(gzip.compress(body, 6)) for body in bodies.values()) <= 100_000
