"""Results in words, figures and rows of text, the same in the terminal and on the page."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from cards.engine import Setup
from cards.engine.describing import idle_rules
from cards.engine.game import BATTLE_LIMIT
from cards.engine.notation import write_cards
from cards.engine.rules import can_loop, house_rules
from cards.inputs.setups import deal_warnings
from cards.text import counted, duration

from ..results import Results
from ..statistics import Bar, Distribution, Estimate, Record, is_clear
from ..tally import DRAW, ENDLESS, UNFINISHED, WINS

NOTHING = "–"

SECONDS_PER_BATTLE = 3
FEW_GAMES = 100
MANY_DRAWS = 0.05  # A headline names the draws when they are over this share of the games.

UNDER_WAY = "The games are being played. The results will be at this link."

RESULT_LABELS = {
    **{result: f"Player {number} wins" for number, result in enumerate(WINS, 1)},
    DRAW: "Draws",
    ENDLESS: "Endless games",
    UNFINISHED: "Unfinished games",
}


class Figure(NamedTuple):
    value: str
    interval: str = ""


def figure(estimate: Estimate, *, percent: bool = False, signed: bool = False) -> Figure:
    scale, unit = (100, "%") if percent else (1, "")
    if percent and signed:
        unit = ""  # Two shares differ by points, not by a percentage.
    plus = "+" if signed else ""
    value = estimate.value * scale
    low, high = (end * scale for end in estimate.interval) if estimate.interval else (value, value)
    places = 0 if value == round(value) else 1
    if high > low:
        places = _places((high - low) / 2)
    if signed and is_clear(estimate):  # Its interval must be seen to leave out zero.
        while not round(min(abs(low), abs(high)), places):
            places += 1

    def text(number: float) -> str:
        rounded = round(number, places)
        if not rounded or (unit and number == 100):  # None, or all, needs no decimals.
            return f"{abs(rounded):.0f}{unit}"
        return f"{'−' if rounded < 0 else plus}{abs(rounded):,.{places}f}{unit}"

    return Figure(text(value), f"{text(low)} to {text(high)}" if high > low else "")


def _places(margin: float) -> int:
    """Decimals down to the margin's first digit, or to its second when the first is a 1."""
    return max(0, -math.floor(math.log10(margin / 2)))


@dataclass(frozen=True)
class Statistic:
    label: str
    value: str
    interval: str = ""
    count: str = ""
    game: int | None = None  # A game that shows it.


def main_statistics(results: Results) -> list[Statistic]:
    records = results.records()
    return [
        _average("Average battles per game", results.battles),
        _average("Average wars per game", results.wars),
        _average("Average double wars per game", results.double_wars),
        _record("Most battles in a game", records["most_battles"]),
        _record("Fewest battles in a game", records["fewest_battles"]),
        _record("Most wars in a game", records["most_wars"]),
        _record("Fewest wars in a game", records["fewest_wars"]),
    ]


def _average(label: str, counts: Distribution | None) -> Statistic:
    return Statistic(label, *figure(counts.average)) if counts else Statistic(label, NOTHING)


def _record(label: str, record: Record | None) -> Statistic:
    if not record:
        return Statistic(label, NOTHING)
    return Statistic(label, f"{record.value:,}", game=record.game)


def result_labels(*runs: Results) -> dict[int, str]:
    labels = RESULT_LABELS.items()
    return {result: text for result, text in labels if any(_is_told(run, result) for run in runs)}


def _is_told(results: Results, result: int) -> bool:
    """A result that no game had gets a row only if the rules leave a real chance of it."""
    if results.count(result):
        return True
    if results.deterministic or (result == UNFINISHED and not can_loop(results.setup.rules)):
        return False
    return results.is_possible(result)


def outcomes(results: Results) -> list[Statistic]:
    return [
        Statistic(
            label,
            *figure(results.share(result), percent=True),
            count=f"{results.count(result):,}",
            game=results.first_game(result),
        )
        for result, label in result_labels(results).items()
    ]


def bar_range(bar: Bar) -> str:
    return f"{bar.low:,}" if bar.low == bar.high else f"{bar.low:,} to {bar.high:,}"


def usual_length(results: Results) -> str:
    """Empty if no game ended."""
    if not (ended := results.battles):
        return ""
    length = (
        f"{counted(ended.median, 'battle')}, about {duration(ended.median * SECONDS_PER_BATTLE)} "
        f"at {SECONDS_PER_BATTLE} seconds a battle."
    )
    if ended.games == 1:
        return f"The one game {'' if results.all_ended else 'that ended '}took {length}"
    if not results.all_ended:
        return f"Half of the games that end do so within {length}"
    if ended.games < FEW_GAMES:
        return f"Half of these {ended.games} games ended within {length}"
    return f"Half of all games end within {length}"


def without_a_winner(results: Results) -> str:
    """What no headline may leave out, as a clause: games that did not end, and many draws."""
    clauses = [left_out(results)]
    if results.count(DRAW) > MANY_DRAWS * results.games:
        clauses.append(_so_many(results.count(DRAW), results.games, "is a draw", "are draws"))
    return ", and ".join(filter(None, clauses))


def left_out(results: Results) -> str:
    """The games that no length covers, as a clause. Empty if all of them ended."""
    count = results.count(ENDLESS) + results.count(UNFINISHED)
    if results.count(UNFINISHED):
        went_on = f"did not end within {BATTLE_LIMIT:,} battles"
        return _so_many(count, results.games, went_on, went_on)
    return _so_many(count, results.games, "never ends", "never end") if count else ""


def _so_many(count: int, games: int, singular: str, plural: str) -> str:
    if games == 1:
        return f"the one game {singular}"
    if count == games:
        return f"all {games:,} games {plural}"
    if 0 < (percent := round(100 * count / games)) < 100:
        return f"about {percent}% of games {plural}"
    return f"{count:,} of the {games:,} games {singular if count == 1 else plural}"


def caveats(results: Results) -> list[str]:
    """What a reader must know before trusting the figures."""
    notes = [*idle_rules(results.setup), *deal_warnings(results.setup)]
    if results.setup.hands and not results.setup.shuffle_hands and results.games > 1:
        notes.append(
            "The hands were not shuffled: every game began with the same cards in the same "
            "order, and only the picking up differed. These figures are for that one deal."
        )
    if results.deterministic:
        notes.append(
            "This deal can go only one way, because the hands and the pickup order are both "
            "fixed, so it was played once."
        )
    elif results.battles and results.battles.games < FEW_GAMES:
        notes.append("So few games give only rough figures.")
    if results.battles and (unended := results.games - results.battles.games):
        notes.append(
            f"Battles and wars cover the games that ended, and leave out the {unended:,} "
            "that did not."
        )
    return notes


def command_line(setup: Setup, games: int) -> str:
    """The command that gives these results again."""
    return f"war simulate {games} {_flags(setup)}"


def game_command(setup: Setup) -> str:
    """The command that plays one game. It has no flag for swapped hands, so it spells them out."""
    if setup.swapped:
        setup = replace(setup, hands=setup.deal(), shuffle_hands=False, swapped=False)
    return f"war game --game {setup.game} {_flags(setup)}"


def as_flags(spelled: dict[str, str]) -> list[str]:
    return [f"--{name}" if text == "on" else f"--{name} {text}" for name, text in spelled.items()]


def _flags(setup: Setup) -> str:
    words = [f"--seed {setup.seed}", *as_flags(house_rules(setup.rules))]
    if setup.hands:  # Double quotes suit every shell, and a card holds only letters and digits.
        words += ["--hands", *(f'"{write_cards(hand)}"' for hand in setup.hands)]
    if setup.shuffle_hands:
        words.append("--shuffle-hands")
    return " ".join(words)
