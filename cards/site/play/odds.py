"""What simulated games say about the game at the table."""

import hashlib
from dataclasses import replace

from cards.engine import Game, Outcome, Setup
from cards.engine.card import Hand
from cards.engine.pickup import by_seat
from cards.engine.rules import pickup_of
from cards.simulation.execution.batch import Batch
from cards.simulation.statistics import distribution
from cards.simulation.tally import PLAYER_1, Tally

from .table import WarTable

PLAYOUTS = 1_000
YARDSTICK_GAMES = 10_000
ENOUGH_FOR_FIVES = 400  # Playouts. With fewer, the 95% margin is nearer 10% than 5%.


def chance(table: WarTable) -> str:
    """Player 1's chance from the last position between battles, in words."""
    game = table.game
    if not table.has_chance or not _holding(game, 0):
        return ""
    # The seed comes from the position, so a reload shows the same figure.
    position = f"{table.id}.{game.battles - bool(game.table)}"
    seed = int.from_bytes(hashlib.sha256(position.encode()).digest()[:6])
    tally = _simulate(_from_here(game, seed), PLAYOUTS)
    step = 5 if tally.games >= ENOUGH_FOR_FIVES else 10
    percent = round(100 * tally.results.counts[PLAYER_1] / tally.games / step) * step
    return {0: f"under {step}%", 100: f"over {100 - step}%"}.get(percent, f"about {percent}%")


def _from_here(game: Game, seed: int) -> Setup:
    """A game for those still in, with the cards that they hold and the battles that are left."""
    rules, hands = game.setup.rules, [_holding(game, each.seat) for each in game.players]
    seats = [seat for seat, hand in enumerate(hands) if hand]
    rules = replace(
        rules,
        players=len(seats),
        pickup=",".join(pickup_of(rules, seat) for seat in seats),
        max_battles=rules.max_battles and rules.max_battles - game.battles + bool(game.table),
    )
    return Setup(rules=rules, seed=seed, hands=tuple(filter(None, hands)), shuffle_hands=True)


def _holding(game: Game, seat: int) -> Hand:
    """A seat's cards, sorted, so that their true order can leave no trace in the figure."""
    player = game.players[seat]
    laid = by_seat([*game.table, game.battle.given_up], [seat]) if game.battle else []
    return tuple(sorted([*player.stack, *player.pile, *laid], key=str))


def standing(game: Game) -> str:
    """How a game that was won or drawn compares in length with others under its rules."""
    rules = game.setup.rules
    if game.outcome not in (Outcome.WIN, Outcome.DRAW) or rules.max_battles:
        return ""
    lengths = distribution(_simulate(Setup(rules=rules, seed=0), YARDSTICK_GAMES).battles)
    if not lengths:
        return ""
    shorter = lengths.games_below(game.battles)
    longer = lengths.games - lengths.games_below(game.battles + 1)
    word, count = ("longer", shorter) if shorter >= longer else ("shorter", longer)
    percent = min(99, round(100 * count / lengths.games))
    return f"That is {word} than {percent}% of games that end under these rules."


def _simulate(setup: Setup, games: int) -> Tally:
    """Costly rules get fewer games, and so does a site with no kernel."""
    batch = Batch(setup, games)
    batch.play_briefly()
    return batch.tally
