"""A won table goes under the winner's stack, in the order that the rules ask for."""

from . import chance, vectors
from .compiling import inlined
from .plan import Pickup, Plan
from .state import Cards, Game, add_won, remove_top


@inlined
def pick_up(game: Game, plan: Plan, laid: tuple[int, int], depth: int, winner: int) -> None:
    count = laid[0] + laid[1]
    if plan.pickup == Pickup.LATEST_FIRST:
        _gather_latest_first(game, plan, laid, depth, winner)
    else:
        first = _first_seat(game, plan, depth, winner)
        _gather_by_seat(game, laid, first)
    if plan.pickup == Pickup.HIGH_FIRST:
        _sort_high_first(game.table, count)
    remove_top(game, 0, laid[0])
    remove_top(game, 1, laid[1])
    cards, bottom = game.cards[winner], game.held[winner]
    if plan.pickup == Pickup.SHUFFLED and depth > 0:
        chance.shuffle(game.table, count, game.pickup_key, game.battles, cards, bottom)
    else:
        vectors.move_block(game.table, 0, cards, bottom)
    add_won(game, plan, winner, count)


@inlined
def _first_seat(game: Game, plan: Plan, depth: int, winner: int) -> int:
    if plan.pickup == Pickup.SHUFFLED and depth == 0:
        return int(chance.coins(game.coin_key, game.battles) & 1)
    if plan.pickup == Pickup.WINNER_FIRST:
        return winner
    if plan.pickup == Pickup.LOSER_FIRST:
        return 1 - winner
    return 0


@inlined
def _gather_by_seat(game: Game, laid: tuple[int, int], first: int) -> None:
    vectors.move_block(game.cards[first], 0, game.table, 0)
    vectors.move_block(game.cards[1 - first], 0, game.table, laid[first])


@inlined
def _gather_latest_first(
    game: Game, plan: Plan, laid: tuple[int, int], depth: int, winner: int
) -> None:
    count = 0
    for layer in range(depth, -1, -1):
        for seat in (winner, 1 - winner):
            # Only a player's last layer can be short, so the layers before it lie as in full.
            place = min(_laid_in_full(plan, layer + 1), laid[seat])
            while place > _laid_in_full(plan, layer):
                place -= 1
                game.table[count] = game.cards[seat, place]
                count += 1


@inlined
def _laid_in_full(plan: Plan, layers: int) -> int:
    """The cards that a player lays in so many layers, the opening card being the first."""
    return layers if layers < 2 else int(1 + plan.first_war + (layers - 2) * plan.later_war)


@inlined
def _sort_high_first(cards: Cards, count: int) -> None:
    for end in range(1, count):
        card, place = cards[end], end
        while place > 0 and cards[place - 1] < card:
            cards[place] = cards[place - 1]
            place -= 1
        cards[place] = card
