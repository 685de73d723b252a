"""Today's deal, a challenge, and playing on from a review."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from scripts.support.server import Server
from tests.browser.driving import PHONE, button, outside_the_felt, wait_for_rest
from tests.hosting.helpers import war_and_its_workers_after

CLOCK = """
from datetime import datetime
from pathlib import Path
from django.utils import timezone
timezone.now = lambda: datetime.fromisoformat(Path({file!r}).read_text())
"""


def play_a_card(page, key="1"):
    turn = page.locator("#turn").input_value()
    wait_for_rest(page)
    page.keyboard.press(key)
    expect(page.locator("#turn")).not_to_have_value(turn)


def play_to_the_end(page):
    expect(page.locator("#card-1")).to_be_visible()
    page.wait_for_load_state()
    while page.locator("#again").evaluate("again => again.tagName") != "FORM":
        play_a_card(page)


def hand(page):
    expect(page.locator("#card-1")).to_be_visible()
    return page.locator("#hand button").evaluate_all("all => all.map((card) => card.value)")


def test_two_browsers_play_todays_deal_and_one_goes_on_past_midnight(new_page, tmp_path):
    clock, evening = tmp_path / "clock", datetime.now(UTC).replace(hour=23, minute=0)
    clock.write_text(evening.isoformat())
    command = war_and_its_workers_after(tmp_path, CLOCK.format(file=str(clock)))
    with Server(tmp_path, command=command) as server:
        ann, bob = new_page(base_url=server.url, **PHONE), new_page(base_url=server.url)
        for page in (ann, bob):
            page.goto("/")
            page.get_by_role("link", name="Today’s deal").click()
            button(page, "Play").click()
        first_hand = hand(ann)
        assert hand(bob) == first_hand
        play_to_the_end(ann)
        play_a_card(bob)
        later = tmp_path / "later"
        later.write_text((evening + timedelta(hours=2)).isoformat())
        later.replace(clock)
        bob.reload()
        play_to_the_end(bob)
        results = [page.get_by_label("Your result").input_value() for page in (ann, bob)]
        assert results[0] == results[1]
        button(ann, "Copy result").click()
        expect(ann.get_by_text("Copied.")).to_be_visible()
        bob.get_by_role("link", name="Go to today’s deal").click()
        button(bob, "Play").click()
        assert hand(bob) != first_hand


def test_a_challenge_link_leads_to_both_scores(new_page):
    ann, bob = new_page(), new_page(**PHONE)
    ann.goto("/tactics/")
    button(ann, "Captain").click()
    first_hand = hand(ann)
    play_to_the_end(ann)
    bob.goto(ann.get_by_label("Challenge link").input_value())
    button(bob, "Play").click()
    assert hand(bob) == first_hand
    play_to_the_end(bob)
    expect(bob.locator(".figures")).to_have_text(
        re.compile(r"You\s+(\d+ to \d+)\s+Your friend\s+\1")
    )


def test_play_goes_on_from_a_reviewed_move_and_a_reload_keeps_the_place(new_page):
    page = new_page(**PHONE)
    game = "seed=4&moves=SgFKexMVjRqykDtzdnIGowiPEHhsBQurmLUYvpAlNfObXc&you=1&opponent=captain"
    page.goto(f"/tactics/review/?{game}")
    page.get_by_role("link", name="See that move").click()
    expect(page.get_by_role("status")).to_contain_text("Your 4 was better")
    better = page.locator(".advised li", has_text="Better").get_by_role("img")
    name, address = better.get_attribute("aria-label"), page.url
    button(page, "Forward").click()
    expect(page).not_to_have_url(address)
    words = page.get_by_role("status").inner_text()
    page.reload()
    expect(page.get_by_role("status")).to_have_text(words)
    button(page, "Back").click()
    button(page, "Play on from here").click()
    button(page, name).click()
    expect(page.get_by_role("status")).to_contain_text("War!")


@pytest.mark.parametrize("text_size", ["100%", "150%"])
def test_a_long_name_and_large_text_lose_no_words_and_cover_no_card(new_page, text_size):
    small = {"viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}
    ann, bob = new_page(**small), new_page()
    ann.goto("/tactics/")
    button(ann, "Invite by link").click()
    bob.goto(ann.get_by_label("Link to this room").input_value())
    bob.get_by_label("Your name").fill("W" * 30)
    button(bob, "Join").click()
    expect(ann.locator(".seats").get_by_text("W" * 30)).to_be_visible()
    button(ann, "Start").click()
    for page in (ann, bob):
        expect(page.locator("#card-1")).to_be_visible()
        page.wait_for_load_state()
    ann.evaluate("size => { document.documentElement.style.fontSize = size; }", text_size)
    for _ in range(6):
        mover = ann if "Your turn" in ann.get_by_role("status").inner_text() else bob
        play_a_card(mover, "1" if mover is ann else "5")
        for page in (ann, bob):
            expect(page.locator("#turn")).to_have_value(mover.locator("#turn").input_value())
        assert ann.locator("#status").evaluate("box => box.scrollHeight <= box.clientHeight + 1")
        assert outside_the_felt(ann) == []
        banner = ann.locator(".banner").bounding_box()
        far, near = (ann.locator(f".{side} .spot").bounding_box() for side in ("far", "near"))
        assert far["y"] + far["height"] <= banner["y"] + 2
        assert banner["y"] + banner["height"] <= near["y"] + 2
