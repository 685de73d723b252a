import json
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from cards.limits import MAX_LOG_BYTES
from scripts.support.student import Program
from tests.browser.driving import button
from tests.check.logging_program import LOSES_FACE_DOWN, printed
from tests.checker.asking import averages_of


def test_pasted_statistics_are_explained_without_javascript_at_a_link_to_send(new_page):
    program = Program(short="lose", pickup="winner-first", battles="flips")
    battles, wars, double_wars = averages_of(program, 1500)
    page = new_page(java_script_enabled=False)
    page.goto("/check/")
    page.get_by_label("Paste your program’s statistics").fill(
        f"Avg rounds: {battles}\nAvg wars: {wars}\nAvg double wars: {double_wars}\nMax wars: 80"
    )
    button(page, "Explain").click()
    expect(page.get_by_text("We could not tell how many games")).to_be_visible()
    expect(page.get_by_text(f"Picked out of your text: {battles} battles")).to_be_visible()
    page.get_by_role("textbox", name="Number of games").fill("1500")
    button(page, "Explain").click()
    teacher = new_page()
    teacher.goto(page.get_by_label("Link to this answer").input_value())
    expect(teacher.locator("#headline")).to_contain_text("do not agree with classic War")
    expect(teacher.get_by_text("each war is counted as one more battle").first).to_be_visible()
    expect(teacher.locator("#headline")).to_have_text(page.locator("#headline").inner_text())


def test_from_pasted_statistics_to_the_faulty_battle_and_its_link(page, new_page):
    page.goto("/check/")
    statistics = printed(200, LOSES_FACE_DOWN).splitlines()[-2:]
    page.get_by_label("Paste your program’s statistics").fill("\n".join(statistics))
    button(page, "Explain").click()
    expect(page.locator("#headline")).to_contain_text("do not agree with classic War")
    page.get_by_role("link", name="Check a log").click()
    page.get_by_label("Paste your program’s log").fill(printed(2, LOSES_FACE_DOWN))
    button(page, "Check").click()
    expect(page.locator("#headline")).to_contain_text("differs from the rules in battle")
    teacher = new_page(color_scheme="dark", viewport={"width": 320, "height": 700})
    teacher.goto(page.get_by_label("Link to this answer").input_value())
    expect(teacher.locator("#headline")).to_have_text(page.locator("#headline").inner_text())
    expect(teacher.get_by_text("vanished")).to_be_visible()
    expect(teacher.locator(".position").first.get_by_role("img")).to_have_count(52)
    expect(teacher.locator(".marked")).to_have_count(6)
    assert not Axe().run(teacher).violations_count
    assert teacher.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("has_script", [True, False])
def test_a_file_of_16_mb_is_checked_and_a_larger_one_refused(new_page, tmp_path, has_script):
    page, file = new_page(java_script_enabled=has_script), tmp_path / "log.txt"
    for size, answer in (MAX_LOG_BYTES, "The log is right"), (MAX_LOG_BYTES + 1, "at most 16 MB"):
        file.write_bytes(printed(2).encode().ljust(size))
        page.goto("/check/log/")
        page.get_by_label("Choose a file").set_input_files(file)
        button(page, "Check").click()
        expect(page.get_by_text(answer)).to_be_visible()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_axe_finds_no_violation_and_nothing_scrolls_sideways(new_page, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 700})
    for path in (
        "?games=9&battles=-1",
        "?games=1000&battles=190.3&wars=12.88",
        "?games=1000&battles=26",
        "deal/?hand=7H+AC&hand=7S+3C+4C+5C+6C&battles=1&wars=0",
        "cases/",
        "log/",
    ):
        page.goto(f"/check/{path}")
        found = Axe().run(page)
        assert not found.violations_count, f"{path}\n{found.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth") == width, path


def test_download_gives_the_rules_that_are_chosen_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/check/cases/")
    page.get_by_text("Choose other rules").click()
    page.locator("input[value='one-down']").check()
    with page.expect_download() as download:
        button(page, "Download as JSON").click()
    cases = json.loads(Path(download.value.path()).read_text())
    assert {case["rules"]["face_down"] for case in cases} == {1}
