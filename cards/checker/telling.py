"""Finding a test deal that tells apart explanations which a program's figures do not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from cards.engine import Rules, Setup
from cards.engine.rules import cards_dealt

from .cases import cases_for_any_pickup
from .explanations import FIXED_PICKUPS, Explanation
from .pickup_deals import LONGEST, pickup_deals
from .playout import Playout, Result, without_luck


@dataclass(frozen=True)
class TellingDeal:
    setup: Setup
    values: dict[Result | None, list[Any]]  # By their result, or None if it is left to luck.


@lru_cache(maxsize=512)
def telling_deal(
    rules: Rules, explanation: Explanation, part: str, values: tuple[Any, ...]
) -> TellingDeal | None:
    """The deal that best parts these values, with all else as in the explanation."""
    deck = cards_dealt(rules)
    if rules.goal and not deck // 2 < rules.goal <= deck:
        return None  # The goal was set for the student's own deal, and our deals cannot have it.
    if part != "pickup":  # The pickup may be open too, so the deal must not lean on it.
        explanation = explanation._replace(pickup="shuffled")
    best, most = None, 1
    for setup in _deals(explanation.rules(rules), part, values):
        results: dict[Result | None, list[Any]] = {}
        for value in values:
            rival = explanation._replace(**{part: value})
            results.setdefault(_result(setup, rival), []).append(value)
        # A result that changes from run to run shows a random pickup, but shows no other rule.
        if len(results) > most and (part == "pickup" or None not in results):
            best, most = TellingDeal(setup, results), len(results)
        if most == len(values):
            break
    return best


def _deals(rules: Rules, part: str, values: tuple[Any, ...]) -> Iterator[Setup]:
    if part != "pickup":
        yield from (case.setup for case in cases_for_any_pickup(rules))
    elif fixed := [value for value in values if value in FIXED_PICKUPS]:
        yield from pickup_deals(replace(rules, pickup=fixed[0])).values()


def _result(setup: Setup, explanation: Explanation) -> Result | None:
    game = _played(replace(setup, rules=explanation.rules(setup.rules)))
    return game.result(explanation.counting) if game and game.winner is not None else None


@lru_cache(maxsize=512)
def _played(setup: Setup) -> Playout | None:
    if not (fixed := without_luck(setup)):
        return None
    game = Playout(fixed)
    game.play(10 * LONGEST)
    return game
