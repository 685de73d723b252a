"""The two common cases, played on vectors with no branch on the cards: plain battles, and a
single war laid in full.

A shortcut never ends a game. It leaves any battle that might, like every other unusual one, to
`battle.fight`, so the rules about endings are written only once.
"""

from cards.engine.card import ACE

from . import chance, vectors
from .battle import fight, ready_stacks, shuffle_pile, stronger
from .compiling import inlined
from .orders import PAIRS_WON, SAME_WORD
from .plan import Pickup, Plan
from .state import Game, add_won, remove_top, stack_size
from .vectors import HALF, WIDTH, Vector

_HALF_MASK = 2**HALF - 1


@inlined
def play_plain_battles(game: Game, plan: Plan, stop: int) -> bool:
    """Play up to 16 battles, but not past battle `stop`. Say whether an obstacle comes next.

    An obstacle is a tie, a stack that has run out, or a battle that might end the game.
    """
    one, two = vectors.load(game.cards[0], 0), vectors.load(game.cards[1], 0)
    ties = vectors.equal(one, two)
    in_stacks = min(stack_size(game, 0), stack_size(game, 1))
    # However these battles go, nobody reaches the goal in them.
    short_of_goal = plan.goal - 1 - max(game.held[0], game.held[1])
    safe = max(0, min(short_of_goal, in_stacks, stop - game.battles))
    # The coins at hand reach only to the end of their word.
    coins_left = 64 - (game.battles & 63) if plan.pickup == Pickup.SHUFFLED else WIDTH
    count = min(vectors.lowest_bit(ties | 1 << WIDTH), safe, coins_left)

    two_higher = vectors.higher(two, one)
    two_wins = two_higher ^ _giants_killed(plan, one, two)
    two_first = _two_goes_first(game, plan, two_wins, two_higher)
    first, second = vectors.choose(two_first, two, one), vectors.choose(two_first, one, two)
    early, late = vectors.early_pairs(first, second), vectors.late_pairs(first, second)

    played = (1 << count) - 1
    remove_top(game, 0, count)
    remove_top(game, 1, count)
    _collect_pairs(game, plan, 0, early, late, played & ~two_wins)
    _collect_pairs(game, plan, 1, early, late, played & two_wins)
    game.battles += count
    return bool((ties >> count & 1) | (safe == 0) | (count == in_stacks))


@inlined
def _giants_killed(plan: Plan, one: Vector, two: Vector) -> int:
    if not plan.giant_killer:
        return 0
    killer, ace = vectors.repeat(plan.giant_killer), vectors.repeat(ACE)
    by_one = vectors.equal(one, killer) & vectors.equal(two, ace)
    by_two = vectors.equal(two, killer) & vectors.equal(one, ace)
    return int(by_one | by_two)


@inlined
def _two_goes_first(game: Game, plan: Plan, two_wins: int, two_higher: int) -> int:
    """The mask of the battles in which player 2's card is picked up before player 1's."""
    if plan.pickup == Pickup.SHUFFLED:
        return int(chance.coins(game.coin_key, game.battles))
    if plan.pickup == Pickup.WINNER_FIRST or plan.pickup == Pickup.LATEST_FIRST:
        return two_wins
    if plan.pickup == Pickup.LOSER_FIRST:
        return ~two_wins
    return two_higher if plan.pickup == Pickup.HIGH_FIRST else 0


@inlined
def _collect_pairs(
    game: Game, plan: Plan, seat: int, early: Vector, late: Vector, won: int
) -> None:
    cards, bottom = game.cards[seat], game.held[seat]
    middle = bottom + 2 * vectors.count_bits(won & _HALF_MASK)
    vectors.store(_pairs_won(early, won & _HALF_MASK), cards, bottom)
    vectors.store(_pairs_won(late, won >> HALF), cards, middle)
    add_won(game, plan, seat, 2 * vectors.count_bits(won))


@inlined
def _pairs_won(pairs: Vector, mask: int) -> Vector:
    return vectors.reorder(pairs, vectors.load(PAIRS_WON, mask * WIDTH))


@inlined
def pass_obstacle(game: Game, plan: Plan) -> None:
    """Deal with whatever stopped the plain battles. This plays one battle at most."""
    if plan.pickup == Pickup.WON_PILE:
        shorter = int(stack_size(game, 1) < stack_size(game, 0))
        if stack_size(game, shorter) == 0:
            shuffle_pile(game, shorter)
            return
        _ready_for_war(game, plan)
    if _is_single_war(game, plan):
        _play_single_war(game, plan)
    else:
        fight(game, plan)


@inlined
def _ready_for_war(game: Game, plan: Plan) -> None:
    """If a war is due and both can lay it in full, shuffle in the piles that it will need."""
    each = plan.first_war + 1
    if game.cards[0, 0] == game.cards[1, 0] and min(game.held[0], game.held[1]) >= each:
        ready_stacks(game, (each, each))


@inlined
def _is_single_war(game: Game, plan: Plan) -> bool:
    """A tie, then a war that both can lay in full, that settles it, and that ends no game."""
    each = plan.first_war + 1
    ties = vectors.equal(vectors.load(game.cards[0], 0), vectors.load(game.cards[1], 0))
    return bool(
        (ties & (1 | 1 << plan.first_war) == 1)
        & (min(stack_size(game, 0), stack_size(game, 1)) >= each)
        & (max(game.held[0], game.held[1]) + each < plan.goal)
        & (plan.war_step_count > 0)
    )


@inlined
def _play_single_war(game: Game, plan: Plan) -> None:
    each = plan.first_war + 1
    winner = stronger(plan, game.cards[0, plan.first_war], game.cards[1, plan.first_war])
    table = vectors.early_pairs(vectors.load(game.cards[0], 0), vectors.load(game.cards[1], 0))
    if plan.pickup == Pickup.SHUFFLED:
        table = _shuffled(game, plan, table)
    else:
        table = vectors.reorder(table, vectors.load(plan.war_steps[0].orders, winner * WIDTH))
    remove_top(game, 0, each)
    remove_top(game, 1, each)
    vectors.store(table, game.cards[winner], game.held[winner])
    add_won(game, plan, winner, 2 * each)
    game.battles += 1
    game.war_depths[1] += 1


@inlined
def _shuffled(game: Game, plan: Plan, table: Vector) -> Vector:
    fraction = chance.NO_FRACTION
    for index in range(plan.war_step_count):
        step = plan.war_steps[index]
        if step.word != SAME_WORD:
            fraction = chance.fraction_at(game.pickup_key, game.battles, step.word)
        pick, fraction = chance.pick_from(fraction, step.choices)
        table = vectors.reorder(table, vectors.load(step.orders, pick * WIDTH))
    return table
