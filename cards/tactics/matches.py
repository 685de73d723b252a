"""Two opponents against each other, over many deals."""

import math
from dataclasses import dataclass
from statistics import NormalDist, fmean, variance

from cards.engine.errors import WarError, require_whole
from cards.engine.stream import MAX_SEED

from .game import Tactics
from .lookahead import points
from .records import Opponent

Z95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Score:
    """How the first of two opponents did. A win is a point, and a draw half of one."""

    wins: int
    draws: int
    losses: int
    share: float  # Of the points, from 0 to 1.
    interval: tuple[float, float]  # The share's 95% interval.

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.share:.1%} of the points (95% interval {low:.1%} to {high:.1%})"


def match(first: Opponent, second: Opponent, deals: int = 500, *, seed: int = 1) -> Score:
    """Play each deal twice, changing seats, so that neither has the better cards."""
    require_whole(deals, 1, MAX_SEED, "The number of deals")
    if not (callable(first) and callable(second)):
        raise WarError("An opponent is a function from a view to a card, such as `general`.")
    results, by_deal = [], []
    for number in range(1, deals + 1):
        ours, theirs = play_out(Tactics(seed=seed, game=number), first, second).captured
        results.append(points(ours - theirs))
        theirs, ours = play_out(Tactics(seed=seed, game=number), second, first).captured
        results.append(points(ours - theirs))
        by_deal.append(fmean(results[-2:]))
    wins, draws, losses = map(results.count, (1, 0.5, 0))
    return Score(wins, draws, losses, fmean(results), _interval(by_deal))


def play_out(game: Tactics, player_1: Opponent, player_2: Opponent) -> Tactics:
    while game.to_move:
        choose = player_1 if game.to_move == 1 else player_2
        game.play(choose(game.view(game.to_move)))
    return game


def _interval(by_deal: list[float]) -> tuple[float, float]:
    """A deal's two games share their luck, so the deal is the unit, and not the game.

    One lost deal and one won are added, twice over, as Agresti and Coull do for a proportion.
    Without them a few deals that all ended alike would look like certainty.
    """
    padded = [*by_deal, 0, 0, 1, 1]
    centre, margin = fmean(padded), Z95 * math.sqrt(variance(padded) / len(padded))
    share = fmean(by_deal)
    return max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin))
