"""What to do where the shortcuts for two stop, with the shortcut for three or four players."""

from ..execution.families import CROWDS, PILES
from . import chance, vectors
from .battle import close_up, fight, shuffle_pile
from .compiling import compiled, inlined
from .plan import SEATS, Pickup, Plan
from .state import Game, add_won, remove_top, stack_size
from .vectors import BLOCK, WIDTH, Vector

_MOST_IN_A_ROW = BLOCK - WIDTH  # Cards played stay in their rows until the end, and need room.


@inlined
def pass_obstacle(game: Game, plan: Plan, stop: int) -> None:
    """Get the game moving again, or end it, with no battle past battle `stop`."""
    if CROWDS and game.players > 2:
        _play_crowd_battles(game, plan, stop)
        close_up(game)
        if game.battles < stop:
            fight(game, plan)
        return
    shorter = int(stack_size(game, 1) < stack_size(game, 0))
    if min(game.held[0], game.held[1]) == 0:
        game.result = plan.wins[game.seats[int(game.held[0] == 0)]]
    elif PILES and stack_size(game, shorter) == 0:
        shuffle_pile(game, shorter)
    elif game.battles < stop:
        fight(game, plan)


@compiled
def _play_crowd_battles(game: Game, plan: Plan, stop: int) -> None:
    """Play up to a tie, an empty stack, a battle that ends the game, or battle `stop`.

    A player may be left with no cards, and is still to be removed.
    """
    played, most = 0, min(_MOST_IN_A_ROW, stop - game.battles)
    while played < most and _play_one(game, plan, played):
        played += 1
    for place in range(game.players):
        remove_top(game, place, played)


@inlined
def _play_one(game: Game, plan: Plan, at: int) -> bool:
    """Play the battle of the cards at this depth in the stacks, if it is plain. Say if it was."""
    faces, best, ran_out = 0, 0, False
    for place in range(SEATS):
        if place < game.players:
            faces |= game.cards[place, at] << 8 * place
            best = max(best, game.cards[place, at])
            ran_out |= stack_size(game, place) == at
    table = vectors.of_bytes(faces)
    strongest = vectors.equal(table, vectors.repeat(best))
    if best == plan.giant:
        strongest = vectors.equal(table, vectors.repeat(plan.giant_killer)) or strongest
    taker = vectors.lowest_bit(strongest)
    would_hold = game.held[taker] - (at + 1) + game.players
    if ran_out | (strongest != 1 << taker) | (would_hold >= plan.goal):
        return False
    if game.pickups[taker] >= Pickup.HIGH_FIRST:
        return False
    vectors.store(_picked_up(game, plan, taker, table), game.cards[taker], game.held[taker])
    add_won(game, taker, game.players)
    game.battles += 1
    return True


@inlined
def _picked_up(game: Game, plan: Plan, taker: int, table: Vector) -> Vector:
    orders = plan.crowd_orders[game.seats[taker], game.players - 3]
    if game.pickups[taker] != Pickup.SHUFFLED:
        return vectors.reorder(table, orders, taker)
    fraction = chance.fraction_at(game.pickup_key, game.battles, 0)
    pick, _ = chance.pick_from(fraction, 3 * 2 if game.players == 3 else 4 * 3 * 2)
    return vectors.reorder(table, orders, pick)
