"""What the browser tests share."""

from playwright.sync_api import expect

from cards import limits
from cards.engine import Setup


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


PHONE = phone(360, 640)

SHORT_WIN = Setup(seed=34)  # Player 1 wins in 33 battles, with 4 wars.
TRIPLE_WAR = Setup(seed=112)  # Flips 4, 5 and 6 are ties.


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def flips(page):
    return int(page.locator("#turn").input_value().split(".")[-1])


def wait_for_rest(page):
    """A result stays in view for a moment, in which no key or finger plays."""
    page.locator(".resting").wait_for(state="detached")


def wait_for_flip(page, number):
    """Gives up before a wait for news runs out, or a page that no news woke would still pass."""
    turn = page.locator(f'#turn[value$=".{number}"], #turn[value="{number}"]')
    expect(turn).to_be_attached(timeout=1000 * (limits.NEWS_SECONDS - 2))


def press(page, name):
    """Press a button, and wait for the table to change."""
    before = page.locator("#turn").input_value()
    if name == "Finish game":
        page.get_by_label("Menu").click()
        button(page, name).click()
        expect(page.get_by_role("heading", name="Skip to the end?")).to_be_visible()
    button(page, name).click()
    expect(page.locator("#turn")).not_to_have_value(before)
    page.wait_for_load_state()


def is_over(page):
    """Not by `count()`, which has no time limit."""
    return bool(page.locator("#again").inner_html().strip())


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_no_alert(page):
    expect(page.get_by_role("alert", include_hidden=True)).to_have_count(0)


def run(page, games, query=""):
    page.goto(f"/simulate/?{query}")
    page.get_by_label("Number of games").fill(games)
    button(page, "Run").click()


def outside_the_felt(page):
    """The cards, names and banners that stick out of the felt or are cut off."""
    return page.evaluate("""() => {
        const felt = document.querySelector(".felt").getBoundingClientRect();
        const parts = document.querySelectorAll(".felt .card, .banner, .banner *, .who");
        return [...parts].filter((each) => {
            const box = each.getBoundingClientRect();
            if (!each.getClientRects().length) return false; // It is not drawn.
            const isCut = each.closest(".banner") && each.scrollWidth > each.clientWidth + 1;
            return isCut || box.left < felt.left || box.right > felt.right
                || box.top < felt.top || box.bottom > felt.bottom;
        }).map((each) => each.outerHTML);
    }""")


def scroll_size(page):
    size = page.evaluate("[document.body.scrollWidth, document.documentElement.scrollHeight]")
    return tuple(size)


def open_room(ann, bob, at="/together/"):
    """Ann invites, Bob types the code and joins, and Ann starts."""
    ann.goto(at)
    ann.get_by_label("Your name").fill("Ann")
    button(ann, "Invite by link").click()
    bob.goto("/together/")
    bob.get_by_label("Got a code from a friend?").fill(ann.locator(".code").inner_text().lower())
    bob.keyboard.press("Enter")
    expect(button(bob, "Join")).to_be_visible()
    bob.get_by_label("Your name").fill("Bob")
    button(bob, "Join").click()
    expect(button(ann, "Remove Bob")).to_be_visible()
    button(ann, "Start").click()
    for page in (ann, bob):
        expect(page.locator(".felt")).to_be_visible()
        page.wait_for_load_state()
