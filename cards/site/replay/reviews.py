"""The general's review of a game of Tactics, in words."""

from functools import lru_cache

from cards.engine.notation import card_name, rank_name
from cards.tactics import Tactics
from cards.tactics.reviews import Mistake, review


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
