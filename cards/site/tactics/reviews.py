"""What a game of Tactics can teach its player, in a child's words."""

from functools import lru_cache
from typing import NamedTuple

from cards.engine import Card
from cards.engine.notation import rank_name
from cards.tactics import Move, Tactics, View
from cards.tactics.lookahead import situation_of, sure_points
from cards.tactics.opponents import general, thrifty
from cards.tactics.reviews import best_move, deciding_move, review, turned_the_game


class Remark(NamedTuple):
    title: str
    words: str
    link_text: str
    query: str  # Where the replay opens.


class Critique(NamedTuple):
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
        title = "A move to learn from" if game.winner == you else "The move that cost most"
        found.append(_about_move(game, mistake.number, title, "See that move"))
    return found


def _why_it_decided(game: Tactics, move: Move, you: int, opponent: str) -> str:
    assert move.taker
    who = "you" if move.taker == you else f"the {opponent or 'other player'}"
    if turned_the_game(game, move):
        return f"In battle {move.battle}, {who} won a war and took {len(move.taken)} cards."
    held = move.captured[move.taker - 1]
    return f"In battle {move.battle}, {who} reached {held} cards, which was enough to win."


def _about_move(game: Tactics, number: int, title: str, link_text: str) -> Remark:
    move = game.history[number - 1]
    when = "In the war of battle" if len(move.table) > 1 else "In battle"
    words = f"{when} {move.battle}: {advice_on(game, number).words}"
    return Remark(title, words, link_text, f"advice={number}&move={number - 1}")


def advice_on(game: Tactics, number: int) -> Critique:
    """The better card is the hint for that moment, so a review never disagrees with one."""
    move = game.history[number - 1]
    view = game.after(number - 1).view(move.player)
    better = general(view)
    played = f"You played your {rank_name(move.card)}"
    if move.answered:
        played += f" against their {rank_name(move.answered)}"
    if better.value == move.card.value:
        return Critique(
            move.card, None, f"{played}, and that was right. {_praise(view, move.card)}"
        )
    why = _what_it_makes_sure_of(view, better, move.card) or _difference(view, better, move.card)
    words = f"{played}. Your {rank_name(better)} was better. {why}"
    if game.winner == move.player:
        words += " But you still won the game."
    return Critique(move.card, better, words)


def _praise(view: View, played: Card) -> str:
    obvious = thrifty(view)
    if obvious.value == played.value:
        return "The general would have played it too."
    return f"Your {rank_name(obvious)} looked like the easy choice, but it was not the best."


def _what_it_makes_sure_of(view: View, better: Card, played: Card) -> str:
    """Near the end, whoever counts cards knows the other hand, and so every ending."""
    situation = situation_of(view)
    if not situation.knows_other_hand:
        return ""
    points = sure_points(situation, better.value)
    if points <= sure_points(situation, played.value):
        return ""
    return f"It would have made sure of a {'win' if points == 1 else 'draw'}."


def _difference(view: View, better: Card, played: Card) -> str:
    """What the better card would have done that the played one did not."""
    saved = f"saved your {rank_name(played)} for later"
    fight = "war" if view.in_war else "battle"
    if view.led is None:
        if better.value < played.value:
            return f"It would have {saved}."
        return f"It had more chance to win this {fight}."
    led = view.led.value
    if better.value == led:
        if played.value > led:
            return f"It would have made a tie, and {saved}."
        return "It would have made a tie, and given you another chance."
    if better.value > led >= played.value:
        return f"It would have won this {fight} at once."
    if better.value > played.value:
        return "It would have left you a better hand."
    if better.value > led:
        return f"It would have won too, and {saved}."
    if played.value < led:
        return f"Both cards lose, but it would have {saved}."
    return f"It would have lost this {fight}, but {saved}."
