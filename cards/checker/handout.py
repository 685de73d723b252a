"""The test deals as a file: text to hand out, or JSON for a marking script."""

import json
from collections.abc import Iterator, Mapping, Sequence

from cards.engine import Game, Rules, Setup
from cards.engine.describing import rules_in_brief, rules_in_words
from cards.inputs.setups import preset_in
from cards.narration.trace import text_lines

from .cases import Case, cases_for
from .wording import result_in_words, sentence


def cases_asked_for(rules: Rules, given: Mapping[str, str]) -> list[Case]:
    """`given` is the rules as they were asked for, which says whether a goal is a preset's."""
    return cases_for(rules, "classic" if "goal" in given else preset_in(given).name)


def written(kind: str, rules: Rules, given: Mapping[str, str]) -> str:
    cases = cases_asked_for(rules, given)
    if kind == "json":
        items = ",\n".join(f"  {json.dumps(case.as_json())}" for case in cases)
        return f"[\n{items}\n]\n"
    return "".join(f"{line}\n" for line in _lines(cases, rules))


def _lines(cases: Sequence[Case], rules: Rules) -> Iterator[str]:
    yield f"Test deals for War. {rules_in_brief(rules)}."
    yield ""
    yield from rules_in_words(Setup(rules=rules))
    yield "Hands are written top card first, and [face-down cards] in brackets."
    yield "A battle includes all its wars. A tie that ends the game is not a war."
    for number, case in enumerate(cases, 1):
        yield ""
        yield f"{number}. {case.tests}"
        yield from (f"   {line}" for line in text_lines(Game(case.setup)))
        yield f"   Result: {sentence(result_in_words(case.result()))}"
