"""What simulated games say about the game at the table."""

import hashlib
from functools import lru_cache

from cards import limits
from cards.engine import Game, Rules, Setup
from cards.engine.card import Hand
from cards.engine.pickup import by_seat
from cards.engine.rules import pickup_is_fixed
from cards.simulation.batch import Batch
from cards.simulation.engines import KERNEL
from cards.simulation.statistics import Distribution, distribution
from cards.simulation.tally import PLAYER_1, Tally
from cards.simulation.workers import Workers

from .sitting import Sitting

# On the kernel, and where it will not load. Each is rounded to about its sample's 95% margin.
PLAYOUTS = {True: 1_000, False: 100}
ROUND_TO = {True: 5, False: 10}
YARDSTICK_GAMES = {True: 10_000, False: 200}
MOST_BATTLES = {True: 20_000_000, False: 200_000}  # A sample ends early rather than pass this.


def has_chance(game: Game) -> bool:
    # With a fixed pickup order nothing is left to chance, so there is none to speak of.
    return not game.is_over and not pickup_is_fixed(game.setup.rules)


def chance(sitting: Sitting) -> str:
    """Player 1's chance from the last position between battles, in words."""
    game = sitting.game
    # The seed comes from the position, so a reload shows the same figure.
    position = f"{sitting.id}.{game.battles - bool(game.table)}"
    seed = int.from_bytes(hashlib.sha256(position.encode()).digest()[:6])
    hands = (_holding(game, 0), _holding(game, 1))
    tally = _sample(Setup(rules=game.setup.rules, seed=seed, hands=hands, shuffle_hands=True))
    step = ROUND_TO[KERNEL.ready]
    percent = round(100 * tally.results.counts[PLAYER_1] / tally.games / step) * step
    return {0: f"under {step}%", 100: f"over {100 - step}%"}.get(percent, f"about {percent}%")


def _holding(game: Game, seat: int) -> Hand:
    """A seat's cards, sorted, so that their true order can leave no trace in the figure."""
    player = game.players[seat]
    return tuple(sorted([*player.stack, *player.pile, *by_seat(game.table, [seat])], key=str))


def standing(game: Game) -> str:
    """How a game that ended compares in length with others under its rules."""
    lengths = _yardstick(game.setup.rules)
    if not lengths:
        return ""
    shorter = lengths.games_below(game.battles)
    longer = lengths.games - lengths.games_below(game.battles + 1)
    word, count = ("longer", shorter) if shorter >= longer else ("shorter", longer)
    percent = min(99, round(100 * count / lengths.games))
    return f"That is {word} than {percent}% of games that end under these rules."


@lru_cache(maxsize=64)
def _yardstick(rules: Rules) -> Distribution | None:
    return distribution(_sample(Setup(rules=rules, seed=0), YARDSTICK_GAMES).battles)


def _sample(setup: Setup, games: dict[bool, int] = PLAYOUTS) -> Tally:
    if not KERNEL.ready and not KERNEL.failure:
        raise limits.Busy("The simulator is still starting.")
    batch = Batch(setup, games[KERNEL.ready])
    with limits.PLAYOUTS.enter():
        for _ in batch.play(Workers()):
            if batch.tally.work > MOST_BATTLES[KERNEL.ready]:
                break
    return batch.tally
