"""Results in words and rows of text, the same in the terminal and on the page."""

from dataclasses import dataclass, replace

from cards.engine import Setup
from cards.engine.game import BATTLE_LIMIT
from cards.engine.notation import write_cards
from cards.engine.rules import can_loop, house_rules
from cards.inputs.setups import deal_warnings
from cards.text import counted, duration

from ..results import PERCENTILES, Results
from ..statistics import Bar, Distribution, Record, share
from ..tally import DRAW, ENDLESS, UNFINISHED, WINS
from .figures import NOTHING, figure

SECONDS_PER_BATTLE = 3
FEW_GAMES = 100

UNDER_WAY = "The games are being played. The results will be at this link."

RESULT_LABELS = {
    **{result: f"Player {number} wins" for number, result in enumerate(WINS, 1)},
    DRAW: "Draws",
    ENDLESS: "Endless games",
    UNFINISHED: "Unfinished games",
}

COUNTS = {
    "Battle": "From the cards being turned up until someone takes them, with all its wars.",
    "War": "Each time that a tie makes the players lay more cards.",
    "Flip": "One turning-up of cards. A game’s flips are its battles and its wars added up.",
    "Strength": "The sum of a hand: 2 to 14 for 2 to ace, 1 for a low ace, 15 for a joker.",
    "Double war": "A battle that reaches a second war. Three wars in a row are still one.",
    "Endless": "The cards came back to an order they had before, so the game can never end.",
    "Unfinished": "Still going after 1,000,000 battles.",
    "95% interval": "The range that holds the true figure in 19 runs out of 20.",
}


@dataclass(frozen=True)
class Line:
    label: str
    value: str
    interval: str = ""
    count: str = ""
    game: int | None = None  # A game that shows it.


def main_statistics(results: Results) -> list[Line]:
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


def _average(label: str, counts: Distribution | None) -> Line:
    return Line(label, *figure(counts.average)) if counts else Line(label, NOTHING)


def _record(label: str, record: Record | None) -> Line:
    return Line(label, f"{record.value:,}", game=record.game) if record else Line(label, NOTHING)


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


def outcomes(results: Results) -> list[Line]:
    return [
        Line(
            label,
            *figure(results.share(result), percent=True),
            count=f"{results.count(result):,}",
            game=results.first_game(result),
        )
        for result, label in result_labels(results).items()
    ]


def spread(results: Results) -> list[tuple[str, ...]]:
    """A header, then a row for each measure. Flips are left out if the run did not gather them."""
    named = {"Battles": results.battles, "Flips": results.flips, "Wars": results.wars}
    counts = {name: each for name, each in named.items() if each and each.games > 1}
    if not counts:
        return []
    rows = [("Measure", *counts)]
    for percent in sorted((50, *PERCENTILES)):
        label = "Median" if percent == 50 else f"{percent}th percentile"
        rows.append((label, *(f"{each.percentile(percent):,}" for each in counts.values())))
    return [*rows, ("Standard deviation", *(f"{each.sd:,.1f}" for each in counts.values()))]


def depths(results: Results) -> list[Line]:
    """Of the battles that had a war, how many had each number of them."""
    battles = results.tally.war_depths
    firsts = results.tally.deepest_war.first_game
    lines = []
    for depth, count in sorted(battles.items()):
        text = figure(share(count, battles.total()), percent=True)
        interval = "" if results.games == 1 else text.interval
        lines.append(
            Line(counted(depth, "war"), text.value, interval, f"{count:,}", firsts.get(depth))
        )
    return lines


def bar_range(bar: Bar) -> str:
    return f"{bar.low:,}" if bar.low == bar.high else f"{bar.low:,} to {bar.high:,}"


def headline(results: Results) -> str:
    if not results.games:
        return "No game was played, so there are no figures."
    ended = results.battles
    if not ended:
        games = "The one game was" if results.games == 1 else f"All {results.games:,} games were"
        kinds = [(ENDLESS, "endless"), (UNFINISHED, "unfinished")]
        what = " or ".join(word for result, word in kinds if results.count(result))
        return f"{games} {what}, so there are no lengths to report."
    length = (
        f"{counted(ended.median, 'battle')}, about {duration(ended.median * SECONDS_PER_BATTLE)} "
        f"at {SECONDS_PER_BATTLE} seconds a battle."
    )
    if results.games == 1:
        return f"The one game took {length}"
    if missing := left_out(results):
        if ended.games == 1:
            return f"{missing.capitalize()}. The one game that ended took {length}"
        return f"{missing.capitalize()}. Half of the games that end do so within {length}"
    if ended.games < FEW_GAMES:
        return f"Half of these {ended.games} games ended within {length}"
    return f"Half of all games end within {length}"


def left_out(results: Results) -> str:
    """The games that no length covers, as a clause. Empty if all of them ended."""
    endless, unfinished = results.count(ENDLESS), results.count(UNFINISHED)
    if not (count := endless + unfinished):
        return ""
    percent = round(100 * count / results.games)
    games, ends = f"about {percent}% of games", "end"
    if results.games == 1:
        games, ends = "the one game", "ends"
    elif not 0 < percent < 100:
        games = f"{count:,} of the {results.games:,} games"
        ends = "ends" if count == 1 else "end"
    if unfinished:
        return f"{games} did not end within {BATTLE_LIMIT:,} battles"
    return f"{games} never {ends}"


def caveats(results: Results) -> list[str]:
    """What a reader must know before trusting the figures."""
    notes = list(deal_warnings(results.setup))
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
    elif results.battles and results.battles.games == 1:
        notes.append("One game says little about the next, so its counts have no intervals.")
    elif results.battles and results.battles.games < FEW_GAMES:
        notes.append("With so few games the intervals are only rough.")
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


def _flags(setup: Setup) -> str:
    words = [f"--seed {setup.seed}"]
    for name, value in house_rules(setup.rules).items():
        words.append(f"--{name}" if value == "on" else f"--{name} {value}")
    if setup.hands:  # Double quotes suit every shell, and a card holds only letters and digits.
        words += ["--hands", *(f'"{write_cards(hand)}"' for hand in setup.hands)]
    if setup.shuffle_hands:
        words.append("--shuffle-hands")
    return " ".join(words)
