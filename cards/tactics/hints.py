"""The general's card for a player who asks, and why, in words that a child can read."""

from dataclasses import dataclass

from cards.engine import Card, WarError
from cards.engine.card import QUEEN
from cards.engine.notation import rank_name

from .lookahead import situation_of, sure_points
from .opponents import general
from .records import View


@dataclass(frozen=True)
class Hint:
    card: Card
    reason: str | None  # One sentence, where a plain one is true.


def hint(view: View) -> Hint:
    if view.to_move != view.player:
        raise WarError("A hint is only for the player whose move it is.")
    card = general(view)
    return Hint(card, _reason(view, card))


def _reason(view: View, card: Card) -> str | None:
    if len(view.hand) == 1:
        return "It is your last card."
    if view.led is None:
        reason = _why_lead(view, card)
    elif card.value > view.led.value:
        reason = _why_win(view, card, view.led)
    elif card.value == view.led.value:
        reason = _why_tie(view, card)
    else:
        reason = _why_lose(view, card, view.led)
    return reason or _why_at_the_end(view, card)


def _why_lead(view: View, card: Card) -> str | None:
    lowest, best = view.hand[0], view.hand[-1]
    if card.value >= situation_of(view).unseen[-1]:
        return "The other player has no card that can beat it."
    if view.in_war:
        is_best = card.value == best.value
        return "A war is worth a lot of cards, so play your highest." if is_best else None
    if card.value == best.value:
        return None
    if card.value == lowest.value:
        return "It is your lowest card, and saves the higher ones."
    return f"They need a higher card to beat it, and you keep your {rank_name(best)}."


def _why_win(view: View, card: Card, led: Card) -> str:
    if view.in_war:
        return f"It wins the war, and all {view.on_table + 1} cards."
    if any(led.value < other.value < card.value for other in view.hand):
        return f"It beats the {rank_name(led)}, so you take both cards."
    return f"It is your lowest card that beats the {rank_name(led)}."


def _why_tie(view: View, card: Card) -> str | None:
    best = view.hand[-1]
    if best.value == card.value:
        return f"You cannot beat the {rank_name(card)}, but a tie gives you another chance."
    if best.value >= QUEEN:
        return f"A tie starts a war, and you have your {rank_name(best)} to fight it."
    return None


def _why_lose(view: View, card: Card, led: Card) -> str | None:
    if winners := [other for other in view.hand if other.value > led.value]:
        saved = rank_name(winners[0])
        return None if view.in_war else f"Let these two cards go, and save your {saved}."
    if card.value == view.hand[0].value:
        return f"You cannot beat the {rank_name(led)}, so give up your lowest card."
    return None


def _why_at_the_end(view: View, card: Card) -> str | None:
    situation = situation_of(view)
    if situation.knows_other_hand and sure_points(situation, card.value) == 1:
        return "Play this, keep playing well, and you are sure to win."
    return None
