"""A choice of house rules, and the questions that it settles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, Self

from .card import ACE, JOKER, RANKS
from .errors import WarError, quoted
from .options import OPTIONS, PRESETS, Choice, Option, spell


@dataclass(frozen=True, kw_only=True)
class Rules:
    """`Rules()` is classic War. docs/rules.md gives each option's values."""

    face_down: int = 3
    repeat_tie: str = "again"
    short: str = "last-card"
    pickup: str = "shuffled"
    deck: int = 52
    jokers: bool = False
    giant_killer: bool = False
    goal: int | None = None

    def __post_init__(self) -> None:
        for option in OPTIONS:
            chosen(self, option)

    @classmethod
    def preset(cls, name: str, *, cards_in_play: int | None = None, **changes: Any) -> Self:
        """A preset with any options changed. For a typed deal, give its number of cards."""
        if name not in PRESETS:
            raise WarError(f"preset must be one of {', '.join(PRESETS)}, not {quoted(name)}.")
        values: dict[str, Any] = PRESETS[name].changes | changes
        if "goal" in values and "goal" not in changes:
            cards = cards_in_play or deck_size(cls(**values))
            values["goal"] = math.ceil(values["goal"] * cards / 52)
        return cls(**values)


def chosen(rules: Rules, option: Option) -> Choice:
    return option.choice(getattr(rules, option.field))


CLASSIC = Rules()


def house_rules(rules: Rules) -> dict[str, str]:
    """Each option that is not classic, spelled as on the command line."""
    values = ((option, getattr(rules, option.field)) for option in OPTIONS)
    return {option.name: spell(value) for option, value in values if value != option.classic}


def deck_size(rules: Rules) -> int:
    return rules.deck + 2 * rules.jokers


def lowest_value(rules: Rules) -> int:
    return ACE + 1 - rules.deck // 4


def pickup_is_fixed(rules: Rules) -> bool:
    return rules.pickup not in ("shuffled", "won-pile")


def kills_giant(rules: Rules, values: Sequence[int]) -> bool:
    return rules.giant_killer and max(values) == ACE and min(values) == lowest_value(rules)


def stronger(rules: Rules, values: Sequence[int]) -> int | None:
    """The seat whose face-up value takes the table, or None for a tie."""
    best = min(values) if kills_giant(rules, values) else max(values)
    return values.index(best) if values.count(best) == 1 else None


@lru_cache(maxsize=64)
def verdicts(rules: Rules) -> dict[tuple[int, int], int | None]:
    """`stronger` for every pair of values, since looking it up is several times quicker."""
    return {pair: stronger(rules, pair) for pair in product(RANKS, RANKS)}


def deciding_power(rules: Rules, values: Sequence[int]) -> str | None:
    if values.count(JOKER) == 1:
        return "joker"
    return "giant-killer" if kills_giant(rules, values) else None


def cards_for_war(rules: Rules, held: Sequence[int], wars_so_far: int) -> tuple[int, ...] | None:
    """How many cards each seat lays after a tie, or None if the tie ends the game."""
    sudden_death = rules.repeat_tie == "sudden-death" and wars_so_far > 0
    full = 1 if sudden_death else rules.face_down + 1
    match rules.short:
        case "lose" | "draw":
            possible = min(held) >= full
        case "last-card-stays":
            possible = max(held) > 0
        case _:
            possible = min(held) > 0
    if not possible:
        return None
    limit = min(full, *held) if rules.short == "both-shorten" else full
    return tuple(min(limit, count) for count in held)


def survivor(rules: Rules, held: Sequence[int]) -> int | None:
    """The seat that wins when a war cannot be laid, or None for a draw."""
    if rules.short == "draw" or held.count(max(held)) > 1:
        return None
    return held.index(max(held))
