import gzip
import re

import pytest
from playwright.sync_api import expect

from cards.engine import Game, Rules, Setup
from scripts.support.server import ROOT, wait_until
from tests.browser.driving import (
    PHONE,
    SHORT_WIN,
    TRIPLE_WAR,
    button,
    expect_no_alert,
    flips,
    outside_the_felt,
    press,
    scroll_size,
    wait_for_flip,
    wait_for_rest,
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
    expect(page.get_by_role("heading", name="The biggest war")).to_be_visible()
    button(page, "Rematch, hands swapped").tap()
    expect(page.get_by_role("status")).to_have_text("26 cards each. Flip to begin.")


def tab_to(control):
    while not control.evaluate("control => control === document.activeElement"):
        control.page.keyboard.press("Tab")


def test_the_ending_takes_the_focus_so_that_one_key_too_many_starts_nothing(page, sit_down):
    sit_down(page, Setup(hands=("AS", "2H")))
    page.keyboard.press("Enter")
    expect(page.get_by_role("form", name="The game is over")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(button(page, "New game")).to_be_focused()


def test_a_game_by_keyboard_alone(page):
    page.goto("/")
    tab_to(page.get_by_label("Your name"))
    page.keyboard.type("Zoë\n")
    expect(button(page, "Flip")).to_be_focused()
    for number, key in enumerate(["Space", "Enter", "Space"], 1):
        page.keyboard.press(key)
        wait_for_flip(page, number)
        expect(button(page, "Flip")).to_be_focused()
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("Space")
    wait_for_flip(page, 4)
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(button(page, "Finish game")).to_be_focused()
    page.keyboard.press("Enter")
    for name in ("Finish game", "New game"):
        expect(page.locator("form.panel, #again").get_by_role("button", name=name)).to_be_visible()
        wait_for_rest(page)
        tab_to(button(page, name))
        page.keyboard.press("Enter")
    expect(page.locator(".near .who")).to_have_text("Zoë 26 cards")


def test_a_game_with_jokers(page, sit_down):
    page.goto("/")
    page.get_by_text("More choices").click()
    page.get_by_role("link", name="Wild").click()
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


@pytest.mark.parametrize("size", [(320, 568), (360, 640), (640, 360), (1920, 1080)])
def test_a_triple_war_fits_a_phone_and_flip_never_moves(new_page, sit_down, size):
    page = new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
    sit_down(page, TRIPLE_WAR, ("W" * 30, "M" * 30))
    place = button(page, "Flip").bounding_box()
    for _ in range(8):
        press(page, "Flip")
        assert button(page, "Flip").bounding_box() == place
        assert (scroll_size(page), outside_the_felt(page)) == (size, [])
        assert page.evaluate("document.getAnimations().length") == 0
    page.get_by_label("Menu").click()
    expect(page.get_by_label("Autoplay speed")).to_be_in_viewport(ratio=1)
    assert page.locator(".felt").bounding_box()["width"] > 0.55 * size[0]
    page.keyboard.press("Escape")
    press(page, "Finish game")
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_a_site_that_hangs_says_so_within_seconds(page, sit_down):
    sit_down(page, SHORT_WIN)
    held = []
    page.route("**/flip/", lambda route: held.append(route))
    button(page, "Flip").click()
    expect(page.get_by_role("alert")).to_contain_text("slow to answer")
    held[0].continue_()
    wait_for_flip(page, 1)
    expect_no_alert(page)


def test_a_mistake_opens_in_view_and_clear_of_the_sticky_button(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    page.get_by_text("More choices").click()
    page.get_by_label("Goal").fill("3")
    button(page, "Play").click()
    expect(page.get_by_label("Goal")).to_be_focused()
    expect(page.locator(".error")).to_be_in_viewport(ratio=1)
    box, bar = page.locator(".error").bounding_box(), page.locator(".start").bounding_box()
    assert box["y"] >= bar["y"] + bar["height"]


def test_no_style_needs_container_units():
    sheets = [sheet.read_text() for sheet in (ROOT / "static" / "css").glob("*.css")]
    assert not re.search(r"\dcq(w|h|i|b|min|max)|container-type", "".join(sheets))


def test_a_tap_counts_as_soon_as_its_turn_is_on_the_screen(page, sit_down):
    sit_down(page, SHORT_WIN)
    button(page, "Flip").evaluate("""(flip) => {
        const tapAgain = () => turn.value.endsWith(".5") || setTimeout(() => flip.click());
        controls.addEventListener("redrawn", tapAgain);
        flip.click();
    }""")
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
    expect(button(page, "Autoplay")).to_have_attribute("aria-pressed", "false")
    page.context.set_offline(False)
    press(page, "Flip")
    assert flips(page) == 1
    expect_no_alert(page)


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
    page.get_by_label("Menu").click()
    page.get_by_label("Autoplay speed").select_option("Fast")
    button(page, "Close").click()
    button(page, "Autoplay").click()
    expect(page.get_by_role("status")).to_have_attribute("aria-live", "off")
    expect(button(page, "Autoplay")).to_have_attribute("aria-pressed", "mixed")
    expect(page.locator("#paused")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text("Autoplay is waiting")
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


def test_sound_is_off_until_switched_on_at_the_table(page, sit_down):
    page.add_init_script("window.notes = 0; OscillatorNode.prototype.start = () => notes++;")
    page.add_init_script("OscillatorNode.prototype.stop = () => {};")
    sit_down(page, SHORT_WIN)
    press(page, "Flip")
    assert page.evaluate("notes") == 0
    page.get_by_label("Sound").check()
    page.reload()
    press(page, "Flip")
    wait_until(lambda: page.evaluate("notes"))


def test_the_chance_of_winning_is_worked_out_only_when_asked_for(page, sit_down):
    asked = []
    page.on("request", lambda request: "/chance/" in request.url and asked.append(request))
    sit_down(page, SHORT_WIN)
    press(page, "Flip")
    page.get_by_label("Menu").click()
    button(page, "Show my chance of winning").click()
    expect(page.locator("#chance")).to_have_text(re.compile(r"about \d+%"))
    button(page, "Close").click()
    press(page, "Flip")
    expect(page.locator("#chance")).to_be_empty()
    assert len(asked) == 1


def test_everything_works_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    page.get_by_label("Quick").check()
    button(page, "Play").click()
    press(page, "Flip")
    assert flips(page) == 1
    expect(button(page, "Autoplay")).to_be_hidden()
    press(page, "Finish game")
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
