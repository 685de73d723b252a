"""The start of a game."""

from cards.engine.card import ACE
from cards.engine.setup import SEATS
from cards.engine.stream import Purpose

from . import chance, vectors
from .compiling import compiled, inlined
from .plan import Deal, Plan
from .state import PLAYING, Game


@compiled
def deal(game: Game, plan: Plan, number: int) -> None:
    """Make the record into game `number`, before its first battle."""
    game.number = number
    game.key = chance.word(plan.seed_key, number)
    game.coin_key = chance.key_for(game.key, Purpose.COIN.value, 0)
    game.pickup_key = chance.key_for(game.key, Purpose.PICKUP.value, 0)
    game.result = PLAYING
    game.battles = 0
    for depth in range(game.deepest_war + 2):
        game.war_depths[depth] = 0
    game.deepest_war = 0
    for hand in range(SEATS):
        game.held[hand ^ plan.swapped] = plan.hand_sizes[hand]
        game.pile[hand] = 0
    if plan.deal == Deal.FROM_DECK:
        _deal_from_deck(game, plan)
    else:
        _deal_typed_hands(game, plan)
    game.aces = 0
    for place in range(game.held[0]):
        game.aces += game.cards[0, place] == ACE


@inlined
def _deal_from_deck(game: Game, plan: Plan) -> None:
    pool, each = game.cards[0], plan.hand_sizes[0]
    vectors.move_block(plan.deck, 0, pool, 0)
    key = chance.key_for(game.key, Purpose.DEAL.value, 0)
    chance.shuffle(pool, SEATS * each, key, 0, game.table, 0)
    for place in range(each):
        for hand in range(SEATS):
            game.cards[hand ^ plan.swapped, place] = game.table[SEATS * place + hand]


@inlined
def _deal_typed_hands(game: Game, plan: Plan) -> None:
    for hand in range(SEATS):
        stack = game.cards[hand ^ plan.swapped]
        if plan.deal == Deal.AS_TYPED:
            vectors.move_block(plan.hands[hand], 0, stack, 0)
        else:
            vectors.move_block(plan.hands[hand], 0, game.table, 0)
            key = chance.key_for(game.key, Purpose.HAND.value, hand)
            chance.shuffle(game.table, plan.hand_sizes[hand], key, 0, stack, 0)
