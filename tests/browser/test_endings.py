"""An ending shows who won, and a beginning where to tap."""

import pytest
from playwright.sync_api import expect

from cards.engine import Rules, Setup
from tests.browser.driving import PHONE, SHORT_WIN, button, outside_the_felt, phone, press

SKY = "rgb(169, 205, 240)"  # The second seat's colour.
ONE_FLIP = Setup(hands=("AS", "2H"))
ENDLESS = Setup(seed=23, rules=Rules(pickup="player1-first"))  # From battle 71, every 52.


@pytest.fixture
def page(new_page):
    return new_page(**PHONE, reduced_motion="reduce")


def test_the_banner_is_the_winners_though_the_loser_took_the_last_battle(page, sit_down):
    sit_down(page, Setup(hands=("AS", "5H 6H 7H 8H"), rules=Rules(max_battles=1)))
    press(page, "Flip")
    expect(page.locator(".banner")).to_have_text("Robo wins the game! 3 cards to 2")
    expect(page.locator(".banner")).to_have_css("background-color", SKY)
    expect(page.locator(".near .spot > .card")).to_have_css("box-shadow", "none")
    expect(page.locator(".near .spot")).to_have_css("opacity", "0.4")
    expect(page.get_by_role("status")).to_contain_text("Robo wins the game! Time is up.")


@pytest.mark.parametrize("setup", [ENDLESS, Setup(hands=("AS 2S", "AH 2H"))], ids=["loop", "draw"])
def test_nobody_is_sad_when_nobody_wins(page, sit_down, setup):
    sit_down(page, setup)
    press(page, "Finish game")
    expect(page.locator(".banner .face")).to_have_count(2)
    expect(page.locator("[href$='#sad'], .crown, .who q")).to_have_count(0)


def test_giving_up_at_tactics_crowns_the_opponent(page):
    page.goto("/tactics/")
    button(page, "Recruit").tap()
    expect(page.locator("#hand .pointer")).to_be_visible()
    expect(page.get_by_label("Sound")).to_be_in_viewport(ratio=1)
    page.goto("/tactics/give-up/")
    button(page, "Give up").tap()
    expect(page.locator(".banner")).to_have_text("Recruit wins the game! You gave up")
    expect(page.locator(".banner")).to_have_css("background-color", SKY)


@pytest.mark.parametrize("size", [(320, 568), (360, 640), (640, 360)], ids=str)
def test_on_a_shared_phone_the_score_is_in_reach(new_page, sit_down, size):
    page = new_page(**phone(*size), reduced_motion="reduce")
    sit_down(page, SHORT_WIN, ("W" * 30, "Bob"), together=True)
    press(page, "Finish game")
    expect(page.get_by_role("heading", name="The score")).to_be_in_viewport()
    expect(page.locator(".felt")).to_have_css("touch-action", "manipulation")
    assert outside_the_felt(page) == []


SHARE_SHEET = "navigator.share = async ({ url }) => { window.sent = url; }"
CLIPBOARD = "navigator.clipboard.writeText = async (url) => { window.sent = url; }"
NEITHER = "navigator.clipboard.writeText = null; document.execCommand = () => false"


@pytest.mark.parametrize("device", [SHARE_SHEET, CLIPBOARD, NEITHER], ids=["sheet", "copy", "show"])
def test_share_does_the_best_that_the_device_can(page, sit_down, device):
    page.add_init_script(f"navigator.share = undefined; {device}")
    sit_down(page, ONE_FLIP)
    press(page, "Flip")
    link = page.get_by_label("Link to the replay")
    expect(link).to_be_hidden()
    button(page, "Share").tap()
    note = {SHARE_SHEET: "", CLIPBOARD: "Copied.", NEITHER: "It is selected: copy it from the box."}
    expect(page.locator(".copied")).to_have_text(note[device])
    expect(link).to_be_visible(visible=device == NEITHER)
    assert page.evaluate("window.sent") == (None if device == NEITHER else link.input_value())


def test_without_javascript_the_link_is_shown(new_page, sit_down):
    page = new_page(java_script_enabled=False)
    sit_down(page, ONE_FLIP)
    press(page, "Flip")
    expect(page.get_by_role("textbox", name="Link to the replay")).to_be_visible()


def test_a_hand_points_at_each_childs_stack_until_they_have_tapped_it(page, sit_down):
    sit_down(page, SHORT_WIN, ("Ann", "Bob"), together=True)
    expect(page.locator(".stack .pointer")).to_have_count(2)
    page.locator(".near .stack").tap()
    expect(page.locator(".near .pointer")).to_have_count(0)
    page.locator(".far .stack").tap()
    expect(page.locator(".pointer")).to_have_count(0)
    sit_down(page, SHORT_WIN)
    expect(page.locator(".pointer")).to_have_count(1)
    expect(page.locator(".near .pointer")).to_be_visible()
