"""A tap plays the turn on the screen, or nothing."""

import pytest
from playwright.sync_api import expect

from cards.engine import Game, Rules, Setup
from scripts.support.server import wait_until
from tests.browser.driving import (
    PHONE,
    SHORT_WIN,
    button,
    expect_no_alert,
    flips,
    middle,
    open_room,
    phone,
    press,
    wait_for_flip,
)
from tests.browser.network import Network

WILD_FOR_THREE = Rules(players=3, jokers=True, giant_killer=True, repeat_tie="sudden-death")


@pytest.fixture
def page(new_page):
    return new_page(**PHONE)


def flips_at_the_server(page):
    page.reload()
    return flips(page)


def test_six_taps_on_next_war_during_a_stall_play_to_one_war(page, sit_down):
    sprint = Setup(seed=34, rules=Rules(max_battles=25))
    sit_down(page, sprint)
    network = Network(page)
    for _ in range(6):
        button(page, "Next war").tap()
    network.take(1)[0].answer()
    expect(page.get_by_role("status")).to_contain_text("War!")
    network.expect_silence()
    assert flips_at_the_server(page) == next(flip.number for flip in Game(sprint) if flip.next_war)


def test_ten_taps_each_on_a_shared_phone_during_a_stall_play_one_flip(page, sit_down):
    sit_down(page, SHORT_WIN, ("Ann", "Bob"), together=True)
    network = Network(page)
    for finger in [middle(page.locator(side)) for side in (".near", ".far")] * 10:
        page.touchscreen.tap(*finger)
    for move in network.take(2):
        move.answer()
    wait_for_flip(page, 1)
    network.expect_silence()
    assert flips_at_the_server(page) == 1
    expect(page.locator(".banner")).not_to_contain_text("Waiting")


def test_a_lost_move_is_never_sent_again(page, sit_down):
    page.clock.install()
    sit_down(page, SHORT_WIN)
    network = Network(page)
    button(page, "Flip").tap()
    network.take(1)[0].lose()
    expect(page.get_by_role("alert")).to_contain_text("connection has dropped")
    page.clock.run_for(60_000)
    network.expect_silence()


def test_two_fingers_both_count_when_their_answers_overtake_each_other(page, sit_down):
    sit_down(page, SHORT_WIN, ("Ann", "Bob"), together=True)
    network = Network(page)
    screen = page.context.new_cdp_session(page)
    fingers = [{"x": 100, "y": 170, "id": 1}, {"x": 200, "y": 430, "id": 2}]
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    first, second = network.take(2)
    first.arrive()
    second.answer()
    wait_for_flip(page, 1)
    first.answer()
    expect(page.locator(".htmx-request")).to_have_count(0)
    assert flips(page) == 1
    expect(page.locator(".spot > .card")).to_have_count(2)


def test_an_old_tab_loads_a_newer_game_whole_and_plays_nothing(page, sit_down):
    sit_down(page, SHORT_WIN)
    press(page, "Next war")
    sit_down(page.context.new_page(), Setup(seed=1, rules=WILD_FOR_THREE))
    with page.expect_navigation():
        button(page, "Flip").tap()
    expect(page.locator("#rules summary")).to_have_text("Wild rules")
    assert (page.locator(".side").count(), flips(page)) == (3, 0)
    press(page, "Flip")
    assert flips(page) == 1


def test_the_rules_open_by_themselves_and_a_later_tap_closes_them(new_page, sit_down):
    page = new_page(**phone(360, 553))
    sit_down(page, Setup(seed=1, rules=WILD_FOR_THREE))
    press(page, "Flip")  # The rules must outlive the felt that they came with.
    finger = middle(page.locator("#rules summary"))
    page.touchscreen.tap(*finger)
    expect(page.get_by_role("heading", name="Wild")).to_be_in_viewport(ratio=1)
    expect(button(page, "Close")).to_be_in_viewport(ratio=1)
    expect(button(page, "Finish game")).to_be_hidden()
    page.touchscreen.tap(*finger)
    expect(page.get_by_role("heading", name="Wild")).to_be_hidden()
    assert flips_at_the_server(page) == 1


@pytest.mark.parametrize("together", [False, True], ids=["alone", "on one device"])
@pytest.mark.parametrize("panel", [".menu", "#rules"])
def test_closing_a_panel_plays_nothing(page, sit_down, panel, together):
    sit_down(page, SHORT_WIN, ("Ann", "Bob"), together=together)
    network = Network(page)
    flip = page.locator("#controls [data-seat]").first.bounding_box()
    # The menu lies over the near stack, and the rules over the far one.
    stack = middle(page.locator(".far .stack" if panel == ".menu" else ".near .stack"))
    ways = [
        lambda: page.touchscreen.tap(flip["x"] + 8, flip["y"] + flip["height"] - 8),
        lambda: page.touchscreen.tap(*stack),
        lambda: button(page, "Close").tap(),
        lambda: page.keyboard.press("Escape"),
    ]
    for close in ways:
        page.locator(f"{panel} summary").tap()
        expect(button(page, "Close")).to_be_visible()
        close()
        expect(page.locator("details[open]")).to_have_count(0)
    network.expect_silence()


@pytest.mark.parametrize("has_script", [True, False], ids=["script", "no script"])
def test_finish_game_asks(new_page, sit_down, has_script):
    page = new_page(**PHONE, java_script_enabled=has_script)
    sit_down(page, SHORT_WIN)
    page.get_by_label("Menu").tap()
    button(page, "Finish game").tap()
    expect(page.get_by_text("You cannot take that back")).to_be_visible()
    page.get_by_role("link", name="Keep playing").tap()
    expect(button(page, "Flip")).to_be_visible()
    assert flips(page) == 0
    press(page, "Finish game")
    expect(page.get_by_role("status")).to_contain_text("You win the game!")


@pytest.mark.parametrize("together", [False, True], ids=["alone", "on one device"])
@pytest.mark.parametrize("panel", [".menu", "#rules"])
def test_no_key_plays_behind_an_open_panel(page, sit_down, panel, together):
    sit_down(page, SHORT_WIN, ("Ann", "Bob"), together=together)
    network = Network(page)
    page.locator(f"{panel} summary").press("Enter")
    for control in page.locator("#controls button:not(.popup *)").all():
        control.press("Enter")
    page.keyboard.press("a")
    network.expect_silence()


def test_autoplay_waits_while_a_panel_is_open_and_finish_game_finishes(page, sit_down):
    page.clock.install()
    sit_down(page, SHORT_WIN)
    network = Network(page)
    button(page, "Autoplay").tap()
    (first,) = network.take(1)
    page.get_by_label("Menu").tap()
    first.answer()
    wait_for_flip(page, 1)
    page.clock.run_for(10_000)
    network.expect_silence()
    button(page, "Close").tap()
    network.take(1)[0].arrive()  # The page never hears of this flip.
    page.get_by_label("Menu").tap()
    button(page, "Finish game").tap()
    expect(page.get_by_text("You cannot take that back")).to_be_visible()
    button(page, "Finish game").tap()
    expect(page.get_by_role("status")).to_contain_text("You win the game!")


def stop_the_clock(page):
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)


@pytest.mark.parametrize("game", ["on one device", "in a room", "Tactics"])
def test_a_decided_battle_stays_in_view_by_key_as_by_finger(page, new_page, sit_down, game):
    page.clock.install()
    if game == "on one device":
        sit_down(page, SHORT_WIN, ("Ann", "Bob"), together=True)
        button(page, "Flip for Bob").tap()
        expect(page.locator(".banner")).to_have_text("Waiting for Ann")
        key, place = "a", ".near .stack"
    elif game == "in a room":
        bob = new_page()
        open_room(page, bob)
        button(bob, "Flip").click()
        expect(page.locator(".banner")).to_have_text("Waiting for you")
        key, place = "Enter", "#forward"
    else:
        page.goto("/tactics/")
        button(page, "Recruit").tap()
        expect(page.locator("#card-1")).to_be_visible()
        page.wait_for_load_state()
        key, place = "1", "#card-1"
    stop_the_clock(page)
    network = Network(page)
    page.keyboard.press(key)
    (move,) = network.take(1)
    move.answer()
    expect(page.locator("#turn")).not_to_have_value(move.turn)
    page.clock.run_for(500)
    page.keyboard.press(key)
    page.touchscreen.tap(*middle(page.locator(place)))
    network.expect_silence()
    page.clock.run_for(500)
    page.keyboard.press(key)
    assert network.take(1)[0].turn != move.turn


HOLD_SOUND_BACK = """
    localStorage.setItem("war.1.sound", true);
    const allowed = new Promise((resolve) => (window.allowSound = resolve));
    AudioContext.prototype.resume = () => allowed;
    window.notes = 0;
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
"""


def test_sounds_that_could_not_play_do_not_play_later(page, sit_down):
    page.add_init_script(HOLD_SOUND_BACK)
    sit_down(page, Setup(hands=("AS KS QS JS", "2H 3H 4H 5H")))
    press(page, "Flip")
    press(page, "Flip")
    page.wait_for_timeout(400)
    page.evaluate("allowSound()")
    press(page, "Flip")
    assert wait_until(lambda: page.evaluate("notes")) == 2  # The tune for one battle won.


def test_autoplay_leaves_the_focus_alone_and_escape_stops_it(new_page, sit_down):
    page = new_page()
    page.clock.install()
    sit_down(page, SHORT_WIN)
    network = Network(page)
    button(page, "Autoplay").press("Enter")
    for number in (1, 2):
        network.take(1)[0].answer()
        wait_for_flip(page, number)
        expect(button(page, "Autoplay")).to_be_focused()
    (last,) = network.take(1)
    page.keyboard.press("Escape")
    expect(button(page, "Autoplay")).to_have_attribute("aria-pressed", "false")
    last.answer()
    wait_for_flip(page, 3)
    page.clock.run_for(10_000)
    network.expect_silence()


def test_a_table_has_no_empty_alert(page, sit_down):
    sit_down(page, SHORT_WIN)
    press(page, "Flip")
    expect_no_alert(page)
