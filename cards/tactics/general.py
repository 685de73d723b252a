"""The strongest opponent, who counts cards and looks further ahead as the stacks run down."""

from math import tanh

from cards.engine import Card

from .dice import dice_for
from .endgame import sure_points
from .judgement import Judgement
from .playouts import final_margin, guesses
from .position import Position, position_of
from .records import View

SHORT_STACK = 12  # With more cards to come, playouts are too noisy to improve on judgement.
GUESSES = 100
CLEAR_MARGIN = 4  # Winning by more than about this many cards is hardly better.
PLAYOUT_WEIGHT = 30  # The cards of judgement that a sure win is worth, against a draw.


def general(view: View) -> Card:
    position = position_of(view)
    ranks = _sound_ranks(position)
    best = ranks[0] if len(ranks) == 1 else _best_of(ranks, position, view)
    return next(card for card in view.hand if card.value == best)


def _sound_ranks(position: Position) -> list[int]:
    """Where the end can be worked out, only the ranks that make sure of the most."""
    if not position.knows_other_hand:
        return position.choices
    sure = {rank: sure_points(position, rank) for rank in position.choices}
    return [rank for rank in sure if sure[rank] == max(sure.values())]


def _best_of(ranks: list[int], position: Position, view: View) -> int:
    judgement = Judgement(position)
    scores = {rank: judgement.gain(rank) for rank in ranks}
    if position.stack <= SHORT_STACK:
        # With the other hand known, only its player's two styles are left to guess at.
        count = 2 if position.knows_other_hand else GUESSES
        # Every rank meets the same guesses, so that luck cancels out between them.
        for guess in guesses(position, count, dice_for(view)):
            for rank in ranks:
                outcome = tanh(final_margin(position, rank, guess) / CLEAR_MARGIN)
                scores[rank] += PLAYOUT_WEIGHT * outcome / count
    return max(ranks, key=scores.__getitem__)
