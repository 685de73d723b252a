"""The house rules' names and values, and the presets. Flags, forms and links come from here."""

import re
from dataclasses import dataclass

from .errors import WarError, quoted

Value = int | str | bool | None

MOST_PLAYERS = 4


@dataclass(frozen=True)
class Choice:
    value: Value
    label: str  # For a menu.
    meaning: str  # A sentence that states the rule.


def spell(value: Value) -> str:
    """A value as it is written on the command line and in an address."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    help: str
    choices: tuple[Choice, ...]  # The first is the classic one.

    @property
    def field(self) -> str:
        """The name in Python and in JSON."""
        return self.name.replace("-", "_")

    @property
    def classic(self) -> Value:
        return self.choices[0].value

    @property
    def is_switch(self) -> bool:
        return self.classic is False

    def choice(self, value: Value) -> Choice:
        for choice in self.choices:
            if choice.value == value and type(choice.value) is type(value):
                return choice
        raise self._refusal(value)

    def read(self, text: str) -> Value:
        for choice in self.choices:
            if spell(choice.value) == text.strip().lower():
                return choice.value
        raise self._refusal(text)

    def _refusal(self, given: object) -> WarError:
        *others, last = sorted(spell(choice.value) for choice in self.choices)
        return WarError(f"{self.name} must be {', '.join(others)} or {last}, not {quoted(given)}.")


@dataclass(frozen=True)
class Number(Option):
    """An option whose values are too many to list: a number, or the word for none."""

    none: str
    unit: str
    meaning: str
    most: int | None = None  # A goal's range depends on the deal, so `Setup` checks that.

    def choice(self, value: Value) -> Choice:
        if type(value) is not int:
            return super().choice(value)
        if self.most and not 1 <= value <= self.most:
            raise self._refusal(value)
        amount = f"1 {self.unit}" if value == 1 else f"{value:,} {self.unit}s"
        return Choice(value, amount, self.meaning.format(amount))

    def read(self, text: str) -> Value:
        word = text.strip().lower()
        if word == self.none:
            return None
        if not re.fullmatch(r"\d{1,9}|\d{1,3},\d{3}", word):
            raise self._refusal(text)
        return self.choice(int(word.replace(",", ""))).value

    def _refusal(self, given: object) -> WarError:
        numbers = f"from 1 to {self.most:,}" if self.most else f"of {self.unit}s"
        return WarError(
            f"{self.name} must be {self.none} or a number {numbers}, not {quoted(given)}."
        )


class ForEachPlayer(Option):
    """One value for everyone, or one for each player with commas between."""

    def choice(self, value: Value) -> Choice:
        if not isinstance(value, str) or "," not in value:
            return super().choice(value)
        own = [Option.choice(self, part) for part in value.split(",")]
        meanings = (f"Player {number}: {each.meaning}" for number, each in enumerate(own, 1))
        return Choice(value, " / ".join(each.label for each in own), " ".join(meanings))

    def read(self, text: str) -> Value:
        parts = text.split(",")
        if len(parts) > MOST_PLAYERS:
            raise WarError(f"{self.name} lists {len(parts):,} values: give one for each player.")
        return ",".join(str(Option.read(self, part)) for part in parts)


def _face_down(count: int) -> Choice:
    cards = {0: "no cards", 1: "1 card"}.get(count, f"{count} cards")
    meaning = f"In a war each player lays {cards} face down, then one face up."
    return Choice(count, cards.capitalize(), meaning)


# fmt: off
OPTIONS = (
    Option("face-down", "Cards face down", "How many cards each player lays face down in a war.",
           tuple(map(_face_down, (3, 0, 1, 2, 4, 5)))),
    Option("repeat-tie", "Another tie", "What happens when a war ties again.", (
        Choice("again", "Lay the war again", "Every war is laid alike."),
        Choice("sudden-death", "Sudden death",
               "A battle's second and later wars have no face-down cards."),
    )),
    Option("short", "Running short", "What happens to a player with too few cards for a war.", (
        Choice("last-card", "Lay what is left",
               "A player short of cards for a war lays what they have, the last one face up, "
               "and loses if they have none."),
        Choice("last-card-stays", "The last card stays",
               "A player short of cards for a war lays what they have, and with none left "
               "fights on with their last face-up card."),
        Choice("both-shorten", "All lay fewer",
               "In a war each lays only as many cards as the shortest player has, "
               "and a player with none loses."),
        Choice("lose", "The short player loses",
               "A player who cannot lay a war in full loses; if nobody can, "
               "the one with most cards takes the table."),
        Choice("draw", "It is a draw",
               "If any player cannot lay a war in full, the game is a draw."),
    )),
    ForEachPlayer("pickup", "Picking up", "The order in which won cards go back into play.", (
        Choice("shuffled", "Random order", "Won cards go under the stack in random order."),
        Choice("won-pile", "On a side pile",
               "Won cards go on a side pile, which is shuffled when the stack runs out."),
        Choice("winner-first", "Winner's cards first",
               "Won cards go under as they were laid, the winner's first."),
        Choice("loser-first", "Loser's cards first",
               "Won cards go under as they were laid, the loser's first."),
        Choice("player1-first", "Player 1's cards first",
               "Won cards go under as they were laid, player 1's first."),
        Choice("latest-first", "Latest cards first",
               "Won cards go under from the last war back to the opening pair, "
               "the winner's before the loser's in each."),
        Choice("high-first", "Highest cards first",
               "Won cards go under from the highest rank to the lowest."),
        Choice("low-first", "Lowest cards first",
               "Won cards go under from the lowest rank to the highest."),
        Choice("as-played", "As they were played",
               "Won cards go under flip by flip, a card from each player in turn."),
    )),
    Option("deck", "Deck", "Which ranks are in the deck.", (
        Choice(52, "52 cards, from 2", "The cards come from a deck of 52: every rank."),
        Choice(36, "36 cards, from 6", "The cards come from a deck of 36, with no 2 to 5."),
        Choice(32, "32 cards, from 7", "The cards come from a deck of 32, with no 2 to 6."),
    )),
    Option("jokers", "Jokers", "Whether two jokers, which beat everything, join the deck.", (
        Choice(False, "No jokers", "There are no jokers."),
        Choice(True, "Two jokers",
               "Two jokers join the deck; they beat every card and tie with each other."),
    )),
    Option("giant-killer", "Giant-killer", "Whether the deck's lowest rank beats its highest.", (
        Choice(False, "No giant-killer", "The highest rank beats every other."),
        Choice(True, "Lowest beats highest", "The deck's lowest rank also beats its highest."),
    )),
    Number("goal", "Goal", "How many cards win the game: all, or any number over half of them.", (
        Choice(None, "All the cards", "Whoever holds all the cards wins."),
    ), none="all", unit="card",
       meaning="Whoever wins a battle and then holds {} or more wins the game."),
    Number("max-battles", "Most battles", "Stop after this many battles: most cards wins.", (
        Choice(None, "No limit", "The game goes on for as long as it takes."),
    ), none="none", unit="battle", most=100_000,
       meaning="After {}, whoever holds most cards wins; if several do, it is a draw."),
    Option("ranking", "Ranking", "Which cards are high and which are low.", (
        Choice("ace-high", "Ace high", "The ace is the highest rank."),
        Choice("ace-low", "Ace low", "The ace is the lowest rank, and the king the highest."),
        Choice("numbers", "Numbers only",
               "Jacks, queens and kings are left out. The ace is a 1, and 10 is the highest."),
    )),
    Option("players", "Players", "How many play.", (
        Choice(2, "2 players", "Two play."),
        *(Choice(count, f"{count} players",
                 f"{word} play. Only those who tie for the best card fight a war, "
                 "and a player with no cards is out.")
          for count, word in ((3, "Three"), (4, "Four"))),
    )),
)
# fmt: on
OPTION_NAMED = {option.name: option for option in OPTIONS}


@dataclass(frozen=True)
class Preset:
    name: str
    label: str
    help: str
    changes: dict[str, Value]  # By field. A goal is for 52 cards, and is scaled for any other.
    average: float  # Battles in a game for two, over millions. A test holds it to the simulator.

    @property
    def battles(self) -> int:
        """Rounded, for a label."""
        return round(self.average) if self.average < 50 else 10 * round(self.average / 10)


# fmt: off
PRESETS = {preset.name: preset for preset in (
    Preset("classic", "Classic", "Three cards down in a war. Win them all.", {}, 270.5),
    Preset("quick", "Quick", "The first to hold 40 cards wins.", {"goal": 40}, 84.8),
    Preset("one-down", "One down", "One card down in a war. Run short and you lose.",
           {"face_down": 1, "short": "lose"}, 441.4),
    Preset("kitchen-table", "Kitchen table", "Won cards wait on a pile, to be shuffled.",
           {"pickup": "won-pile"}, 267.3),
    Preset("pyanitsa", "Pyanitsa", "36 cards, one down, and the 6 beats the ace.",
           {"deck": 36, "giant_killer": True, "face_down": 1}, 178.0),
    Preset("wild", "Wild", "Jokers, the 2 beats the ace, and sudden death.",
           {"jokers": True, "giant_killer": True, "repeat_tie": "sudden-death"}, 326.7),
    Preset("sprint", "Sprint", "Most cards after 25 battles wins.", {"max_battles": 25}, 25.0),
    Preset("numbers", "Numbers", "Only the cards 1 to 10, for 25 battles.",
           {"ranking": "numbers", "max_battles": 25}, 24.7),
)}
# fmt: on


def read_preset(text: str) -> Preset:
    name = str(text).strip().lower()
    if name not in PRESETS:
        raise WarError(f"preset must be one of {', '.join(PRESETS)}, not {quoted(text)}.")
    return PRESETS[name]
