"""How a computer takes what has just happened: a look, and a word or two."""

from typing import NamedTuple

from cards.engine import Flip, Game
from cards.engine.card import ACE
from cards.engine.pickup import by_seat


class Reaction(NamedTuple):
    look: str = "calm"  # One of the expressions in static/faces.svg.
    remark: str = ""


_REMARKS = {  # To a war, a lost ace, winning and losing.
    "robot": ("Beep! War!", "My ace! Error!", "Beep beep, I won!", "Well played!"),
    "owl": ("Whoo! War!", "Oh, my ace!", "What a hoot!", "Wisely played!"),
    "fox": ("Ooh, a war!", "Hey, my ace!", "Outfoxed you!", "Good game!"),
    "recruit": ("Uh-oh, war!", "Oops, my ace!", "I won? I won!", "You’re good!"),
    "captain": ("Charge!", "Blast, my ace!", "Victory!", "Well fought!"),
    "general": ("So be it.", "A costly ace.", "As planned.", "I salute you."),
}
_LOOKS = {"war": "keen", "ace": "sad", "won": "glad", "lost": "sad"}


def reaction_to(event: str, face: str) -> Reaction:
    """A person's face changes too, but nobody puts words in their mouth."""
    if event not in _LOOKS:
        return Reaction()
    remark = _REMARKS[face][list(_LOOKS).index(event)] if face in _REMARKS else ""
    return Reaction(_LOOKS[event], remark)


def event_for(number: int, game: Game, flip: Flip | None) -> str:
    if not flip:
        return ""
    if flip.ending:
        return "won" if game.winner and game.winner.number == number else "lost"
    if flip.next_war:  # A face-down ace is not known to be lost, or even laid, until the end.
        return "war" if number in flip.fighters else ""
    had_ace = any(card.value == ACE for card in by_seat(flip.table, [number - 1]))
    is_loss = had_ace and flip.taker != number and game.setup.rules.ranking == "ace-high"
    return "ace" if is_loss else ""
