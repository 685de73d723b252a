"""Three and four players, whose wars and remarks must share a small felt."""

import pytest
from playwright.sync_api import expect

from cards.engine import Rules, Setup
from tests.browser.driving import outside_the_felt, press

SCREENS = [(320, 568), (360, 553), (360, 640), (640, 360), (1280, 720)]

NARROWEST_WAR_CARD = """Math.min(
    ...[...document.querySelectorAll(".wars .card")].map((card) => card.clientWidth)
)"""
REMARKS_IN_THE_WAY = """[...document.querySelectorAll(".who q")].filter((remark) => {
    const a = remark.getBoundingClientRect();
    const others = document.querySelectorAll(".spot > .card, .wars .card, .stacks svg, .face");
    return [...others].map((each) => each.getBoundingClientRect()).some(
        (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
    );
}).map((remark) => remark.textContent)"""


@pytest.mark.parametrize("players", [3, 4])
def test_war_cards_can_be_read_and_no_remark_covers_one(new_page, sit_down, players):
    # Robo wins in a double war, and has the longest remark of all.
    hands = [f"7H 2H 3H 4H 9H 5H 6H 8H {top}H" for top in "KAQJ"[:players]]
    page = new_page(reduced_motion="reduce")
    sit_down(page, Setup(rules=Rules(players=players), hands=hands))
    for words in ("War!", "Double war!", "Robo wins the game"):
        press(page, "Flip")
        expect(page.get_by_role("status")).to_contain_text(words)
        expect(page.locator(".who q")).to_have_count(players - 1)
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(NARROWEST_WAR_CARD) >= 30, (words, width, height)
            in_the_way = page.evaluate(REMARKS_IN_THE_WAY) + outside_the_felt(page)
            assert in_the_way == [], (words, width, height)
