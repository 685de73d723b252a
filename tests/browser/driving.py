"""What the browser tests share."""

from playwright.sync_api import expect

from cards.engine import Setup

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

SHORT_WIN = Setup(seed=34)  # Player 1 wins in 33 battles, with 4 wars.
TRIPLE_WAR = Setup(seed=112)  # Flips 4, 5 and 6 are ties.


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def flips(page):
    return int(page.locator("#turn").input_value().split(".")[-1])


def wait_for_flip(page, number):
    expect(page.locator(f'#turn[value$=".{number}"], #turn[value="{number}"]')).to_be_attached()


def press(page, name):
    """Press a button, and wait for the table to change."""
    before = page.locator("#turn").input_value()
    button(page, name).click()
    expect(page.locator("#turn")).not_to_have_value(before)


def run(page, games, query=""):
    page.goto(f"/simulate/?{query}")
    page.get_by_label("Number of games").fill(games)
    button(page, "Run").click()
