"""The front door on small phones."""

import json
from io import BytesIO
from urllib.parse import urljoin

import pytest
from PIL import Image
from playwright.sync_api import expect

from cards.site.play.seats import AVATARS
from tests.browser.driving import PHONE, button, scroll_size

SIZES = [(320, 568), (360, 553), (360, 640)]


@pytest.fixture(params=SIZES, ids=str)
def phone(request, new_page):
    width, height = request.param
    return new_page(**PHONE | {"viewport": {"width": width, "height": height}})


def how_long(page):
    return page.get_by_role("group", name="How long?")


def assert_the_game_is_in_view(page):
    """Whole, with no scrolling, and with nothing over it."""
    assert scroll_size(page)[0] <= page.viewport_size["width"]
    choices = page.get_by_role("radio").all()
    assert len(choices) == 3 + len(AVATARS)
    for part in (*choices, page.get_by_label("Your name"), button(page, "Play")):
        expect(part).to_be_in_viewport(ratio=0.99)
        part.click(trial=True)
    assert page.evaluate("scrollY") == 0


def test_a_newcomer_sees_a_game_and_one_button_that_plays(phone):
    phone.goto("/")
    expect(phone.get_by_role("heading", level=1)).to_be_in_viewport()
    expect(phone.locator(".welcome .card").last).to_be_in_viewport()
    assert_the_game_is_in_view(phone)
    expect(phone.get_by_role("button")).to_have_count(1)
    header = phone.get_by_role("navigation", name="Site").get_by_role("link")
    expect(header).to_have_text(["Play", "Simulate", "Rules"])


def test_play_stays_in_view_while_games_wait(phone):
    for page, name in [
        ("/", "Play"),
        ("/together/", "Play on this device"),
        ("/together/", "Invite by link"),
    ]:
        phone.goto(page)
        phone.get_by_label("Your name").fill("Alexandra")
        with phone.expect_navigation():
            button(phone, name).press("Enter")
    phone.goto("/")
    waiting = phone.get_by_role("navigation", name="Continue your game").get_by_role("link")
    expect(waiting).to_have_count(3)
    assert_the_game_is_in_view(phone)


def test_a_childs_choices_are_at_the_table_and_back_at_the_next_visit(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    page.get_by_role("radio", name="Frog").check()
    page.get_by_text("More choices").click()
    page.get_by_role("link", name="Numbers").click()
    expect(page.locator("#unusual")).to_have_text("Numbers rules")
    button(page, "Play").press("Enter")
    expect(page.locator('.felt use[href$="#frog"]')).to_be_attached()
    expect(page.locator(".tallies")).to_contain_text("Numbers rules")
    page.goto("/")
    for name in ("Sprint", "Frog"):
        expect(page.get_by_role("radio", name=name)).to_be_checked()
    expect(page.locator("#unusual")).to_have_text("Numbers rules")
    expect(page.get_by_label("Ranking")).to_be_hidden()


def test_of_a_length_and_a_last_battle_the_one_touched_last_holds(page):
    page.goto("/")
    sprint, last_battle = (
        page.get_by_role("radio", name="Sprint"),
        page.get_by_label("Most battles"),
    )
    page.get_by_text("More choices").click()
    last_battle.fill("100")
    expect(how_long(page).get_by_role("radio", checked=True)).to_have_count(0)
    expect(page.locator("#unusual")).to_have_text("Most battles: 100 battles")
    sprint.check()
    expect(page.locator("#unusual")).to_have_text("")
    expect(last_battle).to_have_attribute("placeholder", "25")
    button(page, "Play").click()
    expect(page.locator(".tallies")).to_contain_text("Battles 0 of 25")


def test_it_can_be_installed(page):
    page.goto("/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = json.loads(found["data"])
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    for icon in manifest["icons"]:
        picture = Image.open(BytesIO(page.request.get(urljoin(found["url"], icon["src"])).body()))
        assert icon["sizes"] == f"{picture.width}x{picture.height}"


def test_once_installed_every_page_has_a_way_back(phone):
    phone.add_init_script("navigator.standalone = true")  # As an iPhone says it.
    phone.goto("/")
    expect(button(phone, "Go back")).to_be_hidden()
    for path in ("/rules/", "/replay/?seed=1", "/no/such/page/", "/check/log/"):
        phone.goto(path)
        assert phone.locator(".masthead").bounding_box()["height"] < 60
        button(phone, "Go back").press("Enter")
        phone.wait_for_url("/")


def test_at_tactics_enter_in_the_name_invites_a_friend(page):
    page.goto("/tactics/")
    page.get_by_role("radio", name="Bear").check()
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.locator('.seats use[href$="#bear"]')).to_be_attached()
