"""Each opponent of Tactics against each, and what the general's thinking costs the server.

An interval comes from the spread between deals, since a deal's two games share their luck. Costs
are in processor time, from games against the recruit, with a flip timed before each move.
"""

import argparse
import sys
import time
from itertools import chain, combinations, repeat
from statistics import mean, median
from tempfile import TemporaryDirectory

from cards.engine import Card
from cards.tactics import Tactics, View, match
from cards.tactics.advice import review
from cards.tactics.matches import play_out
from cards.tactics.opponents import captain, general, recruit, thrifty

from .flip import Caller, set_up_django
from .harness import check, check_ratio, count, missed


def each_against_each(deals: int, seed: int) -> None:
    shares = {}
    for first, second in combinations([general, captain, thrifty, recruit], 2):
        score = match(first, second, deals, seed=seed)
        print(f"{first.__name__} against {second.__name__}: {score}", flush=True)
        shares[first, second] = score.share
    share = shares[general, thrifty]
    check("general against thrifty", f"{share:.1%}", "at least 68%", share >= 0.68)


def review_seconds(game: Tactics) -> float:
    start = time.thread_time()
    review(game, 1)
    return time.thread_time() - start


def cost_of_thinking(games: int, seed: int) -> None:
    """A flip is timed beside each move, so that both meet the machine in the same state."""
    player = Caller()
    flipping = chain.from_iterable(player.whole_game() for _ in repeat(None))
    flips: list[float] = []
    moves: list[float] = []

    def timed_general(view: View) -> Card:
        flips.append(next(flipping))
        start = time.thread_time()
        card = general(view)
        moves.append(time.thread_time() - start)
        return card

    deals = [Tactics(seed=seed, game=number + 1) for number in range(games)]
    played = [play_out(game, recruit, timed_general) for game in deals]
    reviews = [review_seconds(game) for game in played]
    print(f"the general's moves: mean {mean(moves) * 1000:.2f} ms, worst {max(moves) * 1000:.2f}")
    check_ratio("general's median move / flip", median(moves) / median(flips), 20)
    check("worst review", f"{max(reviews):.2f} s", "under 0.5 s", max(reviews) < 0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=count, default=1000, help="for each match")
    parser.add_argument("--games", type=count, default=50, help="for the costs")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        set_up_django(folder)
        cost_of_thinking(options.games, options.seed)
    each_against_each(options.deals, options.seed)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
