"""A game written out flip by flip, as lines of text or as CSV."""

from collections.abc import Iterator, Sequence
from itertools import chain

from cards.engine import Flip, Game, Setup
from cards.engine.notation import write_cards
from cards.simulation.reporting.exports import csv_text

from .sentences import Narrator


def text_lines(game: Game) -> Iterator[str]:
    """Plays the game as the lines are read."""
    yield from deal_lines(game)
    narrator = Narrator(game)
    for flip in game:
        yield flip_line(flip, narrator)


def deal_lines(game: Game) -> Iterator[str]:
    for player, hand in zip(game.players, game.deal, strict=True):
        yield f"{player.name}: {write_cards(hand)}"


def flip_line(flip: Flip, narrator: Narrator) -> str:
    step = f"  war {flip.depth}" if flip.depth else f"Battle {flip.battle}"
    first, *others = (_laid(flip, seat) for seat in range(len(flip.cards)))
    cards = " v ".join([f"{first:>3}", *(f"{laid:<3}" for laid in others)])
    held = "" if flip.next_war else f" Held: {', '.join(map(str, flip.held))}."
    return f"{step:<11} {cards}  {narrator.flip(flip)}{held}"


def as_text(setup: Setup, names: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in text_lines(Game(setup, names=names)))


def as_csv(setup: Setup, names: Sequence[str]) -> str:
    game = Game(setup, names=names)
    return csv_text(chain([header(game)], map(row, game)))


def _laid(flip: Flip, seat: int) -> str:
    down = _face_down(flip, seat)
    return f"[{down}] {flip.cards[seat]}" if down else str(flip.cards[seat] or "-")


def _face_down(flip: Flip, seat: int) -> str:
    return write_cards(flip.table[-1][seat][:-1])


def header(game: Game) -> tuple[str, ...]:
    def each(column: str) -> list[str]:
        return [f"{column}_{player.number}" for player in game.players]

    cards = each("card") + each("face_down")
    return ("flip", "battle", "war_depth", *cards, "taker", *each("held"))


def row(flip: Flip) -> tuple[object, ...]:
    """A row under the header. It holds no names, so nothing in it can pass for a formula."""
    cards = [str(card or "") for card in flip.cards]
    cards += [_face_down(flip, seat) for seat in range(len(flip.cards))]
    return (flip.number, flip.battle, flip.depth, *cards, flip.taker, *flip.held)
