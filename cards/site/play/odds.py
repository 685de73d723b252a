"""The chance of winning, from simulated games with the cards that each side holds."""

import hashlib
from dataclasses import replace

from cards.engine import Game, Setup
from cards.engine.card import Hand
from cards.engine.pickup import by_seat
from cards.engine.rules import pickup_of
from cards.simulation.execution.batch import Batch
from cards.simulation.tally import PLAYER_1

from .table import WarTable

PLAYOUTS = 1_000
ENOUGH_FOR_FIVES = 400  # Playouts. With fewer, the 95% margin is nearer 10% than 5%.


def chance(table: WarTable) -> str:
    """Player 1's chance from the last position between battles, in words."""
    game = table.game
    if not table.has_chance or not _holding(game, 0):
        return ""
    # The seed comes from the position, so a reload shows the same figure.
    position = f"{table.id}.{game.battles - bool(game.table)}"
    seed = int.from_bytes(hashlib.sha256(position.encode()).digest()[:6])
    batch = Batch(_from_here(game, seed), PLAYOUTS)
    batch.play_briefly()  # Costly rules get fewer games, and so does a worker with no kernel.
    tally = batch.tally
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
