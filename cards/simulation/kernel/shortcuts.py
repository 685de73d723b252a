"""The two common cases between two players, played on vectors with no branch on the cards: plain
battles, and a single war laid in full.

Plain battles may take a player's last card. Any other battle that might end the game is left,
like every unusual one, to `battle.fight`.
"""

import numpy as np

from ..execution.families import CROWDS, ORDERS, PILES
from . import chance, vectors
from .battle import shuffle_pile
from .compiling import inlined
from .orders import PAIRS_LOST, PAIRS_WON, STEPS_PER_WORD
from .plan import Pickup, Plan
from .state import Game, add_won, pickup_at, remove_top, stack_size
from .vectors import HALF, WIDTH, Vector

_HALF_MASK = 2**HALF - 1


@inlined
def play_plain_battles(game: Game, plan: Plan, stop: int) -> tuple[bool, bool]:
    """Play up to 16 battles, but not past battle `stop`. Say if a tie comes next, or an obstacle.

    An obstacle is a third player, an empty stack, the stop, or a battle that might reach a goal.
    """
    if CROWDS and game.players > 2:
        return False, True
    one, two = vectors.load(game.cards[0], 0), vectors.load(game.cards[1], 0)
    in_stacks = min(stack_size(game, 0), stack_size(game, 1))
    short_of_goal = plan.most_without_goal - max(game.held[0], game.held[1])
    safe = max(0, min(short_of_goal, in_stacks, stop - game.battles, WIDTH))
    count = vectors.lowest_bit(vectors.equal(one, two) | 1 << safe)

    two_wins = _two_wins(plan, one, two)
    two_first = _two_goes_first(game, two_wins, vectors.higher(two, one))
    first, second = vectors.choose(two_first, two, one), vectors.choose(two_first, one, two)
    pairs = vectors.early_pairs(first, second), vectors.late_pairs(first, second)

    bottoms = game.held[0] - count, game.held[1] - count
    won_by_two = 2 * vectors.count_bits(two_wins & (1 << count) - 1)
    game.held[0], game.held[1] = bottoms
    add_won(game, 0, 2 * count - won_by_two)
    add_won(game, 1, won_by_two)
    game.battles += count
    # Asked before the cards move, while the counts are still in registers.
    is_stuck = (safe == 0) | (min(stack_size(game, 0), stack_size(game, 1)) == 0)
    _move_cards(game, count, bottoms, pairs, two_wins)
    return count < safe, is_stuck


@inlined
def _move_cards(
    game: Game, count: int, bottoms: tuple[int, int], pairs: tuple[Vector, Vector], two_wins: int
) -> None:
    """All 16 pairs are handed out. Those of battles not played fall past the last card."""
    one, two = game.cards[0], game.cards[1]
    early, late = two_wins & _HALF_MASK, two_wins >> HALF
    early_to_two = 2 * vectors.count_bits(early)
    vectors.move_block(one, count, one, 0)
    vectors.move_block(two, count, two, 0)
    vectors.store(vectors.reorder(pairs[0], PAIRS_LOST, early), one, bottoms[0])
    vectors.store(vectors.reorder(pairs[0], PAIRS_WON, early), two, bottoms[1])
    one_end, two_end = bottoms[0] + WIDTH - early_to_two, bottoms[1] + early_to_two
    vectors.store(vectors.reorder(pairs[1], PAIRS_LOST, late), one, one_end)
    vectors.store(vectors.reorder(pairs[1], PAIRS_WON, late), two, two_end)


@inlined
def _two_wins(plan: Plan, one: Vector, two: Vector) -> int:
    killed = 0
    if plan.giant:
        killer, giant = vectors.repeat(plan.giant_killer), vectors.repeat(plan.giant)
        killed = vectors.equal(one, killer) & vectors.equal(two, giant)
        killed |= vectors.equal(two, killer) & vectors.equal(one, giant)
    return int(vectors.higher(two, one) ^ killed)


@inlined
def _two_goes_first(game: Game, two_wins: int, two_higher: int) -> int:
    """The mask of the battles in which the second player's card is picked up first."""
    if ORDERS:
        if_one_wins = _two_first_under(game, game.pickups[0], False, two_higher)
        if_two_wins = _two_first_under(game, game.pickups[1], True, two_higher)
        return if_one_wins & ~two_wins | if_two_wins & two_wins
    return chance.coins_at_hand(game)


@inlined
def _two_first_under(game: Game, pickup: int, two_takes: bool, two_higher: int) -> int:
    """That mask, were one player to take every battle. A mask of -1 has all its bits set."""
    if pickup == Pickup.SHUFFLED:
        return chance.coins_at_hand(game)
    if pickup >= Pickup.HIGH_FIRST:
        return two_higher if pickup == Pickup.HIGH_FIRST else ~two_higher
    if two_takes:
        return -((pickup == Pickup.WINNER_FIRST) | (pickup == Pickup.LATEST_FIRST))
    return -(pickup == Pickup.LOSER_FIRST)


@inlined
def play_single_war(game: Game, plan: Plan) -> bool:
    """Play the tie that is due, if one full war settles it and ends no game. Say if it did."""
    each, held = plan.first_war + 1, (game.held[0], game.held[1])
    if (min(held[0], held[1]) <= each) | (max(held[0], held[1]) + each >= plan.goal):
        return False
    if PILES:
        for place in range(2):
            if stack_size(game, place) < each:
                shuffle_pile(game, place)
    one, two = vectors.load(game.cards[0], 0), vectors.load(game.cards[1], 0)
    taker = _two_wins(plan, one, two) >> plan.first_war & 1
    if vectors.equal(one, two) >> plan.first_war & 1 or pickup_at(game, taker) >= Pickup.HIGH_FIRST:
        return False
    table = _picked_up(game, plan, taker, vectors.early_pairs(one, two))
    remove_top(game, 0, each)
    remove_top(game, 1, each)
    vectors.store(table, game.cards[taker], game.held[taker])
    add_won(game, taker, 2 * each)
    game.battles += 1
    game.war_depths[1] += 1
    return True


@inlined
def _picked_up(game: Game, plan: Plan, taker: int, table: Vector) -> Vector:
    if ORDERS and game.pickups[taker] != Pickup.SHUFFLED:
        return vectors.reorder(table, plan.war_orders[game.seats[taker]], taker)
    for word in range(plan.war_words):
        fraction = chance.fraction_at(game.pickup_key, game.battles, word)
        for index in range(STEPS_PER_WORD):
            step = plan.war_steps[np.uint64(word * STEPS_PER_WORD + index)]
            pick, fraction = chance.pick_from(fraction, step.choices)
            table = vectors.reorder(table, plan.war_shuffles, step.first + pick)
    return table
