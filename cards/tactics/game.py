"""A game of Tactics, one card at a time."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_letters
from typing import Any, Self

from cards.engine import Card, Rules, Setup, WarError
from cards.engine.card import Hand
from cards.engine.errors import quoted, require_whole
from cards.engine.notation import card_name, write_cards
from cards.engine.reader import read_hands
from cards.engine.rules import new_cards
from cards.engine.setup import require_version
from cards.engine.stream import random_seed

from .records import FACE_DOWN, HAND_SIZE, Move, Pair, View, face_up

VERSION = 1  # Of the saved form.

# A link holds one letter for each card played. Links are for ever, so these cannot change.
_CARDS = dict(zip(ascii_letters, new_cards(Rules()), strict=True))
_LETTERS = {card: letter for letter, card in _CARDS.items()}


class Tactics:
    """A game for two. The same deal and the same moves always give the same game."""

    def __init__(
        self, *, seed: int | None = None, game: int = 1, hands: Sequence[str] | None = None
    ) -> None:
        self.seed = random_seed() if seed is None else seed
        self.game = game
        self._typed = None if hands is None else _read_stacks(hands)
        deal = Setup(seed=self.seed, game=game, hands=self._typed).deal()
        self._stacks = {1: list(deal[0]), 2: list(deal[1])}
        self._hands: dict[int, list[Card]] = {1: [], 2: []}
        self._table: tuple[Pair, ...] = ()
        self._face_down: Hand = ()
        self._leader = 1
        self.to_move: int | None = 1
        self.captured = (0, 0)
        self.battles = self.wars = 0
        self.history: tuple[Move, ...] = ()
        self._draw()

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"player {self.to_move} to move"
        return f"<Tactics: {state}; battles={self.battles}, captured={self.captured}>"

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def winner(self) -> int | None:
        first, second = self.captured
        if not self.is_over or first == second:
            return None
        return 1 if first > second else 2

    @property
    def moves(self) -> Hand:
        """The cards played so far."""
        return tuple(move.card for move in self.history)

    @property
    def last(self) -> Move | None:
        return self.history[-1] if self.history else None

    def view(self, player: int) -> View:
        require_whole(player, 1, 2, "The player")
        return View(
            player=player,
            to_move=self.to_move,
            hand=tuple(sorted(self._hands[player], key=lambda card: (card.value, card.suit))),
            other_hand=len(self._hands[other(player)]),
            stack=len(self._stacks[player]),
            table=self._table,
            captured=self.captured,
            battles=self.battles,
            wars=self.wars,
            history=self.history,
        )

    def play(self, card: Card) -> Move:
        """Play a card for the player whose move it is. A refused move changes nothing."""
        player = self._holder_of(card)
        self._hands[player].remove(card)
        leader, wars, taker = self._leader, self.wars, None
        if player == leader:
            self._lead(card)
        else:
            taker = self._answer(card)
        table = self._table
        turned_up = self._face_down if taker else ()
        taken = self._capture(taker) if taker else ()
        move = Move(
            number=len(self.history) + 1,
            player=player,
            card=card,
            battle=self.battles,
            leader=leader,
            table=table,
            began_war=self.wars > wars,
            taker=taker,
            taken=taken,
            turned_up=turned_up,
            captured=self.captured,
        )
        self.history += (move,)
        return move

    def from_the_start(self) -> Self:
        """A new game with the same deal."""
        return self.after(0)

    def after(self, moves: int) -> Self:
        """A copy of the game as it stood after so many moves."""
        return self.restore(self.save() | {"moves": self.write_moves()[:moves]})

    def write_moves(self) -> str:
        """The moves so far as letters, fit for a link."""
        return write_letters(self.moves)

    @classmethod
    def replay(
        cls, moves: str, *, seed: int, game: int = 1, hands: Sequence[str] | None = None
    ) -> Self:
        """The game after the moves that `write_moves` gave."""
        tactics = cls(seed=seed, game=game, hands=hands)
        for number, letter in enumerate(moves, 1):
            try:
                tactics.play(_read_letter(letter))
            except WarError as error:
                raise WarError(f"Move {number} is impossible. {error}") from None
        return tactics

    def save(self) -> dict[str, Any]:
        """The game as plain data, fit for JSON. It gives away every card: keep it from players."""
        return {
            "version": VERSION,
            "seed": self.seed,
            "game": self.game,
            "hands": [write_cards(stack) for stack in self._typed] if self._typed else None,
            "moves": self.write_moves(),
        }

    @classmethod
    def restore(cls, saved: Mapping[str, Any]) -> Self:
        match saved:
            case {"version": version} if version != VERSION:
                require_version(version, VERSION)
            case {"version": _, "seed": int(), "game": int(), "hands": hands, "moves": str(moves)}:
                try:
                    return cls.replay(moves, seed=saved["seed"], game=saved["game"], hands=hands)
                except WarError as error:
                    raise WarError(f"The saved game is damaged. {error}") from None
        raise WarError("The saved game is damaged.")

    def _holder_of(self, card: Card) -> int:
        if self.to_move is None:
            raise WarError("The game is over.")
        if not isinstance(card, Card):
            raise WarError(f"A move must be a Card from the hand, and {quoted(card)} is not one.")
        if card not in self._hands[self.to_move]:
            raise WarError(f"Player {self.to_move} does not hold the {card_name(card)}.")
        return self.to_move

    def _lead(self, card: Card) -> None:
        if not self._table:
            self.battles += 1
        self._table += (Pair(card),)
        self.to_move = other(self._leader)

    def _answer(self, card: Card) -> int | None:
        """Returns the player who has won the battle, or None for a tie."""
        *earlier, last = self._table
        self._draw()
        laid, taker = 0, None
        if card.value != last.led.value:
            taker = self._leader if last.led.value > card.value else other(self._leader)
        elif self._hands[1]:
            laid = self._begin_war()
        self._table = (*earlier, Pair(last.led, card, laid))
        self._leader = taker or self._leader
        self.to_move = self._leader if self._hands[1] else None
        return taker

    def _begin_war(self) -> int:
        """Returns the number of cards that each player laid face down."""
        self.wars += 1
        count = min(FACE_DOWN, len(self._stacks[1]))
        self._face_down += self._take(1, count) + self._take(2, count)
        return count

    def _capture(self, taker: int) -> Hand:
        taken = face_up(self._table) + self._face_down
        self._table, self._face_down = (), ()
        first, second = self.captured
        self.captured = (first + len(taken), second) if taker == 1 else (first, second + len(taken))
        return taken

    def _draw(self) -> None:
        for player, hand in self._hands.items():
            hand += self._take(player, HAND_SIZE - len(hand))

    def _take(self, player: int, count: int) -> Hand:
        stack = self._stacks[player]
        self._stacks[player] = stack[count:]
        return tuple(stack[:count])


def other(player: int) -> int:
    return 3 - player


def write_letters(cards: Iterable[Card]) -> str:
    return "".join(_LETTERS[card] for card in cards)


def _read_letter(letter: str) -> Card:
    if letter not in _CARDS:
        raise WarError(f"{quoted(letter)} does not stand for a card.")
    return _CARDS[letter]


def _read_stacks(texts: Sequence[str]) -> tuple[Hand, ...]:
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
        raise WarError("hands must be a list of two texts, one for each player.")
    first, second = read_hands(texts, Rules()).hands
    if len(first) != len(second):  # Every lead needs an answer.
        raise WarError(
            f"In Tactics both players need the same number of cards, "
            f"not {len(first)} and {len(second)}."
        )
    return first, second
