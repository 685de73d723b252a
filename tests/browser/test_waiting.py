"""A page that takes a while to make."""

from playwright.sync_api import expect

from scripts.support import costly
from scripts.support.server import Server
from tests.hosting.helpers import war_after


def test_a_slow_page_says_that_it_is_coming_and_opens_by_itself(page, tmp_path):
    impatient = war_after("from cards import limits; limits.SLOW_PAGE_SECONDS = 0")
    with Server(tmp_path, command=impatient) as server:
        address = f"{server.url}/replay/?{costly.LONG_LOOP}"
        assert page.goto(address, wait_until="commit").status == 202
        expect(page.get_by_role("button", name="Forward")).to_be_visible(timeout=90_000)
        assert page.url == address
        page.go_back()
        assert page.url == "about:blank"  # The waiting page left nothing for Back to stop at.
