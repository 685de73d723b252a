"""What a student tells us, with the digits as typed, and the guesses that may explain it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple

from cards.engine import Rules, Setup, WarError
from cards.engine.errors import SetupError, quoted
from cards.engine.options import OPTIONS
from cards.engine.rules import RANDOM_PICKUPS
from cards.inputs.setups import preset_in
from cards.limits import MAX_FIGURE, MAX_FIGURE_LENGTH

from .counting import OUR_COUNTING, WAYS, Counting, spelled

GUESSED_RULES = ("face_down", "short", "pickup")
# Each part of an explanation, and its values. The first is the classic one.
PARTS: dict[str, tuple[Any, ...]] = {
    **{o.field: tuple(c.value for c in o.choices) for o in OPTIONS if o.field in GUESSED_RULES},
    **WAYS,
}
FIXED_PICKUPS = tuple(each for each in PARTS["pickup"] if each not in RANDOM_PICKUPS)
# The differences that programs often have. Any other is taken to be rare.
_COMMON = {1, "lose", "won-pile", "winner-first", "flips", "ties", "each-repeat"}

NOUNS = {"battles": "battles", "wars": "wars", "double_wars": "double wars"}
EXTREMES = {
    f"{end}_{noun}": f"{end} {noun}" for noun in ("battles", "wars") for end in ("most", "fewest")
}
LABELS = NOUNS | EXTREMES
NO_WINNER = 0  # In place of the winner's number, after a draw.

_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)(e[-+]?\d\d?)?", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?")
_HAS_DECIMAL_COMMA = re.compile(r"\d\d+,\d{3}")


class Explanation(NamedTuple):
    face_down: int
    short: str
    pickup: str
    battles: str
    wars: str
    double_wars: str

    @property
    def counting(self) -> Counting:
        return Counting(self.battles, self.wars, self.double_wars)

    @property
    def differences(self) -> int:
        """From classic War, counted in our way."""
        return sum(value != classic for value, classic in zip(self, CLASSIC, strict=True))

    @property
    def rarity(self) -> int:
        """How far it is from classic: 1 for each common difference, and 2 for each rare one."""
        pairs = zip(self, CLASSIC, strict=True)
        return sum(1 + (value not in _COMMON) for value, classic in pairs if value != classic)

    def rules(self, others: Rules) -> Rules:
        return replace(others, face_down=self.face_down, short=self.short, pickup=self.pickup)


CLASSIC = Explanation(*(values[0] for values in PARTS.values()))


@dataclass(frozen=True)
class Question:
    setup: Setup  # Its rules are classic but for those that are known.
    known: frozenset[str]  # The rules that the student is sure of, by their fields.
    figures: dict[str, Decimal]  # Battles, and perhaps wars and double wars.
    games: int | None = None  # With a number of games, the figures are averages.
    winner: int | None = None
    extremes: dict[str, Decimal] = field(default_factory=dict)  # Any of EXTREMES, with averages.
    counting: Counting = OUR_COUNTING  # How the student means to count.

    def __post_init__(self) -> None:
        if self.figures["battles"] < 1:
            raise SetupError("Every game has at least 1 battle.", field="battles")
        if self.figures.get("double_wars", 0) > self.figures.get("wars", MAX_FIGURE):
            raise SetupError(
                "There cannot be more double wars than wars, since each begins as a war: "
                "check whether the two are swapped.",
                field="double_wars",
            )
        if (self.winner or NO_WINNER) > (players := self.rules.players):
            raise SetupError(
                f"Player {self.winner} cannot win a game for {players}.", field="winner"
            )

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def meant(self) -> Explanation:
        rules = self.rules
        return Explanation(rules.face_down, rules.short, rules.pickup, *self.counting)

    @property
    def spelled(self) -> dict[str, str]:
        return spelled(self.rules, self.counting)


def known_rules(given: Mapping[str, str]) -> frozenset[str]:
    """The rules that were named, and those in which a preset differs from classic."""
    named = {option.field for option in OPTIONS if option.name in given}
    return frozenset(named | preset_in(given).changes.keys())


def read_average(text: str, figure: str) -> Decimal:
    """A Decimal keeps its digits, and they say how the figure may have been rounded."""
    # No game averages 270,125 battles or 1,049 wars, so such a comma must be a decimal one.
    is_decimal = bool(_HAS_DECIMAL_COMMA.fullmatch(text[:MAX_FIGURE_LENGTH].strip()))
    is_decimal = is_decimal or (figure != "battles" and "." not in text)
    return _read_number(text.replace(",", ".") if is_decimal else text, figure)


def read_game_count(text: str, figure: str) -> Decimal:
    """One game's battles, wars or double wars, or one of the EXTREMES."""
    figure = figure.removeprefix("most_").removeprefix("fewest_")
    number = _read_number(text, figure)
    if number != int(number):
        raise WarError(f"One game has a whole number of {NOUNS[figure]}, not {quoted(text)}.")
    return Decimal(int(number))


def _read_number(text: str, figure: str) -> Decimal:
    what = f"The number of {LABELS[figure]}"
    if len(text) > MAX_FIGURE_LENGTH:
        raise WarError(f"{what} may have up to {MAX_FIGURE_LENGTH} characters.")
    plain = " ".join(text.lower().split())
    plain = re.sub("[, ]", "", plain) if _THOUSANDS.fullmatch(plain) else plain.replace(",", ".")
    if plain.startswith(("-", "−")) and _NUMBER.fullmatch(plain[1:]):
        raise WarError(f"{what} cannot be negative.")
    if not _NUMBER.fullmatch(plain):
        raise WarError(f"{what} must be written in digits alone, not {quoted(text)}.")
    if Decimal(plain) > MAX_FIGURE:
        raise WarError(f"{what} in a game can be at most {MAX_FIGURE:,}: is this a total?")
    return Decimal(plain)


def read_winner(text: str) -> int:
    words = {"draw": NO_WINNER, "none": NO_WINNER, "0": NO_WINNER, "1": 1, "2": 2, "3": 3, "4": 4}
    word = text[:MAX_FIGURE_LENGTH].lower().removeprefix("player").strip()
    if word not in words:
        raise WarError(f"The winner must be a player's number, or draw, not {quoted(text)}.")
    return words[word]
