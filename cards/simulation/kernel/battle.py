"""Any one battle under any rules, card by card.

It follows cards/engine/battle.py. A *group* of players is a number with a bit for each place.
Cards stay on top of their stacks while they are on the table, and `game.laid` counts them.
"""

from ..execution.families import CROWDS, PILES
from ..tally import DRAW, UNFINISHED
from . import chance, vectors
from .compiling import compiled, inlined, seldom
from .pickup import pick_up
from .plan import Plan, Short
from .state import Game, players_in, stack_size


@compiled
def fight(game: Game, plan: Plan) -> None:
    """Play the next battle, with all its wars."""
    fighters, count, depth = _everyone(game), 1, 0
    game.giving_up = 0
    for place in range(len(game.laid)):
        game.laid[place] = 0
    while True:
        _lay(game, fighters, count, depth)
        fighters = _strongest(game, plan, fighters)
        count = plan.later_war if depth else plan.first_war
        if _several(fighters):
            fighters = _call_to_war(game, plan, fighters, count)
        if not _several(fighters):
            break
        while plan.short == Short.BOTH_SHORTEN and _holding(game, fighters, count) != fighters:
            count -= 1
        depth += 1
    _settle(game, plan, fighters, depth)
    game.battles += 1
    game.war_depths[depth] += 1
    game.deepest_war = max(game.deepest_war, depth)


@inlined
def call_time(game: Game, plan: Plan) -> None:
    """End a game that has had the last battle allowed."""
    game.result, most = UNFINISHED, 0
    if game.battles == plan.max_battles:
        for place in range(players_in(game)):
            if game.held[place] >= most:
                game.result = plan.wins[game.seats[place]] if game.held[place] > most else DRAW
                most = game.held[place]


@inlined
def shuffle_pile(game: Game, place: int) -> None:
    """Shuffle the won pile in under the stack."""
    cards, start = game.cards[place], stack_size(game, place)
    key = game.pile_keys[game.seats[place]]
    vectors.move_block(cards, start, game.table, 0)
    chance.shuffle(game.table, game.pile[place], key, game.battles, cards, start)
    game.pile[place] = 0


@inlined
def _lay(game: Game, fighters: int, count: int, depth: int) -> None:
    """Each fighter lays `count` cards, or all that they have."""
    for place in range(players_in(game)):
        if fighters >> place & 1:
            game.laid[place] = min(game.laid[place] + count, game.held[place])
            if PILES and stack_size(game, place) < game.laid[place]:
                shuffle_pile(game, place)
        game.laid_before[depth + 1, place] = game.laid[place]


@inlined
def _strongest(game: Game, plan: Plan, fighters: int) -> int:
    best = strongest = killers = 0
    for place in range(players_in(game)):
        # A player who had nothing more to lay still shows their last face-up card.
        card = game.cards[place, game.laid[place] - 1] * (fighters >> place & 1)
        strongest = strongest * (card <= best) | (card >= best) << place
        killers |= (card == plan.giant_killer) << place
        best = max(best, card)
    return killers if best == plan.giant and killers else strongest


@inlined
def _call_to_war(game: Game, plan: Plan, tied: int, full: int) -> int:
    """Who fights. The rest of the tied are out, and if all are, it falls to the others."""
    while tied:
        fighters = _who_can_fight(game, plan, tied, full)
        game.giving_up |= tied & ~fighters
        if fighters or plan.short == Short.DRAW:
            return fighters
        tied = _holding(game, _everyone(game) & ~game.giving_up, 1)
    return 0


@inlined
def _who_can_fight(game: Game, plan: Plan, tied: int, full: int) -> int:
    able = _holding(game, tied, full)
    if able == tied:
        return tied
    if plan.short == Short.DRAW:
        return 0
    if plan.short == Short.LOSE:
        richest = able
        while not richest and full > 1:
            full -= 1
            richest = _holding(game, tied, full)
        return able if _several(richest) else richest
    with_a_card = _holding(game, tied, 1)
    return tied if with_a_card and plan.short == Short.LAST_CARD_STAYS else with_a_card


@inlined
def _holding(game: Game, group: int, count: int) -> int:
    """Those of the group who have at least `count` cards that are not on the table."""
    found = 0
    for place in range(players_in(game)):
        found |= (game.held[place] - game.laid[place] >= count) << place
    return found & group


@inlined
def _settle(game: Game, plan: Plan, takers: int, depth: int) -> None:
    if not takers:
        game.result = DRAW
        return
    taker = vectors.lowest_bit(takers)
    pick_up(game, depth, taker)
    if game.held[taker] >= plan.goal:
        game.result = plan.wins[game.seats[taker]]
    elif CROWDS and game.players > 2:
        close_up(game)


@seldom
def close_up(game: Game) -> None:
    """Those with no cards leave, and the others move up in order."""
    staying = 0
    for place in range(players_in(game)):
        if game.held[place]:
            vectors.move_block(game.cards[place], 0, game.cards[staying], 0)
            game.held[staying], game.pile[staying] = game.held[place], game.pile[place]
            game.seats[staying], game.pickups[staying] = game.seats[place], game.pickups[place]
            staying += 1
    game.players = staying


@inlined
def _everyone(game: Game) -> int:
    return int((1 << players_in(game)) - 1)


@inlined
def _several(group: int) -> bool:
    return group & (group - 1) != 0
