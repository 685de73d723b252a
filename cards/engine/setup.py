"""How a game begins: the deck, and the one small value that a game is a pure function of."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self

from . import stream
from .card import Card, Hand
from .errors import WarError, as_whole, damaged, quoted, require_type, require_whole
from .notation import read_cards, write_cards
from .reader import read_hands
from .rules import CLASSIC, Rules, cards_dealt, new_cards, pickup_is_fixed, require_few_enough

GAME_VERSION = 1  # Of the way that a setup becomes a game. Version 1 must play the same for ever.
VERSION = 1  # Of its saved form. A new key that has a default needs no new version.


class Deck:
    """All 52 cards, or the deck that the rules ask for. A seed fixes the order of dealing."""

    def __init__(self, rules: Rules = CLASSIC, *, seed: int | None = None, game: int = 1) -> None:
        require_type(rules, Rules, "Deck(Rules(deck=36), seed=7)")
        self._cards = new_cards(rules)
        seed = stream.random_seed() if seed is None else seed
        key = stream.key_for(seed, game, stream.Purpose.DEAL)
        self._picks = stream.picks(key, 0, len(self._cards))

    def __repr__(self) -> str:
        return f"<Deck of {len(self)}: {write_cards(self)}>"

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def deal(self) -> Card:
        """Remove a random card and return it."""
        if not self._cards:
            raise IndexError("The deck has no cards left to deal.")
        return stream.take(self._cards, next(self._picks))


@dataclass(frozen=True, kw_only=True)
class Setup:
    """Everything that decides a game. Equal setups give the same game, on any machine."""

    rules: Rules = CLASSIC
    seed: int = field(default_factory=stream.random_seed)
    game: int = 1
    hands: tuple[Hand, ...] | None = None  # A deal of one's own, top card first.
    shuffle_hands: bool = False
    swapped: bool = False  # After the deal, each hand passes to the next player.

    def __post_init__(self) -> None:
        require_type(self.rules, Rules, 'Setup(rules=Rules.preset("quick"))')
        object.__setattr__(self, "seed", as_whole(self.seed, 0, stream.MAX_SEED, "The seed"))
        object.__setattr__(self, "game", as_whole(self.game, 1, stream.MAX_SEED, "The game number"))
        if self.hands is not None:
            object.__setattr__(self, "hands", _as_cards(self.hands, self.rules))
            _check_hands(self.hands, self.rules)
        elif self.shuffle_hands:
            raise WarError("Only hands of your own can be shuffled, and none were given.")
        if self.rules.goal is not None:
            cards = self.cards_in_play
            what = f"With {cards} cards in play, the goal"
            require_whole(self.rules.goal, cards // 2 + 1, cards, what)

    @property
    def cards_in_play(self) -> int:
        return sum(map(len, self.hands)) if self.hands else cards_dealt(self.rules)

    @property
    def goal(self) -> int:
        """The number of cards that wins the game."""
        return self.rules.goal or self.cards_in_play

    @lru_cache(maxsize=1024)  # noqa: B019 - A saved game is dealt again at every flip.
    def deal(self) -> tuple[Hand, ...]:
        """Each seat's hand, top card first."""
        hands = self.hands or self._deal_from_deck()
        if self.shuffle_hands:
            hands = tuple(self._shuffled(hand, seat) for seat, hand in enumerate(hands))
        return (hands[-1], *hands[:-1]) if self.swapped else hands

    def _deal_from_deck(self) -> tuple[Hand, ...]:
        deck = Deck(self.rules, seed=self.seed, game=self.game)
        cards, seats = [deck.deal() for _ in range(self.cards_in_play)], self.rules.players
        return tuple(tuple(cards[seat::seats]) for seat in range(seats))

    def _shuffled(self, hand: Hand, seat: int) -> Hand:
        key = stream.key_for(self.seed, self.game, stream.Purpose.HAND, seat)
        return tuple(stream.shuffled(hand, key))

    def save(self) -> dict[str, Any]:
        """The setup as plain data, fit for JSON."""
        return {
            "version": VERSION,
            "rules": dict(vars(self.rules)),
            "seed": self.seed,
            "game": self.game,
            "hands": [write_cards(hand) for hand in self.hands] if self.hands else None,
            "shuffle_hands": self.shuffle_hands,
            "swapped": self.swapped,
        }

    @classmethod
    def restore(cls, saved: Mapping[str, Any]) -> Self:
        with damaged("setup"):
            require_version(saved["version"], VERSION)
            hands = saved["hands"]
            return cls(
                rules=Rules(**saved["rules"]),
                seed=saved["seed"],
                game=saved["game"],
                hands=None if hands is None else tuple(map(read_cards, hands)),
                shuffle_hands=bool(saved["shuffle_hands"]),
                swapped=bool(saved["swapped"]),
            )


def require_version(found: object, known: object) -> None:
    if found != known:
        raise WarError(f"This release of War cannot read version {quoted(found)} of this format.")


def require_one_each(count: int, rules: Rules, what: str) -> None:
    if count != rules.players:
        raise WarError(
            f"A game for {rules.players} players needs {rules.players} {what}, not {count}."
        )


def leaves_nothing_to_chance(setup: Setup) -> bool:
    return bool(setup.hands) and not setup.shuffle_hands and pickup_is_fixed(setup.rules)


def _as_cards(hands: Sequence[Hand | str], rules: Rules) -> tuple[Hand, ...]:
    """A hand may be given as text, which is read as `game --hands` reads it."""
    if isinstance(hands, str):
        raise WarError("hands must be a list, with a hand for each player.")
    hands = list(hands)
    require_one_each(len(hands), rules, "hands")
    cards = tuple(tuple(hand) for hand in hands if not isinstance(hand, str))
    if len(cards) == len(hands):
        return cards
    texts = [hand if isinstance(hand, str) else write_cards(hand) for hand in hands]
    deal = read_hands(texts, rules)
    for warning in deal.notes.warnings:  # A setup keeps only the cards.
        warnings.warn(warning, stacklevel=4)
    return deal.hands


def _check_hands(hands: tuple[Hand, ...], rules: Rules) -> None:
    require_few_enough(sum(map(len, hands)))
    deck = set(new_cards(rules))
    for number, hand in enumerate(hands, 1):
        if not hand:
            raise WarError(f"Hand {number} is empty.")
        for place, card in enumerate(hand, 1):
            if card not in deck:
                raise WarError(f"{card} (hand {number}, card {place}) is not in the chosen deck.")
