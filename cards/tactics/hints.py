"""The general's card for a player who asks, and why, in words that a child can read."""

from dataclasses import dataclass

from cards.engine import Card, WarError
from cards.engine.notation import rank_name

from .lookahead import situation_of, sure_points
from .opponents import general
from .records import View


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
    if not situation.knows_other_hand:
        return ""
    sure = {rank: sure_points(situation, rank) for rank in situation.choices}
    if sure[card.value] == min(sure.values()):
        return ""
    return "a win" if sure[card.value] == 1 else "a draw"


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
