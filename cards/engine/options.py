"""Each house rule and preset, declared once. Flags, forms, links and wording all come from here."""

from dataclasses import dataclass

from .errors import WarError, quoted

Value = int | str | bool | None


@dataclass(frozen=True)
class Choice:
    value: Value
    label: str  # For a menu.
    meaning: str  # A sentence that states the rule.


def spell(value: Value) -> str:
    """A value as it is written on the command line and in an address."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return "all" if value is None else str(value)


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


class _Goal(Option):
    """The one option whose values are too many to list. `Setup` checks it against the deal."""

    def choice(self, value: Value) -> Choice:
        if type(value) is int:
            meaning = f"Whoever wins a battle and then holds {value} cards or more wins the game."
            return Choice(value, f"{value} cards", meaning)
        return super().choice(value)

    def read(self, text: str) -> Value:
        digits = text.strip()
        return int(digits) if digits.isdecimal() and len(digits) < 10 else super().read(text)

    def _refusal(self, given: object) -> WarError:
        return WarError(f"goal must be all or a number of cards, not {quoted(given)}.")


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
        Choice("both-shorten", "Both lay fewer",
               "In a war both lay only as many cards as the shorter player has, "
               "and a player with none loses."),
        Choice("lose", "The short player loses",
               "A player who cannot lay a war in full loses; if neither can, "
               "the one with fewer cards loses."),
        Choice("draw", "It is a draw",
               "If either player cannot lay a war in full, the game is a draw."),
    )),
    Option("pickup", "Picking up", "The order in which won cards go back into play.", (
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
    )),
    Option("deck", "Deck", "Which ranks are in the deck.", (
        Choice(52, "52 cards, from 2", "The deck has 52 cards, from 2 (low) to ace (high)."),
        Choice(36, "36 cards, from 6", "The deck has 36 cards, from 6 (low) to ace (high)."),
        Choice(32, "32 cards, from 7", "The deck has 32 cards, from 7 (low) to ace (high)."),
    )),
    Option("jokers", "Jokers", "Whether two jokers, which beat everything, join the deck.", (
        Choice(False, "No jokers", "There are no jokers."),
        Choice(True, "Two jokers",
               "Two jokers join the deck; they beat every card and tie with each other."),
    )),
    Option("giant-killer", "Giant-killer", "Whether the deck's lowest rank beats the ace.", (
        Choice(False, "No giant-killer", "The ace beats every other rank."),
        Choice(True, "Lowest beats ace", "The deck's lowest rank also beats the ace."),
    )),
    _Goal("goal", "Goal", "How many cards win the game: all, or any number over half of them.", (
        Choice(None, "All the cards", "Whoever holds all the cards wins."),
    )),
)
# fmt: on


@dataclass(frozen=True)
class Preset:
    name: str
    label: str
    help: str
    changes: dict[str, Value]  # By field. A goal is for 52 cards, and is scaled for any other.
    battles: int  # The average game, to the nearest ten; a test holds it to the simulator.


# fmt: off
PRESETS = {preset.name: preset for preset in (
    Preset("classic", "Classic", "Three cards down in a war. Win them all.", {}, 270),
    Preset("quick", "Quick", "The first to hold 40 cards wins.", {"goal": 40}, 80),
    Preset("one-down", "One down", "One card down in a war. Run short and you lose.",
           {"face_down": 1, "short": "lose"}, 440),
    Preset("kitchen-table", "Kitchen table", "Won cards wait on a pile, to be shuffled.",
           {"pickup": "won-pile"}, 270),
    Preset("pyanitsa", "Pyanitsa", "36 cards, one down, and the 6 beats the ace.",
           {"deck": 36, "giant_killer": True, "face_down": 1}, 180),
    Preset("wild", "Wild", "Jokers, the 2 beats the ace, and sudden death.",
           {"jokers": True, "giant_killer": True, "repeat_tie": "sudden-death"}, 330),
)}
# fmt: on
