"""Looking ahead from what one player knows: by playouts on guesses, and exactly at the very end.

`Tactics` keeps records, and is far too slow for this. Suits decide nothing, so here a card is only
its rank.
"""

from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from cards.engine import Rules
from cards.engine.card import ACE
from cards.engine.rules import new_cards

from .game import write_letters
from .records import FACE_DOWN, View

Ranks = tuple[int, ...]  # Lowest first.

_DECK = Counter(card.value for card in new_cards(Rules()))


class Situation(NamedTuple):
    """What the player whose move it is knows, with the cards counted."""

    hand: Ranks
    led: int | None
    stake: int  # The cards that earlier ties in this battle have left on the table.
    margin: int  # The player's captured cards, less the other's.
    stack: int
    other_hand: int
    unseen: Ranks  # In the other hand, in either stack, or face down on the table.

    @property
    def choices(self) -> list[int]:
        return sorted(set(self.hand))

    @property
    def knows_other_hand(self) -> bool:
        return len(self.unseen) == self.other_hand


def situation_of(view: View) -> Situation:
    first, second = view.captured
    return Situation(
        hand=tuple(card.value for card in view.hand),
        led=view.led.value if view.led else None,
        stake=view.on_table - 1 if view.led else view.on_table,
        margin=first - second if view.player == 1 else second - first,
        stack=view.stack,
        other_hand=view.other_hand,
        unseen=_unseen(view),
    )


def without(ranks: Ranks, rank: int) -> Ranks:
    place = ranks.index(rank)
    return ranks[:place] + ranks[place + 1 :]


def points(margin: int) -> float:
    """What a game that ends with this margin is worth."""
    return 0.5 if margin == 0 else float(margin > 0)


def _unseen(view: View) -> Ranks:
    """A view does not say which cards a typed deal holds, so one whole deck is always assumed."""
    unseen = _DECK - Counter(card.value for card in view.hand + view.shown)
    if unseen.total() < view.other_hand + 2 * view.stack + view.face_down:
        unseen += _DECK  # The deal had more cards than a deck.
    return tuple(sorted(unseen.elements()))


def dice_for(view: View, purpose: str = "move") -> Random:
    """Seeded by the view, so that the same view gets the same card, whatever other threads do."""
    return Random(f"{purpose} {write_letters(view.hand)} {write_letters(view.shown)}")


class Guess(NamedTuple):
    other_hand: list[int]  # Lowest first.
    stacks: list[int]  # As one pile: the order is random, so it cannot matter who draws which.
    other_is_bold: bool


def guesses(situation: Situation, count: int, dice: Random) -> Iterator[Guess]:
    """Deals of the unseen cards. The other player's style is unknown too, so it alternates."""
    held = situation.other_hand
    for number in range(count):
        cards = sorted(situation.unseen, key=lambda _: dice.random())
        yield Guess(sorted(cards[:held]), cards[held : held + 2 * situation.stack], number % 2 == 1)


def final_margin(situation: Situation, rank: int, guess: Guess) -> int:
    """How the game ends if this rank is played now, and both play by rule of thumb after it."""
    mine, theirs, stacks = list(situation.hand), guess.other_hand[:], guess.stacks[:]
    margin, stake, they_are_bold = situation.margin, situation.stake, guess.other_is_bold
    mine.remove(rank)
    if situation.led is None:
        leader, follower = mine, theirs
        led, answer = rank, _answer(theirs, rank, stake, they_are_bold)
    else:
        leader, follower = theirs, mine
        led, answer = situation.led, rank
    while True:
        stake += 2
        if stacks:
            insort(mine, stacks.pop())
            insort(theirs, stacks.pop())
        if answer == led:
            stake += min(len(stacks), 2 * FACE_DOWN)
            del stacks[-2 * FACE_DOWN :]
        else:
            if answer > led:
                leader, follower = follower, leader
            margin += stake if leader is mine else -stake
            stake = 0
        if not mine:
            return margin
        led = leader.pop(-1 if stake else 0)
        answer = _answer(follower, led, stake, they_are_bold or follower is mine)


def _answer(hand: list[int], led: int, stake: int, is_bold: bool) -> int:
    """Take the thrifty answer out of the hand. A bold player ties with an ace, or to save a war."""
    winner = bisect_right(hand, led)
    cannot_win = winner == len(hand)
    if is_bold and hand[winner - 1] == led and (stake if cannot_win else hand[-1] == ACE):
        return hand.pop(winner - 1)
    return hand.pop(0 if cannot_win else winner)


def sure_points(situation: Situation, rank: int) -> float:
    """The points that this rank makes sure of. Only for a player who knows the other hand."""
    rest, theirs = without(situation.hand, rank), situation.unseen
    if situation.led is None:
        gain = _after_lead(rest, theirs, situation.stake, rank)
    else:
        gain = -_after_answer(theirs, rest, situation.stake, situation.led, rank)
    return points(situation.margin + gain)


# Each of these gives the cards that the leader will capture, less those that the follower will.


@lru_cache(maxsize=4096)  # Two hands of five come to several hundred positions.
def _before_lead(leader: Ranks, follower: Ranks, stake: int) -> int:
    if not leader:
        return 0
    return max([_after_lead(without(leader, led), follower, stake, led) for led in set(leader)])


def _after_lead(leader: Ranks, follower: Ranks, stake: int, led: int) -> int:
    return min(
        [_after_answer(leader, without(follower, rank), stake, led, rank) for rank in set(follower)]
    )


def _after_answer(leader: Ranks, follower: Ranks, stake: int, led: int, answer: int) -> int:
    if led == answer:
        return _before_lead(leader, follower, stake + 2)
    if led > answer:
        return stake + 2 + _before_lead(leader, follower, 0)
    return -(stake + 2 + _before_lead(follower, leader, 0))
