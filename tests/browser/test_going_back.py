"""Back and reload, after a form was refused or asked a question."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, SHORT_WIN, button, middle, press


def refuse(page, label, typed, message):
    address, entries = page.url, page.evaluate("history.length")
    field = page.get_by_label(label, exact=True)
    field.fill(typed)
    field.press("Enter")
    expect(page.get_by_text(message).first).to_be_visible()
    expect(field).to_have_value(typed)
    expect(field).to_be_focused()
    assert (page.url, page.evaluate("history.length")) == (address, entries)


def test_reload_and_back_work_after_a_refused_form(page):
    page.goto("/simulate/")
    refuse(page, "Number of games", "lots", '"lots"')
    assert page.reload().request.method == "GET"
    refuse(page, "Number of games", "many", '"many"')
    refuse(page, "Number of games", "more", '"more"')
    page.get_by_label("Number of games").fill("5")
    page.keyboard.press("Enter")
    page.wait_for_url("**/results/*/")
    page.go_back()
    expect(page.get_by_label("Number of games")).to_be_visible()


def test_what_was_typed_into_a_refused_form_outlasts_reload_and_back(page):
    page.goto("/simulate/")
    page.get_by_role("radio", name="Wild").check()
    refuse(page, "Number of games", "lots", '"lots"')
    page.reload()
    expect(page.get_by_label("Number of games")).to_have_value("lots")
    refuse(page, "Number of games", "many", '"many"')
    page.get_by_role("link", name="Rules", exact=True).click()
    page.wait_for_url("**/rules/")
    page.go_back()
    expect(page.get_by_label("Number of games")).to_have_value("many")
    expect(page.get_by_role("radio", name="Wild")).to_be_checked()


def test_back_from_a_question_leads_to_the_form_as_it_was(page, sit_down):
    sit_down(page, SHORT_WIN)
    press(page, "Flip")
    page.goto("/")
    page.get_by_label("Your name").fill("Mia")
    button(page, "Play").click()
    expect(page.get_by_role("heading", name="You have a game going")).to_be_focused()
    page.go_back()
    expect(page.get_by_label("Your name")).to_have_value("Mia")


def test_on_a_phone_nothing_covers_the_mistake(new_page):
    page = new_page(**PHONE)
    page.goto("/simulate/")
    refuse(page, "Number of games", "lots", '"lots"')
    x, y = middle(page.get_by_label("Number of games"))
    assert page.evaluate(f"document.elementFromPoint({x}, {y}).name") == "games"


def test_a_form_is_refused_with_no_script_too(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/simulate/")
    page.get_by_label("Number of games").fill("lots")
    page.keyboard.press("Enter")
    expect(page.get_by_text('"lots"').first).to_be_visible()


def test_the_button_that_was_pressed_is_sent(page):
    page.goto("/simulate/")
    button(page, "How much longer is a game for four?").press("Enter")
    expect(page.get_by_role("heading", name="How much longer is a game for four?")).to_be_visible()


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ({"status": 503, "content_type": "text/plain", "body": "Too much."}, "Too much."),
        ({"status": 502, "content_type": "text/html", "body": "<h1>Proxy</h1>"}, "has dropped"),
    ],
)
def test_a_form_that_fails_keeps_what_was_typed_and_can_be_sent_again(page, answer, told):
    page.goto("/simulate/")
    page.route("**/simulate/", lambda route: route.fulfill(**answer), times=1)
    field = page.get_by_label("Number of games")
    field.fill("7")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text(told)
    page.wait_for_timeout(600)  # Or it would be the second half of a double click.
    field.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("7 games")


def test_a_lobby_still_hears_news_after_a_refused_name(page, new_page):
    host = new_page()
    host.goto("/together/")
    button(host, "Invite by link").click()
    host.wait_for_url("**/room/*/")
    page.goto(host.url)
    refuse(page, "Your name", "You", "choose another name")
    host.locator("[formaction$='add-computer/']").first.click()
    expect(page.locator("#seats")).to_contain_text("Robo")


def test_a_question_takes_the_place_of_a_table_and_of_its_scripts(page, sit_down):
    sit_down(page, SHORT_WIN)
    press(page, "Flip")
    # Any form on a table's page may be answered with this question.
    page.evaluate("byId('controls').action = '/play/start/'; byId('controls').requestSubmit()")
    expect(page.get_by_role("heading", name="You have a game going")).to_be_focused()
    page.locator("body").click(position={"x": 1, "y": 300})
    page.keyboard.press("Space")
    assert page.reload().request.method == "GET"
    expect(page.locator("#turn")).to_have_value(re.compile(r"\.1$"))


def test_the_question_before_giving_up_a_game_of_tactics(page):
    page.goto("/tactics/")
    button(page, "Recruit").click()
    with page.expect_response("**/tactics/play/"):
        page.locator("button[name=card]").first.click()
    expect(page.locator("#turn")).not_to_have_value(re.compile(r"\.0$"))
    page.goto("/tactics/choose/")
    button(page, "Captain").click()
    expect(page.get_by_text("You have a game going")).to_be_visible()
    button(page, "Start a new game").click()
    page.wait_for_url("**/tactics/")
    page.go_back()
    expect(button(page, "Captain")).to_be_visible()
