"""Back and reload, after a form was refused or asked a question."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, run


@pytest.fixture(params=[True, False], ids=["script", "no script"])
def page(request, new_page):
    return new_page(java_script_enabled=request.param)


def survives_reload_and_back(page, is_shown):
    is_shown()
    assert page.reload().request.method == "GET"
    is_shown()
    page.goto("/rules/")
    page.go_back()
    is_shown()


def refuse(page, label, typed, message):
    field = page.get_by_label(label, exact=True)
    field.fill(typed)
    field.press("Enter")

    def is_shown():
        expect(page.get_by_text(message).first).to_be_visible()
        expect(field).to_have_value(typed)

    survives_reload_and_back(page, is_shown)


def test_a_refused_simulation(page):
    page.goto("/simulate/")
    refuse(page, "Number of games", "lots", '"lots"')


def test_a_refused_comparison(page):
    run(page, "5")
    page.goto(page.url.replace("/results/", "/compare/"))
    refuse(page, "Number of games", "lots", '"lots"')


def test_a_refused_name_for_playing_together(page):
    page.goto("/together/")
    refuse(page, "Your name", "You", "choose another name")


def test_a_refused_name_in_a_room(page, new_page):
    host = new_page()
    host.goto("/together/")
    button(host, "Invite by link").click()
    host.wait_for_url("**/room/*/")
    page.goto(host.url)
    refuse(page, "Your name", "You", "choose another name")
    assert page.url.startswith(f"{host.url}?")


def test_the_question_before_giving_up_a_game_of_tactics(page):
    page.goto("/tactics/")
    button(page, "Recruit").click()
    with page.expect_response("**/tactics/play/"):
        page.locator("button[name=card]").first.click()
    expect(page.locator("#turn")).not_to_have_value(re.compile(r"\.0$"))
    page.goto("/tactics/choose/")
    button(page, "Captain").click()
    survives_reload_and_back(page, expect(page.get_by_text("You have a game going")).to_be_visible)
    button(page, "Start a new game").click()
    page.wait_for_url("**/tactics/")
