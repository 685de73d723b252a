"""Draw the cards, the faces and the site's icons: run `python -m scripts.draw_cards`.

Pages show a card with `<svg viewBox="0 0 100 140"><use href="/static/cards.svg#AS"/></svg>`.
"""

import os
from pathlib import Path

from playwright.sync_api import sync_playwright

from .deck.cards import icon, sprite
from .deck.faces import faces
from .deck.pen import FELT

STATIC = Path(__file__).resolve().parent.parent / "static"


def main() -> None:
    STATIC.mkdir(exist_ok=True)
    (STATIC / "cards.svg").write_text(sprite(), encoding="utf-8")
    (STATIC / "faces.svg").write_text(faces(), encoding="utf-8")
    (STATIC / "icon.svg").write_text(icon(), encoding="utf-8")
    draw_app_icons()


def draw_app_icons() -> None:
    """A phone cuts an icon to its own shape, so the cards keep to the middle of the felt."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=os.environ.get("WAR_TEST_BROWSER"))
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(f'<body style="margin: 13%; background: {FELT}">{icon()}')
            page.screenshot(path=STATIC / f"icon-{size}.png")


if __name__ == "__main__":
    main()
