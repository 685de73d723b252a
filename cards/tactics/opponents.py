"""The computer's players. Each is a function from a view to a card."""

from cards.engine.card import KING, Card

from .dice import dice_for
from .general import general
from .records import Opponent, View


def recruit(view: View) -> Card:
    """Plays any card."""
    return view.hand[int(dice_for(view).random() * len(view.hand))]


def thrifty(view: View) -> Card:
    """Leads low, or high in a war. Answers with the cheapest winner, or else the lowest card."""
    if view.led is None:
        return view.hand[-1] if view.in_war else view.hand[0]
    winners = [card for card in view.hand if card.value > view.led.value]
    return winners[0] if winners else view.hand[0]


def captain(view: View) -> Card:
    """Is thrifty, but ties on purpose when that leaves a king or an ace to fight the war with."""
    for place, card in enumerate(view.hand):
        if view.led and card.value == view.led.value:
            rest = view.hand[:place] + view.hand[place + 1 :]
            if rest and rest[-1].value >= KING:
                return card
    return thrifty(view)


OPPONENTS: dict[str, Opponent] = {"recruit": recruit, "captain": captain, "general": general}
