"""What lies before each player. A card that is still face down never gets in here."""

from dataclasses import dataclass, field
from itertools import pairwise

from cards.engine import Card, Flip, Game, Player
from cards.engine.card import Hand


@dataclass
class Side:
    number: int
    stack: int
    pile: int
    card: Card | None = None
    wars: list[list[Card | None]] = field(default_factory=list)  # None is a card's back.
    state: str = ""  # "took", "beaten", "out", or nothing.

    @property
    def held(self) -> int:
        return self.stack + self.pile


def sides(game: Game, last: Flip | None, turned: list[int]) -> list[Side]:
    """By seat. Between one player's turning a card and the next's, only that card shows."""
    if not turned:
        return [_after(player, last) for player in game.players]
    coming = Game.restore(game.save()).flip()
    return [
        _turned(player, coming)
        if player.number in turned
        else _after(player, last if game.battle else None)
        for player in game.players
    ]


def stacks(game: Game, flip: Flip | None) -> list[tuple[str, list[Card], list[Card]]]:
    """Each player's name, stack and pile, face up, without the cards that the table shows."""
    shown = []
    for player in game.players:
        stack, pile, down = list(player.stack), player.pile, _face_down(player, flip)
        if game.battle and down > len(stack):
            stack, pile = stack + game.battle.shuffled_pile(player), []
        shown.append((player.name, stack[down:], pile))
    return shown


def _after(player: Player, flip: Flip | None) -> Side:
    down = _face_down(player, flip)
    side = _without(player, down)
    if flip and (laid := _laid(player, flip)):
        side.card, side.wars = laid[-1][-1], _war_rows(laid, is_decided=not flip.next_war)
        if down:
            side.wars.append([None] * down)
    side.state = _state(player, flip)
    return side


def _turned(player: Player, coming: Flip) -> Side:
    side, laid = _without(player, len(coming.table[-1][player.seat])), _laid(player, coming)
    side.card, side.wars = laid[-1][-1], _war_rows(laid, is_decided=False)
    return side


def _face_down(player: Player, flip: Flip | None) -> int:
    """The table lays these as soon as a war is due. The engine lays them with the next flip."""
    return max(0, flip.next_war[player.seat] - 1) if flip and flip.next_war else 0


def _without(player: Player, count: int) -> Side:
    if count > len(player.stack):  # The pile has been shuffled in to lay them.
        return Side(player.number, player.held - count, pile=0)
    return Side(player.number, len(player.stack) - count, len(player.pile))


def _laid(player: Player, flip: Flip) -> list[Hand]:
    return [layer[player.seat] for layer in flip.table if layer[player.seat]]


def _war_rows(laid: list[Hand], *, is_decided: bool) -> list[list[Card | None]]:
    """For each war fought: the card that tied, then the cards laid face down after it."""
    return [
        [before[-1], *(card if is_decided else None for card in war[:-1])]
        for before, war in pairwise(laid)
    ]


def _state(player: Player, flip: Flip | None) -> str:
    if flip and player.number in flip.fighters:
        return ""
    if not player.held:
        return "out"
    if not flip or not (flip.taker or flip.next_war):
        return ""
    return "took" if flip.taker == player.number else "beaten"
