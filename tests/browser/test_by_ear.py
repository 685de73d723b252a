"""What a keyboard and a screen reader need of a page."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from cards.engine import Setup
from tests.browser.driving import (
    PHONE,
    SHORT_WIN,
    button,
    expect_no_alert,
    flips,
    open_room,
    press,
    run,
    wait_for_flip,
)


def test_two_flips_with_the_same_words_are_both_announced(page, sit_down):
    sit_down(page, Setup(hands=("KS KH 5S", "2S 2H 6S")))
    announced = []
    for _ in range(2):
        press(page, "Flip")
        announced.append(page.get_by_role("status").text_content())
    assert all("King beats 2." in words for words in announced)
    assert announced[0] != announced[1]


def test_the_status_can_be_read_again_line_by_line(page, sit_down):
    sit_down(page, SHORT_WIN)
    press(page, "Flip")
    paragraph = page.get_by_role("status").get_by_role("paragraph")
    expect(paragraph).to_contain_text(re.compile(r"\.\s+Battle 1\."))
    lines = paragraph.locator(".hidden").evaluate("""(hidden) => {
        const words = document.createRange();
        words.selectNodeContents(hidden);
        return new Set([...words.getClientRects()].map((box) => box.top)).size;
    }""")
    assert lines == 1


def test_escape_stops_autoplay_which_leaves_the_focus_alone(page, sit_down):
    sit_down(page, Setup(hands=("A K Q J " * 4, "2 3 4 5 " * 4)))
    autoplay = button(page, "Autoplay")
    autoplay.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(re.compile(r"Battle [2-9]"))
    expect(autoplay).to_be_focused()
    page.keyboard.press("Escape")
    expect(autoplay).to_have_attribute("aria-pressed", "false")
    expect(page.get_by_role("status")).not_to_have_attribute("aria-live", "off")
    stopped_at = flips(page)
    page.wait_for_timeout(3 * int(page.locator("#speed").input_value()))
    assert flips(page) <= stopped_at + 1  # One flip may have been on its way.


@pytest.mark.parametrize("path", ["/", "/simulate/", "/rules/"])
def test_a_page_has_no_empty_alert(page, path):
    page.goto(path)
    expect_no_alert(page)


@pytest.mark.parametrize("is_compared", [False, True])
def test_a_long_runs_figures_change_in_place(page, is_compared):
    run(page, "40")
    compare = page.get_by_role("link", name="Compare with other rules").get_attribute("href")
    run(page, "1e9")
    expect(button(page, "Stop")).to_be_visible()
    if is_compared:
        page.goto(f"{compare}{page.url.split('/')[-2]}/")
    record = page.get_by_role("row", name="Most battles in a game").get_by_role("link")
    record.focus()
    elements = page.locator("#progress").evaluate_handle("box => [...box.querySelectorAll('*')]")
    played = page.locator(".lead b")
    expect(played).not_to_have_text(played.inner_text())
    assert elements.evaluate("all => all.every((each) => each.isConnected)")
    expect(record).to_be_focused()
    shown = page.evaluate("""() => ({
        words: document.querySelector(".lead b").textContent,
        bar: document.querySelector("progress").value,
    })""")
    assert shown["words"] == f"{shown['bar']:,}"
    button(page, "Stop").click()


def test_half_a_turn_does_not_repeat_the_last_result(page, sit_down):
    sit_down(page, SHORT_WIN, ("Ann", "Cy"), together=True)
    page.keyboard.press("a")
    expect(page.get_by_role("status")).to_have_text("Waiting for Cy.")
    page.keyboard.press("l")
    expect(page.get_by_role("status")).to_contain_text("Battle 1.")
    button(page, "Flip for Ann").click()
    expect(page.get_by_role("status")).to_have_text("Waiting for Cy.")


def test_a_lobby_tells_who_joins_and_leaves_and_puts_the_link_first_until_then(new_page):
    ann, bob = new_page(**PHONE), new_page()
    ann.goto("/together/")
    button(ann, "Invite by link").click()
    told, link = ann.locator("#told"), ann.get_by_label("Link to this room")

    def is_link_first():
        return link.bounding_box()["y"] < ann.locator(".seats").bounding_box()["y"]

    button(ann, "Add a computer").click()
    expect(told).to_have_text("Robo has joined.")
    assert is_link_first()
    bob.goto(ann.url)
    bob.get_by_label("Your name").fill("Bob")
    button(bob, "Join").click()
    expect(told).to_have_text("Bob has joined.")
    assert not is_link_first()
    button(bob, "Leave").click()
    expect(told).to_have_text("Bob has left.")
    assert is_link_first()


def test_a_stand_in_and_coming_back_are_told_and_the_last_flip_is_not_told_again(new_page, site):
    ann, bob = new_page(), new_page()
    open_room(ann, bob)
    button(ann, "Flip").click()
    expect(bob.get_by_role("status")).to_have_text("Waiting for you.")
    with closing(sqlite3.connect(site.folder / "war.sqlite3")) as database, database:
        database.execute("UPDATE cards_room SET changed = '2001-01-01'")
    ann.reload()
    button(ann, "Let the computer play for Bob").click()
    expect(ann.locator("#told")).to_have_text("The computer now plays for Bob.")
    expect(bob.locator("#told")).to_have_text("The computer now plays for you.")
    wait_for_flip(ann, 1)
    last_flip = ann.locator("#status p").element_handle()
    bob.locator("#come-back").click()
    expect(bob.locator("#told")).to_have_text("You have your seat back.")
    expect(ann.locator("#told")).to_have_text("Bob is here.")
    expect(button(bob, "Flip")).to_be_focused()
    assert last_flip.evaluate("words => words.isConnected")


def test_in_tactics_the_card_that_comes_under_the_focus_is_told(page):
    page.goto("/tactics/")
    button(page, "Recruit").click()
    expect(button(page, "Hint")).to_be_visible()
    page.wait_for_load_state()
    page.locator("#card-1").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("You are on the")
    name = page.locator(":focus [aria-label]").get_attribute("aria-label")
    expect(page.get_by_role("status")).to_contain_text(f"You are on the {name}.")
