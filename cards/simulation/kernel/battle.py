"""Any one battle under any rules, card by card. Only this file ever wins or draws a game.

Cards stay on top of their stacks while they are on the table: `laid` counts them for each seat.
"""

from cards.engine.card import ACE

from ..tally import DRAW
from . import chance, vectors
from .compiling import compiled, inlined
from .pickup import pick_up
from .plan import Plan, Short
from .state import Game, stack_size


@compiled
def fight(game: Game, plan: Plan) -> None:
    """Play the next battle, with all its wars."""
    laid, depth = (1, 1), 0
    while True:
        ready_stacks(game, laid)
        # A player who had nothing more to lay still shows their last face-up card.
        one, two = game.cards[0, laid[0] - 1], game.cards[1, laid[1] - 1]
        if one != two:
            winner = stronger(plan, one, two)
            pick_up(game, plan, laid, depth, winner)
            if game.held[winner] >= plan.goal:
                game.result = winner
            break
        left = (game.held[0] - laid[0], game.held[1] - laid[1])
        more = _cards_for_war(plan, left, depth)
        if more[0] + more[1] == 0:
            game.result = _survivor(plan, left)
            break
        laid = (laid[0] + more[0], laid[1] + more[1])
        depth += 1
    game.battles += 1
    game.war_depths[depth] += 1
    game.deepest_war = max(game.deepest_war, depth)


@inlined
def stronger(plan: Plan, one: int, two: int) -> int:
    """The seat that wins with these unequal values."""
    kills_giant = (min(one, two) == plan.giant_killer) & (max(one, two) == ACE)
    return int((two > one) ^ kills_giant)


@inlined
def ready_stacks(game: Game, needed: tuple[int, int]) -> None:
    """Shuffle a won pile in under its stack, if the stack lacks the cards needed."""
    if stack_size(game, 0) < needed[0]:
        shuffle_pile(game, 0)
    if stack_size(game, 1) < needed[1]:
        shuffle_pile(game, 1)


@compiled
def shuffle_pile(game: Game, seat: int) -> None:
    cards, start = game.cards[seat], stack_size(game, seat)
    vectors.move_block(cards, start, game.table, 0)
    chance.shuffle(game.table, game.pile[seat], game.pile_keys[seat], game.battles, cards, start)
    game.pile[seat] = 0


@inlined
def _cards_for_war(plan: Plan, left: tuple[int, int], wars_so_far: int) -> tuple[int, int]:
    """How many cards each seat lays after a tie: none at all if the tie ends the game."""
    full = plan.later_war if wars_so_far else plan.first_war
    fewest = min(left[0], left[1])
    if fewest >= full or plan.short == Short.LAST_CARD_STAYS:
        most = full
    elif plan.short == Short.BOTH_SHORTEN:
        most = fewest
    elif plan.short == Short.LAST_CARD and fewest > 0:
        most = full
    else:
        most = 0
    return min(most, left[0]), min(most, left[1])


@inlined
def _survivor(plan: Plan, left: tuple[int, int]) -> int:
    if plan.short == Short.DRAW or left[0] == left[1]:
        return DRAW
    return int(left[1] > left[0])
