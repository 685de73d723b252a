import json
from pathlib import Path
from statistics import mean

from playwright.sync_api import expect

from cards.checker.bugs import BUGS, play_with_bug
from cards.engine import Setup
from tests.browser.driving import button

BUG = BUGS["loses-face-down"]


def statistics_of(bug, games):
    results = [play_with_bug(Setup(seed=1, game=game + 1), bug) for game in range(games)]
    _, battles, wars, double_wars = map(mean, zip(*filter(None, results), strict=True))
    return (
        f"Games played: {games}\nAverage battles: {battles:.2f}\n"
        f"Average wars: {wars:.2f}\nAverage double wars: {double_wars:.3f}"
    )


def test_from_pasted_statistics_through_the_deals_to_the_named_bug(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/check/")
    page.get_by_label("Paste your program’s statistics").fill(statistics_of(BUG, 300))
    button(page, "Explain").click()
    expect(page.locator("#headline")).to_be_visible()
    page.locator("a[href^='/check/deals/']").last.click()
    expect(page.locator(".deal-to-run")).to_have_count(15)
    for deal in page.locator(".deal-to-run").all():
        hands = [box.input_value() for box in deal.locator("input[readonly]").all()]
        winner, *counts = play_with_bug(Setup(hands=hands, seed=1), BUG)
        deal.get_by_label("Winner").select_option(str(winner))
        for label, count in zip(("Battles", "Wars", "Double wars"), counts, strict=True):
            deal.get_by_label(label, exact=True).fill(str(count))
    button(page, "Check my results").click()
    teacher = new_page()
    teacher.goto(page.get_by_label("Link to this answer").input_value())
    expect(teacher.locator("#headline")).to_contain_text(BUG.description)
    expect(teacher.get_by_role("region", name="Trace")).to_be_visible()


def test_download_gives_the_rules_that_are_chosen_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/check/cases/")
    page.get_by_text("Choose other rules").click()
    page.locator("input[value='one-down']").check()
    with page.expect_download() as download:
        button(page, "Download as JSON").click()
    cases = json.loads(Path(download.value.path()).read_text())
    assert {case["rules"]["face_down"] for case in cases} == {1}
