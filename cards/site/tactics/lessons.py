"""What a first game of Tactics says to teach itself.

It tells the rules and never which card to play, so it cannot disagree with a hint.
"""

from cards.engine.notation import rank_name
from cards.tactics import View

GOING_FIRST = (  # For each of the first battles.
    "Tap a card to play it. The higher card takes both.",
    "Whoever takes the cards goes first. Most cards wins.",
    "The game ends when the cards run out.",
    "Tap “Cards gone” to see which cards are out of the game.",
)


def lesson(view: View) -> str:
    """The one line that a first game needs just now."""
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
