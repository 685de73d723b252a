"""Explanations and results in words."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from cards.text import listed

from .counting import Result
from .explanations import CLASSIC, Explanation
from .questions import NO_WINNER, NOUNS


class Words(NamedTuple):
    name: str  # As in "any ...".
    clause: str
    values: Mapping[Any, str]


WORDS = {
    "face_down": Words(
        "number of cards face down", "a war has {} face down", {n: str(n) for n in range(6)}
    ),
    "short": Words(
        "way of running short",
        "a short player {}",
        {
            "last-card": "lays what is left",
            "last-card-stays": "fights on with their last card",
            "both-shorten": "makes both lay fewer",
            "lose": "loses",
            "draw": "draws",
        },
    ),
    "pickup": Words(
        "order of picking up",
        "{}",
        {
            "shuffled": "won cards go under at random",
            "won-pile": "won cards go on a side pile",
            "winner-first": "the winner’s cards go first",
            "loser-first": "the loser’s cards go first",
            "player1-first": "player 1’s cards go first",
            "latest-first": "the latest cards go first",
            "high-first": "the highest cards go first",
            "low-first": "the lowest cards go first",
            "as-played": "cards go under as they were played",
        },
    ),
    "battles": Words(
        "way of counting battles",
        "{} counts as a battle",
        {"battles": "each taking of the table", "flips": "each flip"},
    ),
    "wars": Words(
        "way of counting wars",
        "{} counts as a war",
        {
            "wars": "each tie that is fought",
            "ties": "a game-ending tie",
            "tied-battles": "a whole run of ties",
        },
    ),
    "double_wars": Words(
        "way of counting double wars",
        "{} counts as a double war",
        {
            "two-or-more": "any battle with a second war",
            "each-repeat": "each repeated tie",
            "exactly-two": "a battle of exactly two wars",
        },
    ),
}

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


def clause(part: str, values: Sequence[Any]) -> str:
    if set(values) == {"wars", "ties"}:
        return "a game-ending tie may or may not count as a war"
    words = WORDS[part]
    values = sorted(values) if part == "face_down" else values
    # A pickup for each player has no words of its own.
    either = listed([words.values.get(value, f"the pickup is {value}") for value in values], "or")
    if part == "face_down":
        either += " card" if list(values) == [1] else " cards"
    return words.clause.format(either)


def clauses(values: Mapping[str, Sequence[Any]]) -> str:
    """All that is not classic."""
    changed = [clause(p, v) for p, v in values.items() if list(v) != [getattr(CLASSIC, p)]]
    if len(changed) > 1 and any(len(each) > 1 for each in values.values()):
        return f"{'; '.join(changed[:-1])}; and {changed[-1]}"
    return listed(changed) if changed else ""


def variant_clauses(changes: Mapping[str, Any]) -> list[str]:
    words = {
        "ranking": "the ace is low",
        "giant_killer": "the lowest rank beats the highest",
        "repeat_tie": "a second war has no cards face down",
        "deck": "the deck has {} cards",
        "goal": "whoever holds {} cards wins",
        "max_battles": "the game stops after battle {}",
    }
    if changes.get("ranking") == "numbers":
        words["ranking"] = "the ranks go from 1 to 10"
    return [words[field].format(value) for field, value in changes.items() if field in words]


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
