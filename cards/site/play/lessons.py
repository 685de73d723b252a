"""What a first game of Tactics says to teach itself."""

from cards.engine.notation import rank_name
from cards.tactics import View

FIRST_LEADS = 4  # Battles.
EARLY_LEADS = 10


def lesson(view: View) -> str:
    """The one line that a first game needs just now."""
    if view.to_move != view.player:
        return ""
    if view.in_war:
        return "A tie is a war. Win the next pair, and every card on the table is yours."
    if not view.led:
        return _about_leading(view.battles)
    values = [card.value for card in view.hand]
    if len(values) == 1:
        return "This is your last card."
    if view.led.value in values:
        return f"You could play your own {rank_name(view.led)}, and declare war."
    if max(values) > view.led.value:
        return "Beat it with the lowest card that will do, and save the high ones."
    return "You cannot beat that, so throw away your lowest card."


def _about_leading(battles: int) -> str:
    if not battles:
        return "Tap a card to lead it. The higher card captures both."
    if battles < FIRST_LEADS:
        return "Whoever captures leads next. Most cards captured wins."
    if battles < EARLY_LEADS:
        return "A low lead costs little, and may draw out a high card."
    return "The game ends when the cards run out, so use your best in time."
