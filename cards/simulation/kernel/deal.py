"""The start of a game."""

from ..execution.families import CROWDS, PILES
from . import chance, vectors
from .compiling import compiled, inlined, seldom
from .plan import Deal, Plan
from .state import PLAYING, Game


@compiled
def deal(game: Game, plan: Plan, number: int) -> None:
    """Make the record into game `number`, before its first battle."""
    game.number = number
    game.key = chance.word(plan.seed_key, number)
    game.coin_key = chance.key_for(game.key, chance.COIN, 0)
    game.pickup_key = chance.key_for(game.key, chance.PICKUP, 0)
    game.result, game.players = PLAYING, plan.players
    game.battles = game.deepest_war = 0
    for depth in range(len(game.war_depths)):
        game.war_depths[depth] = 0
    for seat in range(len(game.seats)):
        game.seats[seat], game.pickups[seat] = seat, plan.pickups[seat]
        game.held[seat], game.pile[seat] = plan.hand_sizes[seat], 0
        if PILES:
            game.pile_keys[seat] = chance.key_for(game.key, chance.PILE, seat)
    if plan.deal == Deal.FROM_DECK:
        _deal_from_deck(game, plan)
    else:
        _deal_typed_hands(game, plan)
    set_next_pause(game, plan)
    game.aces = vectors.count_in_block(game.cards[0], game.held[0], plan.ace)
    game.strength = vectors.sum_of_block(game.cards[0], game.held[0])


@compiled
def set_next_pause(game: Game, plan: Plan) -> None:
    """Let the game go on until its coins run out, or until the last battle allowed."""
    game.pause = min(plan.battle_limit, chance.toss_coins(game))


@inlined
def _deal_from_deck(game: Game, plan: Plan) -> None:
    vectors.move_block(plan.deck, 0, game.table, 0)
    key = chance.key_for(game.key, chance.DEAL, 0)
    chance.shuffle(game.table, plan.deck_size, key, 0, game.cards[0], 0)
    if not CROWDS or plan.players == 2:
        vectors.deal_block(game.cards[0], game.cards[plan.hand_of[0]], game.cards[plan.hand_of[1]])
        return
    vectors.move_block(game.cards[0], 0, game.table, 0)
    for seat in range(plan.players):
        for at in range(game.held[seat]):
            game.cards[seat, at] = game.table[at * plan.players + plan.hand_of[seat]]


@seldom
def _deal_typed_hands(game: Game, plan: Plan) -> None:
    for seat in range(plan.players):
        vectors.move_block(plan.hands[seat], 0, game.cards[seat], 0)
        if plan.deal == Deal.SHUFFLED_HANDS:
            vectors.move_block(plan.hands[seat], 0, game.table, 0)
            key = chance.key_for(game.key, chance.HAND, plan.hand_of[seat])
            chance.shuffle(game.table, game.held[seat], key, 0, game.cards[seat], 0)
