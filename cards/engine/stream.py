"""The random stream. A seed deals the same game for ever, so nothing here may ever change.

Every draw has an address (seed, game, purpose, seat, slot, index), and is a pure function of
it. No draw depends on how many came before, so any game, or any battle's pickup, can be had
directly, in any order, by any engine. docs/architecture.md lists the use of every draw.
"""

import secrets
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

MAX_SEED = 2**53 - 1  # The largest whole number that JSON readers keep exactly.

GOLDEN = 0x9E3779B97F4A7C15
MIX_1 = 0xBF58476D1CE4E5B9
MIX_2 = 0x94D049BB133111EB
MASK = 2**64 - 1

KEYS_PER_PURPOSE = 16  # One for each seat.
WORDS_PER_SLOT = 16  # Enough for a shuffle of 80 cards.
PICKS_PER_WORD = 5  # The bias that this leaves is under one part in 100 million.
FRACTION_BITS = 56  # Leaves room to multiply by a number of cards within 64 bits.


class Purpose(IntEnum):
    DEAL = 0  # The deck's shuffle, in slot 0.
    HAND = 1  # A typed hand's shuffle: by seat, in slot 0.
    COIN = 2  # The order of a two-card pickup: one bit for each battle.
    PICKUP = 3  # The order of a larger pickup: one slot for each battle.
    PILE = 4  # A won pile's shuffle: by seat, one slot for each battle.


def random_seed() -> int:
    return secrets.randbelow(10**15)  # A spreadsheet keeps 15 digits and rounds away any more.


def word(key: int, index: int) -> int:
    """Output number `index`, from 0, of SplitMix64 started from `key`."""
    z = (key + (index + 1) * GOLDEN) & MASK
    z = ((z ^ (z >> 30)) * MIX_1) & MASK
    z = ((z ^ (z >> 27)) * MIX_2) & MASK
    return z ^ (z >> 31)


def key_for(seed: int, game: int, purpose: Purpose, seat: int = 0) -> int:
    # The seed is mixed before the game is added, so that neighbouring seeds share no games.
    return word(word(word(seed, 0), game), purpose * KEYS_PER_PURPOSE + seat)


_recent_word = lru_cache(maxsize=64)(word)


def coin(key: int, battle: int) -> int:
    """The bit of a battle, counted from 0."""
    return _recent_word(key, battle // 64) >> battle % 64 & 1


def picks(key: int, slot: int, count: int) -> Iterator[int]:
    """A number below `count`, then one below `count - 1`, and so on down.

    A word is read as a fraction. Multiplied by the number of choices, its whole part is a
    pick, and what is left over is the fraction for the next pick.
    """
    fraction = 0
    for index in range(count):
        if index % PICKS_PER_WORD == 0:
            address = slot * WORDS_PER_SLOT + index // PICKS_PER_WORD
            fraction = word(key, address) >> (64 - FRACTION_BITS)
        pick, fraction = divmod(fraction * (count - index), 1 << FRACTION_BITS)
        yield pick


def take(pool: list[T], pick: int) -> T:
    """Remove one item; the last item fills its place."""
    pool[pick], pool[-1] = pool[-1], pool[pick]
    return pool.pop()


def shuffled(items: Iterable[T], key: int, slot: int = 0) -> list[T]:
    """The items in the order of being taken at random, one by one."""
    pool = list(items)
    return [take(pool, pick) for pick in picks(key, slot, len(pool))]


class Luck:
    """All that is left to chance once the cards are dealt. Battles are numbered from 1."""

    def __init__(self, seed: int, game: int) -> None:
        self._seed, self._game = seed, game
        self._coin_key = key_for(seed, game, Purpose.COIN)
        self._pickup_key = key_for(seed, game, Purpose.PICKUP)

    def shuffled_table(self, cards: list[T], battle: int) -> list[T]:
        if len(cards) > 2:
            return shuffled(cards, self._pickup_key, battle - 1)
        return cards[::-1] if coin(self._coin_key, battle - 1) else cards

    def shuffled_pile(self, cards: list[T], seat: int, battle: int) -> list[T]:
        key = key_for(self._seed, self._game, Purpose.PILE, seat)
        return shuffled(cards, key, battle - 1)
