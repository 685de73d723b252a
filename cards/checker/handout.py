"""The test deals as a file: text to hand out, or JSON for a program to read."""

import json
from collections.abc import Iterator
from typing import Any

from cards.engine import Game, Rules, Setup
from cards.engine.describing import rules_in_brief, rules_in_words
from cards.narration.trace import text_lines

from .cases import Case, cases_for
from .counting import WAYS_IN_WORDS, Counting


def written(kind: str, rules: Rules, counting: Counting) -> str:
    if kind == "json":
        items = (f"  {json.dumps(_as_json(case, counting))}" for case in cases_for(rules))
        return "[\n" + ",\n".join(items) + "\n]\n"
    return "".join(f"{line}\n" for line in _lines(rules, counting))


def _as_json(case: Case, counting: Counting) -> dict[str, Any]:
    game, result = Game(case.setup).play(), case.result(counting)
    return {
        "tests": case.tests,
        "deal": [[str(card) for card in hand] for hand in game.deal],
        "outcome": game.outcome,
        **result._asdict(),
        "winner": result.winner or None,
        "held": [player.held for player in game.players],
        "rules": case.setup.save()["rules"],
    }


def _lines(rules: Rules, counting: Counting) -> Iterator[str]:
    yield f"Test deals for War. {rules_in_brief(rules)}."
    yield ""
    yield from rules_in_words(Setup(rules=rules))
    yield "Hands are written top card first, and [face-down cards] in brackets."
    yield f"In each result, {'; '.join(WAYS_IN_WORDS[way] for way in counting)}."
    for number, case in enumerate(cases_for(rules), 1):
        yield ""
        yield f"{number}. {case.tests}"
        yield from (f"   {line}" for line in text_lines(Game(case.setup)))
        yield f"   Result: {case.result(counting)}"
