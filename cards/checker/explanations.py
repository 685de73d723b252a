"""An explanation is a guess at a program: three of its rules, and how it counts."""

from collections.abc import Collection, Iterable, Sequence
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


class ExplanationGroup(NamedTuple):
    """Explanations that read as one sentence: every combination of these values is among them."""

    first: Explanation
    values: dict[str, list[Any]]  # By part.

    def __contains__(self, explanation: Any) -> bool:
        pairs = zip(explanation, self.values.values(), strict=True)
        return all(value in values for value, values in pairs)


def values_among(explanations: Iterable[Explanation], part: str) -> list[Any]:
    """In the order in which they first appear."""
    return list(dict.fromkeys(getattr(each, part) for each in explanations))


def grouped(explanations: Sequence[Explanation], most: int) -> list[ExplanationGroup]:
    """The first few groups. Each grows from the first explanation that is not yet in one."""
    left = dict.fromkeys(explanations)
    groups: list[ExplanationGroup] = []
    while left and len(groups) < most:
        members = _grown_from(next(iter(left)), left)
        groups.append(
            ExplanationGroup(members[0], {part: values_among(members, part) for part in PARTS})
        )
        for member in members:
            del left[member]
    return groups


def _grown_from(first: Explanation, among: Collection[Explanation]) -> list[Explanation]:
    members = [first]
    # The parts that change the figures least go first, so that they gather in one group.
    for part in ("double_wars", "wars", "short", "pickup", "battles", "face_down"):
        so_far = list(members)
        for value in PARTS[part]:
            changed = [member._replace(**{part: value}) for member in so_far]
            if value != getattr(first, part) and all(each in among for each in changed):
                members += changed
    return members
