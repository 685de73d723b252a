"""Explanations and results in words. A rule is called what its menu calls it."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from cards.engine.options import OPTIONS
from cards.text import listed

from .counting import WAYS, WAYS_IN_WORDS, Result
from .explanations import CLASSIC, PARTS, Explanation
from .questions import NO_WINNER, NOUNS

_OPTION_OF = {option.field: option for option in OPTIONS}

# Bugs whose averages are not measured.
DOUBLED = "Cards are given out twice, often the two that tied, so games grow long."
OTHER_BUGS = (
    "The deck is wrong: it should have 13 ranks, four cards of each, and a new shuffle each game.",
    "A counter is not set back to 0 for each game, or a total is divided by the wrong number.",
    "Games are stopped at a limit, perhaps because they go round in a loop.",
)
BUGS_IN_EXTREMES = (
    "The fewest starts at 0, so no game ever goes below it.",
    "The most or the fewest is set back for each game, or is compared with the wrong count.",
    "Games are stopped at a limit, or cards are lost or doubled.",
)


def part_name(part: str) -> str:
    return f"counting {NOUNS[part]}" if part in WAYS else _OPTION_OF[part].label.lower()


def clause(part: str, values: Sequence[Any]) -> str:
    """That a rule, or a way of counting, has one of these values."""
    if part in WAYS:
        return ", or ".join(WAYS_IN_WORDS[way] for way in values)
    option = _OPTION_OF[part]
    labels = (f"“{option.choice(value).label}”" for value in sorted(values))
    return f"“{option.label}” is {listed(labels, 'or')}"


def clauses(values: Mapping[str, Sequence[Any]]) -> str:
    """All that is not classic."""
    changed = [clause(p, v) for p, v in values.items() if list(v) != [getattr(CLASSIC, p)]]
    if len(changed) > 1 and any(len(each) > 1 for each in values.values()):
        return f"{'; '.join(changed[:-1])}; and {changed[-1]}"
    return listed(changed) if changed else ""


def variant_clauses(changes: Mapping[str, Any]) -> list[str]:
    return [clause(field, [value]) for field, value in changes.items() if field not in PARTS]


def changes_in(explanation: Explanation, parts: Sequence[str]) -> str:
    return clauses({part: [getattr(explanation, part)] for part in parts})


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def figures_in_words(figures: Mapping[str, Decimal | int | float]) -> str:
    """A Decimal keeps the digits that were typed. Our averages are good for three."""
    return listed(_figure(number, NOUNS[name]) for name, number in figures.items())


def _figure(number: Decimal | int | float, noun: str) -> str:
    digits = f"{number:#.3g}".rstrip(".") if isinstance(number, float) else f"{Decimal(number):,f}"
    return f"{digits} {noun.removesuffix('s') if digits == '1' else noun}"


def winner_in_words(winner: int) -> str:
    return "a draw" if winner == NO_WINNER else f"player {winner} wins"


def result_in_words(result: Result) -> str:
    counts = {name: getattr(result, name) for name in NOUNS}
    return f"{winner_in_words(result.winner)} after {figures_in_words(counts)}"
