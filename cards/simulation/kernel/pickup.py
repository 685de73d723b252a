"""A won table goes under the taker's stack, in the order that the rules ask for."""

from ..execution.families import ORDERS
from . import chance, vectors
from .compiling import inlined, seldom
from .plan import Pickup
from .state import Cards, Game, add_won, pickup_at, players_in, remove_top


@inlined
def pick_up(game: Game, depth: int, taker: int) -> None:
    pickup, cards = pickup_at(game, taker), game.cards[taker]
    if ORDERS and pickup == Pickup.LATEST_FIRST:
        count = _gather_latest_first(game, depth, taker)
    elif ORDERS and pickup == Pickup.AS_PLAYED:
        count = _gather_as_played(game, depth)
    else:
        count = _gather_by_seat(game, pickup, taker)
    if ORDERS and pickup >= Pickup.HIGH_FIRST:
        _sort(game.table, count, 1 if pickup == Pickup.LOW_FIRST else -1)
    for place in range(players_in(game)):
        remove_top(game, place, game.laid[place])
    if pickup == Pickup.SHUFFLED and count > 2:
        chance.shuffle(game.table, count, game.pickup_key, game.battles, cards, game.held[taker])
    else:
        vectors.move_block(game.table, 0, cards, game.held[taker])
    add_won(game, taker, count)
    if game.giving_up:
        _take_cards_given_up(game, taker)


@inlined
def _gather_by_seat(game: Game, pickup: int, taker: int) -> int:
    """One player's cards after another's. Like each way to gather, it says how many there are."""
    moved = turn_of_moved = 0
    if ORDERS and pickup == Pickup.WINNER_FIRST:
        moved = taker
    elif ORDERS and pickup == Pickup.LOSER_FIRST:
        moved, turn_of_moved = taker, game.players - 1
    elif pickup == Pickup.SHUFFLED and players_in(game) == 2 and game.laid[0] + game.laid[1] == 2:
        moved = chance.coins_at_hand(game) & 1
    count = 0
    for turn in range(players_in(game)):
        place = _whose_turn(turn, moved, turn_of_moved)
        vectors.move_block(game.cards[place], 0, game.table, count)
        count += game.laid[place]
    return count


@inlined
def _whose_turn(turn: int, moved: int, turn_of_moved: int) -> int:
    """Seat order, but for one player who is moved to another turn."""
    among_others = turn - (turn > turn_of_moved)
    return moved if turn == turn_of_moved else among_others + (among_others >= moved)


@seldom
def _gather_latest_first(game: Game, depth: int, taker: int) -> int:
    count = 0
    while depth >= 0:
        for turn in range(players_in(game)):
            place = _whose_turn(turn, taker, 0)
            at = game.laid_before[depth + 1, place]
            while at > game.laid_before[depth, place]:
                at -= 1
                game.table[count] = game.cards[place, at]
                count += 1
        depth -= 1
    return count


@seldom
def _gather_as_played(game: Game, depth: int) -> int:
    count = flip = turn = 0
    while flip <= depth:
        before = count
        for place in range(players_in(game)):
            at = game.laid_before[flip, place] + turn
            if at < game.laid_before[flip + 1, place]:
                game.table[count] = game.cards[place, at]
                count += 1
        flip, turn = (flip, turn + 1) if count > before else (flip + 1, 0)
    return count


@seldom
def _sort(cards: Cards, count: int, direction: int) -> None:
    for end in range(count):
        card, at = cards[end], end
        while at > 0 and direction * cards[at - 1] > direction * card:
            cards[at] = cards[at - 1]
            at -= 1
        cards[at] = card


@inlined
def _take_cards_given_up(game: Game, taker: int) -> None:
    for place in range(players_in(game)):
        if game.giving_up >> place & 1:
            vectors.move_block(game.cards[place], 0, game.cards[taker], game.held[taker])
            add_won(game, taker, game.held[place])
            game.held[place] = 0
