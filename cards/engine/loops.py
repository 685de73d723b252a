"""Proof that a game never ends, by finding the position that comes back.

With fixed pickup orders each position decides the next, so Brent's cycle-finding method applies,
and needs only two positions in memory. It walks the game several times over, so a position holds
bare values, and a battle with no tie is fought only the first time that its cards meet.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter

from .battle import Battle
from .player import Player
from .records import Loop
from .rules import Rules, new_cards, strongest
from .setup import Setup
from .stream import Luck

Stacks = tuple[bytes, ...]  # A position: the values in each stack, top first.
OVER: Stacks = ()
Step = Callable[[Stacks], Stacks]

_value = attrgetter("value")


def find_loop(setup: Setup, limit: int) -> Loop | None:
    """The loop, if its first lap ends within `limit` battles."""
    dealt = tuple(bytes(card.value for card in hand) for hand in setup.deal())
    battle = _battle_under(setup.rules, setup.goal)
    length = _lap_length(dealt, battle, limit)
    if length is None:
        return None
    behind = ahead = dealt
    for _ in range(length):
        ahead = battle(ahead)
    for start in range(limit - length + 1):
        if behind == ahead:
            return Loop(start, length)
        behind, ahead = battle(behind), battle(ahead)
    return None


def _lap_length(position: Stacks, battle: Step, limit: int) -> int | None:
    """Mark a position, wait for it to return, and mark again to wait twice as long."""
    played = 0
    while played <= limit:
        # A loop that counts is under way by the limit, so the last mark is set exactly there.
        wait = limit if played == limit else min(played + 1, limit - played)
        mark = position
        for length in range(1, wait + 1):
            position = battle(position)
            if position is OVER:
                return None
            if position == mark:
                return length
        played += wait
    return None


@lru_cache(maxsize=8)  # So that the games of a run share the battles that have been fought.
def _battle_under(rules: Rules, goal: int) -> Step:
    """A function from a position to the one after the next battle, or to OVER."""
    luck = Luck(seed=0, game=1)  # Any will do, as a fixed pickup never asks it.
    a_card_of = {card.value: card for card in new_cards(rules)}

    def fight(position: Stacks) -> Stacks:
        stacks = [map(a_card_of.__getitem__, stack) for stack in position]
        players = [Player(seat + 1, stack=stack) for seat, stack in enumerate(stacks)]
        battle = Battle(1, players, rules, luck)
        while not battle.is_over:
            battle.flip()
        return tuple([bytes(map(_value, each.stack)) for each in players]) if battle.taker else OVER

    @lru_cache(maxsize=4096)
    def plain_battle(*tops: bytes) -> tuple[int, bytes] | None:
        """The taker's seat and the values won, or None if the best cards tie."""
        faces = {seat: a_card_of[top[0]] for seat, top in enumerate(tops) if top}
        taker, *tied = strongest(rules, faces)
        return None if tied else (taker, fight(tops)[taker])

    def step(position: Stacks) -> Stacks:
        tops, after = [], []
        for stack in position:
            tops.append(stack[:1])
            after.append(stack[1:])
        if not (plain := plain_battle(*tops)):
            fought = fight(position)
            return fought if fought and max(map(len, fought)) < goal else OVER
        taker, won = plain
        after[taker] += won
        return tuple(after) if len(after[taker]) < goal else OVER

    return step
