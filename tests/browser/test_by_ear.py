"""What a keyboard and a screen reader need of a page."""

import re

import pytest
from playwright.sync_api import expect

from cards.engine import Setup
from tests.browser.driving import SHORT_WIN, button, expect_no_alert, flips, press, run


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
