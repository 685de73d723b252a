"""Advice for a player: a hint before a move, and the moves that mattered most afterwards.

Each is judged only by what that player could see.
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from cards.engine import Card, WarError
from cards.engine.notation import rank_name

from .game import Tactics
from .lookahead import dice_for, final_margin, guesses, points, situation_of, sure_points
from .opponents import general, sound_ranks, thrifty
from .records import Move, View

HALF_THE_CARDS = 26
MUCH = 0.1  # The least chance of winning that is worth pointing out.
FIRST_LOOK, SECOND_LOOK = 80, 600  # Guesses at the hidden cards.
SUSPECTS = 3  # The moves that get a second look.
STANDARD_ERRORS = 4  # How far a cost must stand clear of nothing.


@dataclass(frozen=True)
class Hint:
    card: Card
    reason: str  # One sentence.


def hint(view: View) -> Hint:
    if view.to_move != view.player:
        raise WarError("A hint is only for the player whose move it is.")
    card = general(view)
    return Hint(card, _reason(view, card))


def _reason(view: View, card: Card) -> str:
    if len(view.hand) == 1:
        return "It is your last card."
    if ending := _ending_made_sure(view, card):
        return f"It makes sure of {ending}, if you keep playing well."
    if view.led is None:
        return _why_lead(view, card)
    if card.value > view.led.value:
        return _why_win(view, card, view.led)
    if card.value < view.led.value:
        return _why_lose(view, card, view.led)
    if card.value == view.hand[-1].value:
        return f"You cannot beat the {rank_name(card)}, but a tie gives you another chance."
    return f"A tie starts a war, and you have your {rank_name(view.hand[-1])} to fight it."


def _ending_made_sure(view: View, card: Card) -> str:
    """Near the end, whoever counts cards knows the other hand, and so which cards do worse."""
    situation = situation_of(view)
    if sound_ranks(situation) == situation.choices:
        return ""
    return "a win" if sure_points(situation, card.value) == 1 else "a draw"


def _why_lead(view: View, card: Card) -> str:
    lowest, best = view.hand[0], view.hand[-1]
    if card.value >= situation_of(view).unseen[-1]:
        return "The other player has no card that can beat it."
    if card.value == best.value:
        return "It is your highest card, so it is the hardest to beat."
    if card.value == lowest.value:
        return "It is your lowest card, and saves the higher ones."
    return f"They need a higher card to beat it, and you keep your {rank_name(best)}."


def _why_win(view: View, card: Card, led: Card) -> str:
    if view.in_war:
        return f"It wins the war, and all {view.on_table + 1} cards."
    if any(led.value < other.value < card.value for other in view.hand):
        return f"It beats the {rank_name(led)}, so you take both cards."
    return f"It is your lowest card that beats the {rank_name(led)}."


def _why_lose(view: View, card: Card, led: Card) -> str:
    if winners := [other for other in view.hand if other.value > led.value]:
        return f"Let these {view.on_table + 1} cards go, and save your {rank_name(winners[0])}."
    cannot_win = f"You cannot beat the {rank_name(led)}"
    if card.value == view.hand[0].value:
        return f"{cannot_win}, so give up your lowest card."
    return f"{cannot_win}, and this keeps your {rank_name(view.hand[0])} for a later battle."


class Comparison(NamedTuple):
    """Two cards that a player could have played at one moment."""

    view: View
    move: Move
    worse: Card
    better: Card
    dice: Random  # Fresh guesses: those that the general chose its card by would favour that card.


def review(game: Tactics, player: int, skip: Container[int] = ()) -> Move | None:
    """The costliest move, if any cost much, of those whose numbers are not in `skip`."""
    comparisons = [
        Comparison(view, move, move.card, better, dice_for(view, "review"))
        for view, move in _choices(game, player, skip)
        if (better := general(view)).value != move.card.value
    ]
    return _widest_gap(comparisons)


def best_move(game: Tactics, player: int, skip: Container[int] = ()) -> Move | None:
    """One that the general would have played too, and was much better than the obvious card."""
    comparisons = []
    for view, move in _choices(game, player, skip):
        obvious = thrifty(view)
        if move.card.value != obvious.value and move.card.value == general(view).value:
            comparisons.append(Comparison(view, move, obvious, move.card, dice_for(view, "review")))
    return _widest_gap(comparisons)


def certain_winner(game: Tactics) -> int | None:
    """Whoever has captured over half the cards, so that no move can change the result."""
    return next((n for n, cards in enumerate(game.captured, 1) if cards > HALF_THE_CARDS), None)


def _choices(game: Tactics, player: int, skip: Container[int]) -> Iterator[tuple[View, Move]]:
    again = game.from_the_start()
    for move in game.history:
        if move.player == player and move.number not in skip and not certain_winner(again):
            yield again.view(player), move
        again.play(move.card)


def _widest_gap(comparisons: list[Comparison]) -> Move | None:
    """The largest of many rough figures is usually too large, by luck.

    So a first look only picks the suspects, and they are judged on fresh guesses.
    """
    ranked = sorted(comparisons, key=lambda each: -_gap(each, FIRST_LOOK)[0])
    confirmed = {}
    for each in ranked[:SUSPECTS]:
        gap, error = _gap(each, SECOND_LOOK)
        if gap >= max(MUCH, STANDARD_ERRORS * error):
            confirmed[each.move] = gap
    return max(confirmed, key=confirmed.__getitem__, default=None)


def _gap(comparison: Comparison, count: int) -> tuple[float, float]:
    """The chance of winning that lies between the two cards, and that figure's standard error."""
    situation = situation_of(comparison.view)
    worse, better = comparison.worse.value, comparison.better.value
    if situation.knows_other_hand:
        return sure_points(situation, better) - sure_points(situation, worse), 0
    gaps = [
        points(final_margin(situation, better, guess))
        - points(final_margin(situation, worse, guess))
        for guess in guesses(situation, count, comparison.dice)
    ]
    gap = fmean(gaps)
    return gap, sqrt(fmean((each - gap) ** 2 for each in gaps) / (count - 1))
