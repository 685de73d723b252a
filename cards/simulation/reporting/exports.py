"""Results as JSON and CSV. The same run gives the same bytes, from the site or the command."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from operator import add
from typing import Any

from ..execution.chunk import Played
from ..results import PERCENTILES, Results
from ..statistics import Distribution
from ..tally import DRAW, ENDLESS, UNFINISHED, WINS, Histogram

VERSION = 1

PLAIN_COLUMNS = ("game", "outcome", "winner", "battles", "wars", "double_wars")
GAME_COLUMNS = (*PLAIN_COLUMNS, "flips", "aces_1", "strength_1")
_OUTCOMES = {DRAW: "draw", ENDLESS: "endless", UNFINISHED: "unfinished"}
_OUTCOMES |= dict.fromkeys(WINS, "win")
_WINNERS = {result: number for number, result in enumerate(WINS, 1)}


def summary(results: Results) -> dict[str, Any]:
    setup = results.setup.save()
    return {
        "version": VERSION,
        "games": results.games,
        **{name: setup[name] for name in ("seed", "rules", "hands", "shuffle_hands")},
        "deterministic": results.deterministic,
        "wins": [results.count(result) for result in results.wins],
        "draws": results.count(DRAW),
        "endless": results.count(ENDLESS),
        "unfinished": results.count(UNFINISHED),
        "battles": _described(results.battles),
        "wars": _described(results.wars),
        "double_wars": _described(results.double_wars),
        "war_depths": {str(depth): n for depth, n in sorted(results.tally.war_depths.items())},
        "by_aces_of_player_1": _by_hand(results.by_aces(), results),
        "records": {
            name: {"game": None, "value": None} | (asdict(record) if record else {})
            for name, record in results.records().items()
        },
        "first_endless_game": results.first_game(ENDLESS),
        "flips": None if results.tally.flips is None else _described(results.flips),
        "by_strength_of_player_1": _by_hand(results.by_strength(), results),
        "loops": _loops(results),
    }


def _loops(results: Results) -> dict[str, Any] | None:
    if not results.loops:
        return None
    return {
        "longest": {"length": results.loops.most.value, "game": results.loops.most.game},
        "commonest": [
            {"length": bar.low, "games": bar.count, "first_game": bar.game}
            for bar in results.commonest_loops()
        ],
    }


def _by_hand(table: dict[int, Counter[int]] | None, results: Results) -> dict[str, Any] | None:
    if table is None:
        return None
    return {
        str(measure): {"games": games.total(), "wins": [games[result] for result in results.wins]}
        for measure, games in table.items()
    }


def _described(counted: Distribution | None) -> dict[str, float | None]:
    names = ["mean", "min", "max", "sd", "median", *(f"p{p}" for p in PERCENTILES)]
    names += ["mean_low", "mean_high"]
    if counted is None:
        return dict.fromkeys(names)
    values = [counted.mean, counted.fewest.value, counted.most.value, counted.sd, counted.median]
    values += map(counted.percentile, PERCENTILES)
    # Rounded, since powers may differ in their last digit from one machine to another.
    interval = counted.average.interval
    values += [round(end, 6) for end in interval] if interval else [None, None]
    return dict(zip(names, values, strict=True))


def summary_json(results: Results) -> str:
    return json.dumps(summary(results), indent=2) + "\n"


def summary_csv(results: Results) -> str:
    return csv_text([("statistic", "value"), *_flattened(summary(results))])


def _flattened(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, object]]:
    if isinstance(value, list):  # Every other list in the summary has an item for each player.
        prefix = "" if path[-1] == "commonest" else "player_"
        value = {f"{prefix}{number}": item for number, item in enumerate(value, 1)}
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _flattened(item, (*path, key))
    else:
        yield ".".join(path), json.dumps(value) if isinstance(value, bool) else value


def histograms_csv(results: Results) -> str:
    rows: list[tuple[object, ...]] = [("statistic", "value", "games", "first_game")]
    for name in ("battles", "wars", "double_wars", "deepest_war", "flips"):
        histogram = getattr(results.tally, name) or Histogram()  # An older run has no flips.
        for value, count in sorted(histogram.counts.items()):
            rows.append((name, value, count, histogram.first_game[value]))
    return csv_text(rows)


def game_columns(played: Played) -> dict[str, Iterable[Any]]:
    first = min(played.tally.results.first_game.values())
    results, battles, wars, double_wars, aces, strengths = played.columns
    numbers, flips = range(first, first + len(results)), map(add, battles, wars)
    outcomes, winners = map(_OUTCOMES.get, results), map(_WINNERS.get, results)
    columns = (numbers, outcomes, winners, battles, wars, double_wars, flips, aces, strengths)
    return dict(zip(GAME_COLUMNS, columns, strict=True))


def games_header(extra: bool) -> str:
    return csv_text([GAME_COLUMNS if extra else PLAIN_COLUMNS])


def games_csv(played: Played, extra: bool) -> str:
    """A chunk's lines, to follow the header."""
    columns, names = game_columns(played), GAME_COLUMNS if extra else PLAIN_COLUMNS
    return csv_text(zip(*(columns[name] for name in names), strict=True))


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
