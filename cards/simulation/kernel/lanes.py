"""Playing a range of games."""

from typing import Any

from ..tally import UNFINISHED
from . import loops
from .battle import fight
from .compiling import compiled
from .deal import deal
from .sheet import Sheet, has_room, score
from .state import PLAYING

LANES = 32


@compiled
def play_games(plans: Any, games: Any, sheet: Sheet) -> int:
    """Play the plan's games, or as many as the sheet has room for, and say how many."""
    plan, game, played = plans[0], games[0], 0
    while played < plan.count and has_room(sheet):
        if plan.can_loop:
            loops.play_or_prove_endless(games, plan, plan.first + played)
        else:
            deal(game, plan, plan.first + played)
            while game.result == PLAYING and game.battles < plan.battle_limit:
                fight(game, plan)
            if game.result == PLAYING:
                game.result = UNFINISHED
        score(sheet, game, plan.first)
        played += 1
    return played
