import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driving import TRIPLE_WAR, button, press, run

pytestmark = pytest.mark.timeout(900)  # The tour is of some thirty pages.


def tour(page, sit_down):
    """Visits every kind of page, and stops at each."""
    paths = ["/", "/rules/", "/facts/", "/watch/?jokers=on&hand=AS&hand=ZZ", "/nowhere", "/play/"]
    for path in [*paths, "/together/?players=4", "/room/?code=x", "/tactics/"]:
        page.goto(path)
        yield
    page.goto("/replay/?seed=112&flip=5&stacks=on&pickup=won-pile")
    yield
    run(page, "1.000")
    yield
    run(page, "200", "seed=1")
    page.get_by_text("Show the table").first.click()
    yield
    page.get_by_role("link", name="Test that on thirty samples").click()
    yield
    page.go_back()
    page.get_by_role("link", name="Compare with other rules").click()
    yield
    button(page, "Compare").click()
    expect(page.get_by_text("Side by side")).to_be_visible()
    yield
    run(page, "200", "pickup=player1-first&seed=1")
    expect(page.get_by_text("How do endless games loop?")).to_be_visible()
    yield
    run(page, "200", "max-battles=25&seed=1")  # Short games, so that every change is soon played.
    page.get_by_role("link", name="Compare with other rules").click()
    page.get_by_role("link", name="Try every change").click()
    expect(page.get_by_text("Every single change")).to_be_visible(timeout=90_000)
    yield
    run(page, "1e9")
    expect(page.get_by_text("The figures so far")).to_be_visible()
    yield
    with page.expect_navigation():
        button(page, "Stop").click()
    sit_down(page, TRIPLE_WAR)
    page.get_by_label("Menu").click()
    yield
    page.keyboard.press("Escape")
    for name in ("Next war", "Flip", "Flip", "Flip"):
        press(page, name)
        yield
    page.goto("/")
    yield
    button(page, "Play").click()
    yield
    page.get_by_role("link", name="Continue your game").click()
    press(page, "Finish game")
    yield
    page.goto("/replay/?seed=3&players=4&preset=numbers&flip=2")
    yield
    sit_down(page, TRIPLE_WAR, ("Ann", "Bob"), together=True)
    button(page, "Flip for Bob").click()
    yield
    page.goto("/together/")
    button(page, "Invite by link").click()
    button(page, "Add a computer").click()
    expect(button(page, "Remove Robo")).to_be_visible()
    yield
    button(page, "Start").click()
    press(page, "Flip")
    yield
    page.goto("/tactics/")
    button(page, "Recruit").click()
    button(page, "Hint").click()
    expect(page.locator(".hinted")).to_be_visible()
    yield
    page.get_by_text("Cards gone").first.click()
    yield
    page.goto("/tactics/give-up/")
    yield
    button(page, "Give up").click()
    expect(page.get_by_text("You gave up").first).to_be_visible()
    yield
    page.goto("/tactics/today/")
    yield
    page.goto("/tactics/replay/?seed=5&moves=DEnArG&you=1&opponent=captain&advice=1")
    yield


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_no_violation(new_page, sit_down, scheme, width):
    size = {"width": width, "height": 700}
    page = new_page(color_scheme=scheme, viewport=size, reduced_motion="reduce")
    for _ in tour(page, sit_down):
        found = Axe().run(page)
        assert not found.violations_count, f"{page.url}\n{found.generate_report()}"


def test_at_400_per_cent_zoom_nothing_scrolls_sideways(new_page, sit_down):
    page = new_page(viewport={"width": 320, "height": 256}, reduced_motion="reduce")
    for _ in tour(page, sit_down):
        assert page.evaluate("document.documentElement.scrollWidth") == 320, page.url
