"""Each opponent of Tactics against each, and what the general's thinking costs the server.

An interval comes from the spread between deals, since a deal's two games share their luck. Costs
are in processor time, from games against the recruit, with a flip timed before each move.
"""

import argparse
import sys
import time
from itertools import combinations
from statistics import mean, median, quantiles

from cards.engine import Card, Setup
from cards.site.play.seats import Seat
from cards.site.play.table import WarTable
from cards.tactics import Tactics, View, match
from cards.tactics.matches import play_out
from cards.tactics.opponents import captain, general, recruit, thrifty
from cards.tactics.reviews import review

from .flip import Player
from .harness import check, check_ratio, count, scratch_folder
from .inside import set_up_django


def each_against_each(deals: int, seed: int) -> bool:
    shares = {}
    for first, second in combinations([general, captain, thrifty, recruit], 2):
        score = match(first, second, deals, seed=seed)
        print(f"{first.__name__} against {second.__name__}: {score}", flush=True)
        shares[first, second] = score.share
    share = shares[general, thrifty]
    return check("general against thrifty", f"{share:.1%}", "at least 68%", share >= 0.68)


def review_seconds(game: Tactics) -> float:
    start = time.thread_time()
    review(game, 1)
    return time.thread_time() - start


def flip_seconds(player: Player, number: int) -> float:
    table = WarTable.begin(Setup(seed=1, game=number), [Seat(""), Seat("Robo", "robot")])
    player.put(table)
    return player.flip(table.turn)


def cost_of_thinking(games: int, seed: int) -> bool:
    """A flip is timed beside each move, so that both meet the machine in the same state."""
    player = Player()
    flips: list[float] = []
    moves: list[float] = []

    def timed_general(view: View) -> Card:
        flips.append(flip_seconds(player, len(flips) + 1))
        start = time.thread_time()
        card = general(view)
        moves.append(time.thread_time() - start)
        return card

    deals = [Tactics(seed=seed, game=number + 1) for number in range(games)]
    played = [play_out(game, recruit, timed_general) for game in deals]
    reviews = [review_seconds(game) for game in played]
    print(f"a flip: median {median(flips) * 1000:.2f} ms")
    print(f"{len(moves):,} moves of the general: {spread(moves)}")
    print(f"{games:,} reviews: median {median(reviews):.2f} s, worst {max(reviews):.2f} s")
    return all(
        [
            check_ratio("general's median move / flip", median(moves) / median(flips), 20),
            check("worst review", f"{max(reviews):.2f} s", "under 0.5 s", max(reviews) < 0.5),
        ]
    )


def spread(times: list[float]) -> str:
    figures = {
        "median": median(times),
        "mean": mean(times),
        "99th percentile": quantiles(times, n=100, method="inclusive")[-1],
        "worst": max(times),
    }
    return ", ".join(f"{name} {figure * 1000:.2f} ms" for name, figure in figures.items())


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=count, default=1000, help="for each match")
    parser.add_argument("--games", type=count, default=50, help="for the costs")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with scratch_folder() as folder:
        set_up_django(folder)
        is_cheap = cost_of_thinking(options.games, options.seed)
    return each_against_each(options.deals, options.seed) and is_cheap


if __name__ == "__main__":
    sys.exit(not main())
