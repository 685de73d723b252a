"""A player and the cards that they hold."""

from collections import deque
from collections.abc import Iterable

from .card import Card


class Player:
    def __init__(self, number: int, name: str = "", stack: Iterable[Card] = ()) -> None:
        self.number = number
        self.seat = number - 1  # Its place in any sequence that has an item for each player.
        self.name = name or f"Player {number}"
        self.stack = deque(stack)  # Top card first.
        self.pile: list[Card] = []  # Won cards, under the won-pile rule only.

    def __repr__(self) -> str:
        return f"<Player {self.number} {self.name!r} with {self.held} cards>"

    @property
    def held(self) -> int:
        return len(self.stack) + len(self.pile)

    def flip(self) -> Card:
        """Remove the top card and return it."""
        if not self.stack:
            raise IndexError(f"{self.name} has no card to flip.")
        return self.stack.popleft()

    def collect(self, card: Card) -> None:
        """Put a card under the stack."""
        self.stack.append(card)

    def war(self, face_down: int = 3) -> tuple[Card, ...]:
        """Lay the cards for a war, or all that are left. The last one is face up."""
        return tuple([self.stack.popleft() for _ in range(min(face_down + 1, len(self.stack)))])

    def give_up(self) -> tuple[Card, ...]:
        """Remove every card, top card first, and return them."""
        cards = (*self.stack, *self.pile)
        self.stack.clear()
        self.pile.clear()
        return cards

    def has_won(self, goal: int = 52) -> bool:
        return len(self.stack) + len(self.pile) >= goal


def leader(players: Iterable[Player]) -> Player | None:
    """Whoever holds most cards, or None if several do."""
    first, second, *_ = sorted(players, key=lambda player: player.held, reverse=True)
    return first if first.held > second.held else None
