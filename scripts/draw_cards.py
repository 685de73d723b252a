"""Draw the cards, the faces and the site icon: run `python -m scripts.draw_cards`.

Pages show a card with `<svg viewBox="0 0 100 140"><use href="/static/cards.svg#AS"/></svg>`.
"""

from pathlib import Path

from .deck.cards import icon, sprite
from .deck.faces import faces

STATIC = Path(__file__).resolve().parent.parent / "static"


def main() -> None:
    STATIC.mkdir(exist_ok=True)
    (STATIC / "cards.svg").write_text(sprite(), encoding="utf-8")
    (STATIC / "faces.svg").write_text(faces(), encoding="utf-8")
    (STATIC / "icon.svg").write_text(icon(), encoding="utf-8")


if __name__ == "__main__":
    main()
