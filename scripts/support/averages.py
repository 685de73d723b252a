"""A trial of `explain`: averages that a student's program prints, and whether it is recognised."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from cards.checker.averages import distances, the_table
from cards.checker.counting import FIGURES
from cards.checker.questions import Explanation

from .student import Program


def by_student(truth: Explanation, games: int, luck: random.Random) -> Sequence[float]:
    played = (Program(*truth).play_shuffled(luck) for _ in range(games))
    scores = [score[1:] for score in played if score]
    return [math.fsum(counts) / len(scores) for counts in zip(*scores, strict=True)]


def is_kept(truth: Explanation, averages: Sequence[float], games: int, luck: random.Random) -> bool:
    """The first one, two or three averages, rounded or cut to 0, 1, 2 or 6 places."""
    last_digit = Decimal(10) ** -luck.choice([0, 1, 2, 2, 6, 6])
    rounding, given = luck.choice([ROUND_DOWN, ROUND_HALF_UP]), luck.choice([1, 2, 3, 3])
    printed = [Decimal(each).quantize(last_digit, rounding) for each in averages[:given]]
    table = the_table()
    rows = [table.explanations.index(truth)]
    alone = replace(table, means=table.means[rows], covariances=table.covariances[rows])
    return bool(distances(alone, dict(zip(FIGURES, printed, strict=False)), games)[0] <= 1)
