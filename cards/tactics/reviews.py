"""The one move of a game that cost a player most, judged only by what they could see then."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from cards.engine import Card
from cards.engine.errors import require_whole

from .dice import dice_for
from .endgame import sure_points
from .game import Tactics
from .general import general
from .playouts import final_margin, guesses
from .position import points, position_of
from .records import Move, View

MUCH = 0.1  # The least chance of winning that is worth pointing out.
FIRST_LOOK, SECOND_LOOK = 80, 600  # Guesses at the hidden cards.
SUSPECTS = 3  # The moves that get a second look.
STANDARD_ERRORS = 4  # How far a cost must stand clear of nothing.


@dataclass(frozen=True, kw_only=True)
class Mistake:
    number: int  # Of the move, counting both players' moves from 1.
    battle: int
    played: Card
    answered: Card | None  # None for a lead.
    better: Card
    cost: float  # The chance of winning that was lost, from 0 to 1. A draw counts as half a win.
    sure_points: float | None  # What the better card made sure of, once no card was hidden.


class Disagreement(NamedTuple):
    """A move in which the player and the general part ways."""

    view: View
    move: Move
    better: Card
    dice: Random


def review(game: Tactics, player: int, skip: Container[int] = ()) -> Mistake | None:
    """None means that no move cost much, of those whose numbers are not in `skip`.

    The worst of many rough figures is usually too bad, by luck. So a first look only picks the
    suspects, and they are judged on fresh guesses.
    """
    require_whole(player, 1, 2, "The player")
    disagreements = _disagreements(game, player, skip)
    ranked = sorted(disagreements, key=lambda each: -_cost(each, FIRST_LOOK)[0])
    mistakes = [mistake for each in ranked[:SUSPECTS] if (mistake := _confirmed(each))]
    return max(mistakes, key=lambda mistake: mistake.cost, default=None)


def _disagreements(game: Tactics, player: int, skip: Container[int]) -> Iterator[Disagreement]:
    again = game.from_the_start()
    for move in game.history:
        if move.player == player and move.number not in skip:
            view = again.view(player)
            if (better := general(view)).value != move.card.value:
                # Fresh guesses: those that the general chose its card by would favour that card.
                yield Disagreement(view, move, better, dice_for(view, "review"))
        again.play(move.card)


def _confirmed(disagreement: Disagreement) -> Mistake | None:
    cost, error = _cost(disagreement, SECOND_LOOK)
    if cost < max(MUCH, STANDARD_ERRORS * error):
        return None
    move, better = disagreement.move, disagreement.better.value
    position = position_of(disagreement.view)
    return Mistake(
        number=move.number,
        battle=move.battle,
        played=move.card,
        answered=move.answered,
        better=disagreement.better,
        cost=cost,
        sure_points=sure_points(position, better) if position.knows_other_hand else None,
    )


def _cost(disagreement: Disagreement, count: int) -> tuple[float, float]:
    """The chance of winning that the move gave up, and that figure's standard error."""
    position = position_of(disagreement.view)
    played, better = disagreement.move.card.value, disagreement.better.value
    if position.knows_other_hand:
        return sure_points(position, better) - sure_points(position, played), 0
    losses = [
        points(final_margin(position, better, guess))
        - points(final_margin(position, played, guess))
        for guess in guesses(position, count, disagreement.dice)
    ]
    cost = fmean(losses)
    return cost, sqrt(fmean((loss - cost) ** 2 for loss in losses) / (count - 1))
