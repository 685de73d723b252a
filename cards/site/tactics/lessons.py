"""What a game of Tactics teaches its player, while it is played and afterwards."""

from functools import lru_cache
from typing import NamedTuple

from cards.engine import Card
from cards.engine.notation import rank_name
from cards.tactics import Tactics, View
from cards.tactics.advice import best_move, hint, review

GOING_FIRST = (  # For each of the first battles.
    "Tap a card to play it. The higher card takes both.",
    "Whoever takes the cards goes first. Most cards wins.",
    "The game ends when the cards run out.",
    "Tap “Cards gone” to see which cards are out of the game.",
)


def lesson(view: View) -> str:
    """What a first game needs just now. It tells only rules, so no hint can disagree with it."""
    if view.to_move != view.player:
        return ""
    if view.in_war:
        return "A tie is a war. The next pair wins every card on the table."
    if not view.led:
        return GOING_FIRST[view.battles] if view.battles < len(GOING_FIRST) else ""
    values = [card.value for card in view.hand]
    if len(values) == 1:
        return "This is your last card."
    if view.led.value in values:
        return f"You have that card too. Two {rank_name(view.led)}s make a war."
    if max(values) > view.led.value:
        return "The higher card takes both. A card that is played never comes back."
    return f"All your cards are lower than the {rank_name(view.led)}, so this battle is lost."


class Remark(NamedTuple):
    title: str
    words: str
    link_text: str
    move: int  # Its number.


class Critique(NamedTuple):
    played: Card
    better: Card | None  # None where the general would have played the same.
    words: str


@lru_cache(maxsize=256)
def remarks(seed: int, number: int, moves: str, you: int, skip: frozenset[int]) -> list[Remark]:
    game, found = Tactics.replay(moves, seed=seed, game=number), []
    if best := best_move(game, you, skip):
        found.append(_about_move(game, best.number, "Your best move", "See your best move"))
    if mistake := review(game, you, skip):
        title = "A move to learn from" if game.winner == you else "The move that cost most"
        found.append(_about_move(game, mistake.number, title, "See that move"))
    return found


def _about_move(game: Tactics, number: int, title: str, link_text: str) -> Remark:
    move = game.history[number - 1]
    when = "In the war of battle" if len(move.table) > 1 else "In battle"
    words = f"{when} {move.battle}: {advice_on(game, number).words}"
    return Remark(title, words, link_text, number)


def advice_on(game: Tactics, number: int) -> Critique:
    """The better card is the hint for that moment, so a review never disagrees with one."""
    move = game.history[number - 1]
    advice = hint(game.after(number - 1).view(move.player))
    played = f"You played your {rank_name(move.card)}"
    if move.answered:
        played += f" against their {rank_name(move.answered)}"
    if advice.card.value == move.card.value:
        return Critique(move.card, None, f"{played}, and that was right. {advice.reason}")
    words = f"{played}. Your {rank_name(advice.card)} was better. {advice.reason}"
    if game.winner == move.player:
        words += " But you still won the game."
    return Critique(move.card, advice.card, words)
