"""Helping someone to get better at Tactics: a first lesson, a review, and what to try next."""

from functools import lru_cache

from cards.engine.notation import card_name, rank_name
from cards.tactics import OPPONENTS, Tactics, View
from cards.tactics.advice import Mistake, review

from .duel import Duel

ABOUT = {
    "recruit": "Plays any old card. Start here.",
    "captain": "Never wastes a card, and loves a war.",
    "general": "Counts the cards, and plans ahead.",
}


def next_opponent(duel: Duel) -> tuple[str, str]:
    """Whom to offer beside a rematch, and why: one up after a win, and one down after a loss."""
    ladder, now = list(OPPONENTS), duel.opponent
    place, has_won = ladder.index(now), duel.game.winner == duel.person
    if has_won and place + 1 < len(ladder):
        return ladder[place + 1], f"You beat the {now}. Are you ready for the {ladder[place + 1]}?"
    if has_won:
        return "", "You beat the general! Now see whether you can beat a friend."
    if place:
        return ladder[place - 1], f"Try again, or practise on the {ladder[place - 1]}."
    return "", "Try again. When you are not sure what to play, ask for a hint."


def lesson(view: View) -> str:
    """The one line that a first game needs just now."""
    if view.to_move != view.player:
        return ""
    if view.in_war:
        return "A tie is a war. Win the next pair, and every card on the table is yours."
    if not view.led:
        return _LEADS[min(view.battles, len(_LEADS) - 1)]
    values = [card.value for card in view.hand]
    if len(values) == 1:
        return "This is your last card."
    if view.led.value in values:
        return f"You could play your own {rank_name(view.led)}, and declare war."
    if max(values) > view.led.value:
        return "Beat it with the lowest card that will do, and save the high ones."
    return "You cannot beat that, so throw away your lowest card."


_LEADS = (
    "Tap a card to lead it. The higher card captures both.",
    *["Whoever captures leads next. Most cards captured wins."] * 3,
    *["A low lead costs little, and may draw out a high card."] * 6,
    "The game ends when the cards run out, so use your best in time.",
)


@lru_cache(maxsize=256)
def costliest_move(
    seed: int, game: int, moves: str, player: int, skip: frozenset[int]
) -> tuple[str, int]:
    """In words, and how many moves came before it."""
    mistake = review(Tactics.replay(moves, seed=seed, game=game), player, skip)
    return (_in_words(mistake), mistake.number - 1) if mistake else ("No one move cost much.", 0)


def _in_words(mistake: Mistake) -> str:
    played = f"led the {card_name(mistake.played)}"
    if mistake.answered:
        played = f"answered the {rank_name(mistake.answered)} with your {rank_name(mistake.played)}"
    gain = f"won about {max(5, 5 * round(20 * mistake.cost))} more games in 100"
    if mistake.sure_points:
        gain = f"made sure of a {'win' if mistake.sure_points == 1 else 'draw'}"
    return (
        f"In battle {mistake.battle} you {played}. From what you could see, the "
        f"{rank_name(mistake.better)} would have {gain}."
    )
