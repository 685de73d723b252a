"""Chance for opponents, drawn from the view, so that the same view gets the same card."""

from random import Random

from .letters import write_letters
from .records import View


def dice_for(view: View, purpose: str = "move") -> Random:
    """A generator of the caller's own, which no other thread can disturb."""
    return Random(f"{purpose} {write_letters(view.hand)} {write_letters(view.shown)}")
