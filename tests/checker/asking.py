"""Questions as a student would put them."""

import random
from dataclasses import astuple
from decimal import Decimal

from cards import limits
from cards.checker.answers import explain
from cards.checker.one_deal import OneDeal
from cards.checker.questions import (
    EXTREMES,
    NOUNS,
    Explanation,
    Question,
    known_rules,
    read_average,
)
from cards.inputs.setups import read_setup


def averages_question(games, *figures, **rules):
    extremes = {name: Decimal(rules.pop(name)) for name in EXTREMES if name in rules}
    return _question(figures, rules, games=games, extremes=extremes)


def explained(hands, *figures, winner=None, steps=limits.CHECK_STEPS, **rules):
    return explain(_question(figures, rules, hands, winner=winner), steps)


def searched(hands, *figures, winner=None, steps=limits.CHECK_STEPS, **rules):
    return OneDeal(_question(figures, rules, hands, winner=winner), steps)


def _question(figures, rules, hands=(), **more):
    given = {name.replace("_", "-"): str(value) for name, value in rules.items()}
    read = {n: read_average(str(text), n) for n, text in zip(NOUNS, figures, strict=False)}
    return Question(read_setup(given, hands).setup, known_rules(given), read, **more)


def averages_of(program, games, seed=1):
    luck = random.Random(seed)
    scores = [program.play_shuffled(luck)[1:] for _ in range(games)]
    return [f"{sum(counts) / games:.3f}" for counts in zip(*scores, strict=True)]


def truth_about(program):
    return Explanation(*astuple(program))


def written(hands):
    return [" ".join(map(str, hand)) for hand in hands]
