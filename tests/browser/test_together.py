"""Several people: on one device, in a room, and at Tactics."""

import re
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from django.http import QueryDict
from playwright.sync_api import expect

from cards.engine import Game, Rules, Setup
from cards.site.links import read_link
from tests.browser.driving import (
    PHONE,
    SHORT_WIN,
    button,
    expect_no_alert,
    flips,
    is_over,
    open_room,
    outside_the_felt,
    press,
    scroll_size,
    wait_for_flip,
    wait_for_rest,
)


def test_three_play_a_game_on_one_device_by_tap_and_by_key(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    page.get_by_role("link", name="Play together").tap()
    page.get_by_label("3 players").check()
    for label, name in [("Your name", "Ann"), ("Player 2", "Bob"), ("Player 3", "Cy")]:
        page.get_by_label(label, exact=True).fill(name)
    page.get_by_label("Sprint").check()
    button(page, "Play on this device").tap()
    expect(page.get_by_role("status")).to_have_text("17 cards each. Flip to begin.")
    while not is_over(page):
        before = flips(page)
        for side in page.locator(".side.awaited").evaluate_all(
            "all => all.map(s => s.dataset.seat)"
        ):
            if side == "3":
                page.keyboard.press("p")
            else:
                page.touchscreen.tap(*{"1": (180, 440), "2": (90, 170)}[side])
        wait_for_flip(page, before + 1)
        wait_for_rest(page)
    expect(page.get_by_text("The score")).to_be_visible()
    wins = page.locator(".figures dd").all_inner_texts()
    button(page, "Rematch").tap()
    press(page, "Finish game")
    later = page.locator(".figures dd").all_inner_texts()
    assert all(after >= before for before, after in zip(wins, later, strict=True))


def test_two_fingers_at_once_both_count_and_the_far_side_faces_its_player(new_page, sit_down):
    page = new_page(**PHONE)
    sit_down(page, SHORT_WIN, ("Ann", "Bob"), together=True)
    expect(page.locator(".far")).to_have_css("transform", "matrix(-1, 0, 0, -1, 0, 0)")
    screen = page.context.new_cdp_session(page)
    on_sides = [{"x": 100, "y": 170, "id": 1}, {"x": 200, "y": 430, "id": 2}]
    on_buttons = [{"x": 70, "y": 605, "id": 1}, {"x": 220, "y": 605, "id": 2}]
    for number, fingers in enumerate([on_sides, on_buttons, on_sides], 1):
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        wait_for_flip(page, number)
        wait_for_rest(page)
    button(page, "Flip for Ann").tap()
    expect(page.locator(".banner")).to_have_text("Waiting for Bob")
    assert flips(page) == 3


def test_in_company_nobody_ends_the_game_unasked(page, sit_down):
    sit_down(page, SHORT_WIN, ("Ann", "Bob"), together=True)
    button(page, "Flip for Ann").click()
    expect(page.locator(".banner")).to_have_text("Waiting for Bob")
    page.get_by_label("Menu").click()
    button(page, "Finish game").click()
    expect(page.get_by_text("It ends for everyone.")).to_be_visible()
    page.get_by_role("link", name="Keep playing").click()
    expect(page.locator(".banner")).to_have_text("Waiting for Bob")
    assert flips(page) == 0


@pytest.mark.parametrize("size", [(360, 640), (320, 568)])
def test_four_seats_fit_a_phone_in_a_double_war(new_page, sit_down, size):
    hands = [f"7H 2H 3H 4H 9H 5H 6H 8H {top}H 2S" for top in "AKQJ"]
    page = new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
    sit_down(page, Setup(rules=Rules(players=4), hands=hands), ["W" * 30] * 4)
    for words in ("War!", "Double war!", "You win the war"):
        press(page, "Flip")
        expect(page.get_by_role("status")).to_contain_text(words)
        assert (scroll_size(page), outside_the_felt(page)) == (size, [])


def test_a_whole_game_by_link_survives_a_kill_a_reload_and_a_lost_connection(new_page, site):
    ann, bob = new_page(**PHONE), new_page()
    open_room(ann, bob, "/together/?preset=sprint")
    while not is_over(ann):
        before = flips(ann)
        button(bob, "Flip").click()
        expect(ann.get_by_role("status")).to_contain_text("Waiting for you.")
        if before == 2:
            site.kill()
            site.start()
        elif before == 3:
            bob.reload()
        elif before == 4:
            bob.context.set_offline(True)
        button(ann, "Flip").tap()
        wait_for_flip(ann, before + 1)
        if before == 4:
            bob.context.set_offline(False)
        wait_for_flip(bob, before + 1)
    for page in (ann, bob):
        expect(page.get_by_text("The score")).to_be_visible()
        expect(page.get_by_text("Aces dealt")).to_be_visible()
        expect_no_alert(page)
    replay = ann.get_by_label("Link to the replay").input_value()
    assert Game(read_link(QueryDict(urlsplit(replay).query)).setup).play().flips == flips(bob)
    button(bob, "Rematch").click()
    expect(ann.get_by_text("Bob wants a rematch!")).to_be_visible()
    button(ann, "Rematch").tap()
    expect(ann.get_by_role("status")).to_have_text("26 cards each. Flip to begin.")


@pytest.mark.parametrize("size", [(320, 568), (360, 640)])
def test_a_full_lobby_fits_a_phone_and_handing_over_is_kept_apart(new_page, size):
    ann = new_page(viewport={"width": size[0], "height": size[1]})
    ann.goto("/together/")
    button(ann, "Invite by link").click()
    expect(ann.get_by_label("Link to this room")).to_be_in_viewport(ratio=1)
    expect(ann.locator(".code")).to_be_in_viewport(ratio=1)
    for name in ("Christopher", "Alexandra", "Bob"):
        guest = new_page()
        guest.goto(ann.url)
        guest.get_by_label("Your name").fill(name)
        button(guest, "Join").click()
        expect(button(ann, f"Remove {name}")).to_be_in_viewport(ratio=1)
        assert ann.locator(".seats").get_by_text(name).bounding_box()["height"] < 30  # One line.
    expect(button(ann, "Start")).to_be_in_viewport(ratio=1)
    seats = ann.locator(".seats").bounding_box()
    assert button(ann, "Start").bounding_box()["y"] >= seats["y"] + seats["height"]
    for name in ("Make Bob host", "Leave the room"):
        expect(button(ann, name)).to_be_hidden()
    ann.get_by_text("Let someone else be host").click()
    button(ann, "Make Bob host").click()
    expect(button(guest, "Start")).to_be_visible()


def lose_the_reply(route):
    """The request arrives as the browser sent it, but not even a cookie comes back."""
    request = route.request
    sent = Request(request.url, request.post_data_buffer, request.all_headers())
    build_opener(ProxyHandler({})).open(sent).close()
    route.abort("aborted")


def test_a_guest_keeps_a_seat_whose_reply_is_lost(new_page):
    ann, bob = new_page(), new_page()
    ann.goto("/tactics/")
    button(ann, "Invite by link").click()
    bob.goto(ann.get_by_label("Link to this room").input_value())
    bob.route("**/join/", lose_the_reply)
    button(bob, "Join").click()
    expect(button(bob, "Leave")).to_be_visible()


def test_a_move_whose_reply_is_lost_shows_and_turns_one_card(new_page):
    ann, bob = new_page(), new_page()
    ann.clock.install()
    open_room(ann, bob)
    button(bob, "Flip").click()
    expect(ann.get_by_role("status")).to_contain_text("Waiting for you.")
    ann.route("**/flip/", lose_the_reply)
    button(ann, "Flip").click()
    wait_for_flip(ann, 1)
    ann.evaluate("addEventListener('click', () => (window.wasPressedAgain = true), true)")
    ann.clock.run_for(5000)
    assert not ann.evaluate("window.wasPressedAgain")


def test_two_windows_of_one_browser_wait_for_news_at_different_addresses(new_page):
    """Or Chromium would hold the second request back until the first was answered."""
    ann, bob = new_page(), new_page()
    open_room(ann, bob)
    addresses = set()
    for window in (ann.context.new_page(), ann.context.new_page()):
        with window.expect_request("**/news/*") as asked:
            window.goto(ann.url)
        addresses.add(asked.value.url)
    assert len(addresses) == 2


def test_the_offer_of_a_stand_in_comes_by_itself_after_a_while(new_page):
    ann, bob = new_page(), new_page()
    ann.clock.install()
    open_room(ann, bob)
    button(ann, "Flip").click()
    expect(ann.locator("#stand-in")).to_be_attached()
    expect(ann.locator("#stand-in")).to_be_hidden()
    ann.clock.run_for(20_500)
    expect(button(ann, "Let the computer play for Bob")).to_be_visible()


def test_without_javascript_a_reload_shows_the_room(new_page):
    ann, bob = new_page(), new_page(java_script_enabled=False)
    ann.goto("/together/")
    button(ann, "Invite by link").click()
    bob.goto(ann.get_by_label("Link to this room").input_value())
    button(bob, "Join").click()
    button(ann, "Start").click()
    button(ann, "Flip").click()
    expect(ann.locator(".banner")).to_contain_text("Waiting for")
    bob.get_by_role("link", name="Reload").click()
    press(bob, "Flip")
    wait_for_flip(ann, 1)


def play_a_card(page, how):
    before = page.locator("#turn").input_value()
    expect(page.locator("#card-1")).to_be_enabled()
    wait_for_rest(page)
    how(page.locator("#card-1"))
    expect(page.locator("#turn")).not_to_have_value(before)


def test_a_whole_game_against_the_general_by_tap_key_and_double_tap(new_page):
    page = new_page(**PHONE, reduced_motion="reduce")  # A banner lands from beyond the felt.
    page.goto("/")
    page.get_by_role("link", name="Tactics").tap()
    button(page, "General").tap()
    expect(button(page, "Hint")).to_be_visible()
    page.wait_for_load_state()
    ways = [
        lambda card: card.tap(),
        lambda card: card.dblclick(delay=80),
        lambda card: page.keyboard.press("1"),
        lambda card: card.press("Enter"),
    ]
    moves = 0
    while not is_over(page):
        assert (scroll_size(page), outside_the_felt(page)) == ((360, 640), [])
        assert page.locator("#card-1").bounding_box()["width"] >= 60
        play_a_card(page, ways[moves % 4])
        moves += 1
    review = re.compile("best move|to learn from|The move that cost|found no move")
    expect(page.get_by_text(review).first).to_be_visible()
    # One card of ours for each of the ways above, so no double tap played two.
    assert flips(page) == 2 * moves
    page.get_by_role("link", name="Replay this game").tap()
    button(page, "End").tap()
    expect(page.get_by_role("status")).to_contain_text("cards to")


def test_tactics_can_be_played_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/tactics/")
    button(page, "Captain").click()
    button(page, "Hint").click()
    play_a_card(page, lambda _: page.locator(".hinted").click())
    assert flips(page) in (2, 3)


def test_a_whole_game_of_tactics_between_two_browsers(new_page):
    pages = new_page(**PHONE), new_page()
    open_room(*pages, "/tactics/")
    while not is_over(pages[0]):
        (mover,) = (page for page in pages if "Your " in page.get_by_role("status").inner_text())
        play_a_card(mover, lambda card: card.click())
        for page in pages:
            wait_for_flip(page, flips(mover))
    scores = {page.get_by_role("status").inner_text().rpartition(",")[2] for page in pages}
    assert len(scores) == 1
