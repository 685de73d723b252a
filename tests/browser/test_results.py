import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, run


def chart(page, title):
    return page.get_by_role("group", name=f"Chart: {title}")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Can a game go on for ever?", r"About 4\d% of games never end"),
        ("Does sorting your winnings help?", r"Player 1 gains .*: 6[0-5](\.\d)?% of the wins"),
        ("Do four aces beat the other 48 cards?", r"with 4 aces, won (79|8[0-3])(\.\d)?%"),
        ("How much longer is a game for four?", r"A game for 4 is about \d+% longer than one for"),
    ],
)
def test_each_starting_question_leads_to_its_answer(page, question, answer):
    page.goto("/simulate/")
    button(page, question).click()
    said = page.get_by_role("region", name="The answer")
    expect(said).to_contain_text(re.compile(answer))
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(page.get_by_label("Link to this page").input_value())
    expect(said).to_be_in_viewport(ratio=1)


def test_a_small_run_fits_in_about_two_screens_and_prints_whole(new_page):
    page = new_page(viewport={"width": 1280, "height": 800})
    run(page, "30", "seed=1")
    expect(chart(page, "The average settles")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight") < 1700
    page.emulate_media(media="print")
    for each in page.locator(".chart > svg, table, .glossary").all():
        expect(each).to_be_visible()


def test_the_switches_need_no_script(new_page):
    page = new_page(java_script_enabled=False)
    run(page, "300", "seed=1")
    shown = page.locator("#length .chart > svg:visible")
    for label, title in [
        ("Wars", "How many wars a game has"),
        ("Log scale", "The rare games with most wars"),
        ("Flips", "The rare games with most flips"),
        ("Log scale", "How many flips a game has"),
    ]:
        page.locator("#length label", has_text=label).click()
        expect(shown).to_have_attribute("aria-label", f"Chart: {title}")


def test_a_charts_table_leaves_its_neighbour_where_it_was(page):
    def top_of_neighbour():
        return chart(page, "What a strong hand").evaluate(
            "c => c.getBoundingClientRect().y + scrollY"
        )

    run(page, "300", "seed=1")
    before = top_of_neighbour()
    page.get_by_text("Show the table").first.click()
    assert top_of_neighbour() == before


def test_a_teacher_chooses_the_size_of_the_samples(page):
    run(page, "3000", "seed=1")
    page.get_by_role("link", name="Test that on thirty samples").click()
    page.get_by_label("Games in each sample").fill("20")
    page.keyboard.press("Enter")
    expect(chart(page, "30 samples of 20 games").locator(".dot")).to_have_count(30)
    expect(page.locator(".cross")).to_have_count(1)


def test_progress_leaves_the_focus_where_it_was(page):
    run(page, "1e9")
    record = page.get_by_role("row", name="Most battles in a game").get_by_role("link")
    record.focus()
    played = page.locator(".lead b")
    expect(played).not_to_have_text(played.inner_text())
    expect(record).to_be_focused()
    with page.expect_navigation():
        button(page, "Stop").click()


def test_a_second_click_on_a_slow_run_starts_no_second_run(page):
    def lose_the_reply(route):
        route.fetch(max_redirects=0)
        route.fulfill(status=204)  # The page stays as it is, as if it were still waiting.

    page.goto("/simulate/?games=901")
    page.route("**/simulate/", lose_the_reply, times=1)
    with page.expect_response("**/simulate/"):
        page.locator("form.panel").evaluate("form => form.submit()")
    button(page, "Run").click()
    expect(page.get_by_text("Does the deal decide it?")).to_be_visible()
    page.goto("/simulate/")
    expect(page.get_by_role("link", name="901 games")).to_have_count(1)


def test_a_question_asked_again_after_back_is_a_new_run(page):
    page.goto("/simulate/")
    seen = set()
    for _ in range(2):
        with page.expect_navigation():
            button(page, "How much longer is a game for four?").click()
        seen.add(page.url)
        page.go_back()
    assert len(seen) == 2


def test_the_question_of_loops_leads_to_a_loop_and_its_start(page):
    page.goto("/simulate/")
    button(page, "Can a game go on for ever?").click()
    page.get_by_role("link", name=re.compile("^A loop of 52 battles")).click()
    expect(page.locator("#lead .loop")).to_be_visible()
    start = int(re.search(r"after battle ([\d,]+)", page.inner_text(".lead"))[1].replace(",", ""))
    page.get_by_role("link", name="Go to the start of the loop").click()
    expect(page.locator(".tallies b").first).to_have_text(f"{start + 1:,}")


def test_the_question_of_rules_leads_to_the_ranking_and_on_to_a_comparison(page):
    page.goto("/simulate/")
    button(page, "Which rule changes the game most?").click()
    answer = page.get_by_role("region", name="The answer")
    expect(answer).to_contain_text("It is shorter with", timeout=90_000)
    page.get_by_role("link", name="Cards face down: 5 cards").click()
    button(page, "Compare").click()
    # Neither run has a fixed seed, so the verdict is held to the averages that they gave.
    verdict = re.compile(r"“5 cards” makes games (\d+)% shorter")
    percent = int(verdict.search(page.get_by_text(verdict).inner_text())[1])
    averages = page.get_by_role("row", name="Average battles per game").get_by_role("cell")
    first, second = map(float, averages.all_inner_texts()[:2])
    assert percent == pytest.approx(100 * (1 - second / first), abs=1)


def test_sharing_is_one_tap_on_the_first_screen(new_page):
    size = {"width": 360, "height": 640}
    page = new_page(viewport=size, permissions=["clipboard-read", "clipboard-write"])
    run(page, "30")
    expect(button(page, "Share")).to_be_in_viewport()
    button(page, "Share").click()
    expect(page.get_by_text("Copied.")).to_be_in_viewport()
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.evaluate("() => { navigator.share = async (what) => { window.shared = what; }; }")
    button(page, "Share").click()
    assert page.evaluate("shared.url") == page.url
