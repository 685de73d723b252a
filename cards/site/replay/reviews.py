"""What a game of Tactics can teach its player, in a child's words."""

from functools import lru_cache
from typing import NamedTuple

from cards.engine import Card
from cards.engine.notation import rank_name
from cards.tactics import Move, Tactics, View
from cards.tactics.endgame import sure_points
from cards.tactics.hints import hint
from cards.tactics.position import position_of
from cards.tactics.reviews import best_move, deciding_move, review, turned_the_game


class Remark(NamedTuple):
    title: str
    words: str
    link_text: str
    query: str  # Where the replay opens.


class Advice(NamedTuple):
    played: Card
    better: Card | None  # None where the general would have played the same.
    words: str


@lru_cache(maxsize=256)
def remarks(
    seed: int, number: int, moves: str, you: int, opponent: str, skip: frozenset[int]
) -> list[Remark]:
    game, found = Tactics.replay(moves, seed=seed, game=number), []
    if deciding := deciding_move(game):
        words = _why_it_decided(game, deciding, you, opponent)
        title = "The battle that decided it"
        found.append(Remark(title, words, "See that battle", f"move={deciding.number}"))
    if best := best_move(game, you, skip):
        found.append(_about_move(game, best.number, "Your best move", "See your best move"))
    if mistake := review(game, you, skip):
        found.append(_about_move(game, mistake.number, "The move that cost most", "See that move"))
    return found


def _why_it_decided(game: Tactics, move: Move, you: int, opponent: str) -> str:
    assert move.taker
    who = "you" if move.taker == you else f"the {opponent or 'other player'}"
    if turned_the_game(game, move):
        return f"In battle {move.battle}, {who} won a war and took {len(move.taken)} cards."
    held = move.captured[move.taker - 1]
    return f"In battle {move.battle}, {who} reached {held} cards, which was enough to win."


def _about_move(game: Tactics, number: int, title: str, link_text: str) -> Remark:
    words = f"In battle {game.history[number - 1].battle}: {advice_on(game, number).words}"
    return Remark(title, words, link_text, f"advice={number}&move={number - 1}")


def advice_on(game: Tactics, number: int) -> Advice:
    """It is the hint for that moment, so a review never disagrees with one."""
    move = game.history[number - 1]
    view = _view_before(game, move)
    general = hint(view)
    played = f"You played the {rank_name(move.card)}"
    if move.answered:
        played += f" against the {rank_name(move.answered)}"
    if general.card.value == move.card.value:
        why = general.reason or "It gave you the best chance to win."
        return Advice(move.card, None, f"{played}, and that was right. {why}")
    why = _what_it_makes_sure_of(view, general.card, move.card)
    why = why or general.reason or "It gives you a better chance to win."
    better = f"Your {rank_name(general.card)} was better."
    return Advice(move.card, general.card, f"{played}. {better} {why}")


def _what_it_makes_sure_of(view: View, better: Card, played: Card) -> str:
    """Near the end, whoever counts cards knows the other hand, and so every ending."""
    position = position_of(view)
    if not position.knows_other_hand:
        return ""
    points = sure_points(position, better.value)
    if points <= sure_points(position, played.value):
        return ""
    return f"It would have made sure of a {'win' if points == 1 else 'draw'}."


def _view_before(game: Tactics, move: Move) -> View:
    moves = game.write_moves()[: move.number - 1]
    return Tactics.replay(moves, seed=game.seed, game=game.game).view(move.player)
