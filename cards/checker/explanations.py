"""An explanation is a guess at a program: three of its rules, and how it counts."""

from dataclasses import replace
from typing import Any, NamedTuple

from cards.engine import Rules
from cards.engine.options import OPTIONS
from cards.engine.rules import RANDOM_PICKUPS

from .counting import WAYS, Counting

GUESSED_RULES = ("face_down", "short", "pickup")
# Each part of an explanation, and its values. The first is the classic one.
PARTS: dict[str, tuple[Any, ...]] = {
    **{o.field: tuple(c.value for c in o.choices) for o in OPTIONS if o.field in GUESSED_RULES},
    **WAYS,
}
FIXED_PICKUPS = tuple(each for each in PARTS["pickup"] if each not in RANDOM_PICKUPS)
# The differences that programs often have. Any other is taken to be rare.
_COMMON = {1, "lose", "won-pile", "winner-first", "flips", "ties", "each-repeat"}


class Explanation(NamedTuple):
    face_down: int
    short: str
    pickup: str
    battles: str
    wars: str
    double_wars: str

    @property
    def counting(self) -> Counting:
        return Counting(self.battles, self.wars, self.double_wars)

    @property
    def differences(self) -> int:
        """From classic War, counted in our way."""
        return sum(value != classic for value, classic in zip(self, CLASSIC, strict=True))

    @property
    def rarity(self) -> int:
        """How far it is from classic: 1 for each common difference, and 2 for each rare one."""
        pairs = zip(self, CLASSIC, strict=True)
        return sum(1 + (value not in _COMMON) for value, classic in pairs if value != classic)

    def rules(self, others: Rules) -> Rules:
        return replace(others, face_down=self.face_down, short=self.short, pickup=self.pickup)


CLASSIC = Explanation(*(values[0] for values in PARTS.values()))
