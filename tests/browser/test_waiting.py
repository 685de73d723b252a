"""The ranking, whose page opens at once and whose answer takes a while."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import run


@pytest.fixture
def address(new_page):
    page = new_page()
    run(page, "5")
    page.wait_for_url("**/results/*/")
    return page.url.replace("/results/", "/compare/") + "all/#share"


def expect_the_answer(page):
    expect(page.get_by_role("region", name="The answer")).to_contain_text("Under Classic rules")
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_it_shows_that_it_is_working_and_then_the_answer(page, address):
    held = []
    page.route("**/all/?answer", lambda route: held.append(route))
    with page.expect_request("**/all/?answer"):
        page.goto(address)
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("link", name="Show the answer")).to_be_hidden()
    held[0].continue_()
    expect_the_answer(page)
    assert page.url == address


def test_a_failure_is_told_and_a_link_tries_again(page, address):
    busy = {"status": 503, "content_type": "text/plain", "body": "Too much."}
    page.route("**/all/?answer", lambda route: route.fulfill(**busy), times=1)
    page.goto(address.removesuffix("#share"))
    expect(page.get_by_role("alert")).to_have_text("Too much.")
    page.get_by_role("link", name="Show the answer").click()
    expect_the_answer(page)


def test_with_no_script_a_link_leads_to_the_answer(new_page, address):
    page = new_page(java_script_enabled=False)
    page.goto(address.removesuffix("#share"))
    page.get_by_role("link", name="Show the answer").click()
    expect_the_answer(page)
