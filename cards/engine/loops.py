"""Proof that a game never ends, by finding the position that comes back.

With a fixed pickup order each position decides the next, so Brent's cycle-finding method
applies, and needs only two positions in memory. It walks the game several times over, so it
works on bare values, by the same rules as `Game` but with no cards, counts or records.
"""

from collections.abc import Callable, Sequence
from functools import cache

from .card import Hand
from .pickup import fixed_order
from .records import Loop
from .rules import Rules, cards_for_war, stronger

Position = tuple[bytes, bytes]  # The values in each stack, top first.
OVER: Position = (b"", b"")
Step = Callable[[Position], Position]


def find_loop(deal: Sequence[Hand], rules: Rules, limit: int) -> Loop | None:
    """The loop, if its first lap ends within `limit` battles."""
    one, two = (bytes(card.value for card in hand) for hand in deal)
    battle = _battle_under(rules)
    length = _lap_length((one, two), battle, limit)
    if length is None:
        return None
    behind = ahead = (one, two)
    for _ in range(length):
        ahead = battle(ahead)
    for start in range(limit - length + 1):
        if behind == ahead:
            return Loop(start, length)
        behind, ahead = battle(behind), battle(ahead)
    return None


def _lap_length(position: Position, battle: Step, limit: int) -> int | None:
    """Mark a position, wait for it to return, and mark again with twice the patience."""
    played = 0
    while played <= limit:
        # A loop that counts is under way by the limit, so the last mark is set exactly there.
        patience = limit if played == limit else min(played + 1, limit - played)
        mark = position
        for length in range(1, patience + 1):
            position = battle(position)
            if position is OVER:
                return None
            if position == mark:
                return length
        played += patience
    return None


def _battle_under(rules: Rules) -> Step:
    """A function from a position to the one after the next battle, or to OVER."""

    @cache
    def plain_battle(*values: int) -> tuple[int, bytes]:
        return _fight(rules, (bytes(values[:1]), bytes(values[1:])))[:2]

    def battle(position: Position) -> Position:
        one, two = position
        if one[0] != two[0]:
            winner, won = plain_battle(one[0], two[0])
            one, two = one[1:], two[1:]
        else:
            winner, won, (one, two) = _fight(rules, position)
        one, two = (one + won, two) if winner == 0 else (one, two + won)
        if not (one and two) or (rules.goal and len(two if winner else one) >= rules.goal):
            return OVER
        return one, two

    return battle


def _fight(rules: Rules, position: Position) -> tuple[int, bytes, Position]:
    """One battle: the winning seat, the values won in pickup order, and what was not laid."""
    stacks, faces = list(position), [0, 0]
    table: list[list[bytes]] = []
    counts: tuple[int, ...] | None = (1, 1)
    while counts:
        table.append([stack[:count] for stack, count in zip(stacks, counts, strict=True)])
        stacks = [stack[count:] for stack, count in zip(stacks, counts, strict=True)]
        faces = [laid[-1] if laid else face for laid, face in zip(table[-1], faces, strict=True)]
        if (winner := stronger(rules, faces)) is not None:
            won = bytes(fixed_order(rules.pickup, table, winner, int))
            return winner, won, (stacks[0], stacks[1])
        counts = cards_for_war(rules, [len(stack) for stack in stacks], len(table) - 1)
    return 0, b"", OVER
