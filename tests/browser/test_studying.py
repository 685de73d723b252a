import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, flips, press, run, wait_for_flip


def test_a_run_opens_in_a_fresh_browser_and_its_longest_game_is_real(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    run(page, "300")
    most = page.get_by_role("row", name="Most battles in a game").locator("b").inner_text()
    button(page, "Share").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    stranger = new_page()
    stranger.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(stranger.locator(".seven")).to_have_text(page.locator(".seven").text_content())
    stranger.get_by_role("row", name="Most battles in a game").get_by_role("link").click()
    expect(stranger.locator(".tallies")).to_contain_text(f"Battles {most} ")


def test_copy_works_where_there_is_no_clipboard_api(new_page):
    page = new_page(permissions=["clipboard-read"])
    page.add_init_script("window.real = navigator.clipboard; delete Navigator.prototype.clipboard;")
    run(page, "5")
    button(page, "Share").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("real.readText()") == page.url


def test_a_double_click_starts_one_run(new_page):
    page = new_page(double_taps=True)
    page.goto("/simulate/?games=900")
    button(page, "Run").dblclick(delay=40)
    expect(page.get_by_text("Does the deal decide it?")).to_be_visible()
    page.goto("/simulate/")
    expect(page.get_by_role("link", name="900 games")).to_have_count(1)


def test_a_bar_opens_a_game_of_that_length(page):
    run(page, "300", "seed=1")
    page.get_by_role("link", name=re.compile("^200 to 239 battles")).first.click()
    expect(page.locator(".lead")).to_contain_text(re.compile(r"^\s*2[0-3]\d battles"))


def test_two_rule_sets_are_compared(page):
    run(page, "400", "seed=1")
    page.get_by_role("link", name="Compare with other rules").click()
    page.get_by_role("radio", name="Quick").check()
    button(page, "Compare").click()
    verdict = page.get_by_role("region", name="The verdict")
    expect(verdict).to_contain_text(re.compile(r"“Goal” to “40 cards” makes games \d+% shorter"))


def test_the_lower_of_two_overlaid_bars_can_be_clicked(page):
    run(page, "1000", "seed=1")
    page.get_by_role("link", name="Compare with other rules").click()
    page.get_by_role("radio", name=re.compile("^One down")).check()
    page.get_by_label("Seed").fill("2")
    button(page, "Compare").click()
    page.get_by_role("link", name=re.compile(r"^500 to \d+ battles.* in A")).click()
    expect(page).to_have_url(re.compile(r"seed=1&"))


def test_a_long_run_shows_its_progress_and_only_its_starter_can_stop_it(new_page):
    page, stranger = new_page(), new_page()
    run(page, "1e9")
    expect(page.get_by_text("The figures so far")).to_be_visible()
    expect(page.get_by_text(re.compile("About .* left"))).to_be_visible()
    stranger.goto(page.url)
    expect(button(stranger, "Stop")).to_have_count(0)
    button(page, "Stop").click()
    for each in (page, stranger):
        expect(each.get_by_text("This run was stopped")).to_be_visible()


def test_a_typed_deal_loops_and_its_replay_steps_both_ways(page):
    page.goto("/watch/")
    page.get_by_text("House rules").click()
    page.get_by_label("Picking up").select_option("player1-first")
    page.get_by_text("Your own deal").click()
    page.get_by_label("Player 1’s hand").fill("2c 4c")
    page.get_by_label("Player 2’s hand").fill("5♣, 3♣")
    button(page, "Watch the game").click()
    expect(page.locator(".lead")).to_contain_text("a loop of 4 battles repeats after battle 2")
    for name, flip in [("Back", 5), ("Back", 4), ("Forward", 5), ("Start", 0), ("Forward", 1)]:
        press(page, name)
        assert flips(page) == flip
    expect(page.get_by_role("status")).to_contain_text("Player 2 takes the cards. 5 beats 2.")
    expect(page).to_have_url(re.compile("flip=1$"))


def test_a_replay_jumps_shows_its_stacks_and_plays_by_itself(page):
    page.goto("/replay/?seed=3")
    press(page, "Next war")
    expect(page.get_by_role("status")).to_contain_text("War! Two aces.")
    page.get_by_label("Go to battle").fill("30")
    page.keyboard.press("Enter")
    expect(page.locator(".tallies")).to_contain_text("Battles 30 ")
    press(page, "Forward")
    expect(page.locator(".tallies")).to_contain_text("Battles 31 ")
    page.get_by_label("Show the stacks face up").check()
    expect(page.locator("#stacks .card")).to_have_count(52)
    expect(page.locator("#lead")).to_be_hidden()
    page.get_by_text("Show the result").click()
    plot = page.locator("#lead .plot")
    plot.click(position={"x": plot.bounding_box()["width"] * 12 / 64, "y": 50})
    wait_for_flip(page, 12)
    button(page, "Autoplay").click()
    expect(page.locator(".tallies")).to_contain_text(re.compile(r"Battles\s+1[4-9]\s"))


def test_a_run_that_ends_while_watched_reloads_once_and_raises_no_alarm(new_page):
    page, watcher = new_page(), new_page()
    run(page, "1e9")
    page.wait_for_url("**/results/*/")
    watcher.goto(page.url)
    alarms, reloads = [], []
    watcher.expose_function("alarm", alarms.append)
    watcher.evaluate("""() => new MutationObserver(() => alarm(trouble.textContent))
        .observe(trouble, { childList: true })""")
    watcher.route(page.url, lambda route: reloads.append(route))  # The page is slow to come.
    with watcher.expect_request(page.url):
        button(page, "Stop").click()
    page.wait_for_timeout(2500)  # Long enough for two more polls.
    assert (len(reloads), alarms) == (1, [])
    reloads[0].continue_()
    expect(watcher.get_by_text("This run was stopped")).to_be_visible()


@pytest.mark.parametrize(("path", "go"), [("/simulate/", "Run"), ("/watch/", "Watch the game")])
def test_back_brings_the_whole_form_back_with_its_folds_open(page, path, go):
    typed = {"Player 1’s hand": "A K 2", "Player 2’s hand": "3 4 Q", "Seed": "77"}
    typed |= {"Number of games": "12"} if go == "Run" else {}
    page.goto(path)
    for fold in page.locator(".fold > summary").all():
        fold.click()
    page.get_by_label("Cards face down").select_option("1")
    for label, text in typed.items():
        page.get_by_label(label, exact=True).fill(text)
    for fold in page.locator(".fold > summary").all():
        fold.click()
    expect(page.get_by_label("Cards face down")).to_be_hidden()
    button(page, go).click()
    expect(button(page, "Share")).to_be_visible()
    page.go_back()
    for label, text in (typed | {"Cards face down": "1"}).items():
        expect(page.get_by_label(label, exact=True)).to_have_value(text)
        expect(page.get_by_label(label, exact=True)).to_be_visible()
