"""The front door on small phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, button, scroll_size

SIZES = [(320, 568), (360, 553), (360, 640)]


@pytest.fixture(params=SIZES, ids=str)
def phone(request, new_page):
    width, height = request.param
    return new_page(**PHONE | {"viewport": {"width": width, "height": height}})


def how_long(page):
    return page.get_by_role("group", name="How long?")


def assert_in_view(page, *parts, spare=0):
    """Without scrolling, and clear of the sticky buttons by `spare` pixels."""
    expect(page.locator(".go button").first).to_be_in_viewport(ratio=1)
    assert scroll_size(page)[0] <= page.viewport_size["width"]
    sticky_top = page.locator(".go").bounding_box()["y"]
    for part in parts:
        box = part.bounding_box()
        assert 0 <= box["y"] <= sticky_top - box["height"] - spare, part


def test_a_newcomer_sees_every_way_in_and_one_button_that_plays(phone):
    phone.goto("/")
    assert_in_view(
        phone,
        how_long(phone),
        phone.get_by_label("Your name"),
        phone.get_by_label("Got a code from a friend?"),
        phone.get_by_role("link", name="Play together"),
        phone.get_by_role("link", name="Tactics"),
        spare=24,  # Room for a line of text.
    )
    expect(phone.get_by_role("button", name="Play")).to_have_count(1)
    phone.goto("/together/")
    assert_in_view(phone, how_long(phone), phone.get_by_label("Your name"))


def test_the_length_stays_in_view_while_games_wait(phone):
    for page, name in [
        ("/", "Play"),
        ("/together/", "Play on this device"),
        ("/together/", "Invite by link"),
    ]:
        phone.goto(page)
        phone.get_by_label("Your name").fill("Alexandra")
        with phone.expect_navigation():
            button(phone, name).click()
        phone.goto("/")
        assert_in_view(phone, how_long(phone), phone.get_by_role("link", name="Continue your game"))


def test_a_childs_choices_are_at_the_table_and_back_at_the_next_visit(new_page):
    page, choices = new_page(**PHONE), ("A minute", "Frog", "Numbers only")
    page.goto("/")
    for name in choices:
        page.get_by_role("radio", name=name).check()
    button(page, "Play").click()
    expect(page.locator('.felt use[href$="#frog"]')).to_be_attached()
    page.goto("/")
    for name in choices:
        expect(page.get_by_role("radio", name=name)).to_be_checked()


def test_at_tactics_enter_in_the_name_invites_a_friend(page):
    page.goto("/tactics/")
    page.get_by_role("radio", name="Bear").check()
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.locator('.seats use[href$="#bear"]')).to_be_attached()
