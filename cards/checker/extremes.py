"""Whether a run's most and fewest battles and wars can be true."""

import math
from collections.abc import Iterator
from decimal import Decimal

from cards.text import counted

from .fitting import before_rounding
from .questions import EXTREMES, Question

_RARE = 1e-4  # Luck is allowed for down to this chance.
_SLACK = 1.25  # Games' lengths only roughly follow the curve that is used here.
_TIE = 1 / 13  # No flip is likelier to tie. In a new deck it is 1 in 17.


def contradictions(question: Question) -> Iterator[str]:
    """What no games can give, whatever their rules."""
    games, extremes = question.games or 1, question.extremes
    for name in ("most_battles", "fewest_battles"):
        if extremes.get(name) == 0:
            yield f"Your {EXTREMES[name]} is 0, but every game has at least 1 battle."
    for noun in ("battles", "wars"):
        most, fewest = extremes.get(f"most_{noun}"), extremes.get(f"fewest_{noun}")
        if most is not None and fewest is not None and most < fewest:
            yield f"Your most {noun} is less than your fewest."
        elif noun in question.figures:
            yield from _against_average(noun, question.figures[noun], most, fewest, games)


def _against_average(
    noun: str, average: Decimal, most: Decimal | None, fewest: Decimal | None, games: int
) -> Iterator[str]:
    ((low, high),) = before_rounding([average], games)
    # One game holds each record, and all the others lie between the two.
    least_total = (most or fewest or 0) + (games - 1) * (fewest or 0)
    greatest_total = math.inf if most is None else (games - 1) * most + min(most, fewest or most)
    if most is not None and most < low:
        yield f"Your average of {average} {noun} is more than your most, {most}."
    elif fewest is not None and fewest > high:
        yield f"Your average of {average} {noun} is less than your fewest, {fewest}."
    elif least_total > high * games or greatest_total < low * games:
        yield f"With that most or fewest, {counted(games, 'game')} cannot average {average} {noun}."


def likely_range(name: str, mean: float, sd: float, games: int, face_down: int) -> range:
    """All that luck makes of one of the EXTREMES, from one game's mean and deviation.

    After a short start, a game is about as likely to end at one battle as at the next, so the
    chance of lasting longer falls off exponentially.
    """
    start = max(0, mean - sd)
    if name.startswith("most"):
        low = start + sd * math.log(games / -math.log(_RARE))
        high = start + sd * math.log(games / _RARE)
        return range(max(0, int(low / _SLACK) - 1), math.ceil(high * _SLACK) + 1)
    high = start - sd * math.log(_RARE) / games
    low = _shortest_game(games, face_down) if name == "fewest_battles" else 0
    return range(low, math.ceil(high * _SLACK) + 2)


def _shortest_game(games: int, face_down: int) -> int:
    """The loser must lay all 26 cards, which in few battles takes a great many ties."""
    for battles in range(1, 26):
        ties = math.ceil((26 - battles) / (face_down + 1))
        if games * math.comb(battles + ties - 1, ties) * _TIE**ties > _RARE:
            return battles
    return 26
