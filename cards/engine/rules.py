"""A choice of house rules, and the questions that it settles."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from .card import A_JOKER, ACE, JACK, JOKER, KING, QUEEN, SUITED_CARDS, Card, Suit
from .errors import WarError
from .options import OPTIONS, Choice, Option, read_preset, spell

P = TypeVar("P")  # A player.

MAX_CARDS = 54
RANDOM_PICKUPS = ("shuffled", "won-pile")
HIGHEST_RANK = {"ace-high": ACE, "ace-low": KING, "numbers": 10}  # By ranking, jokers aside.


@dataclass(frozen=True, kw_only=True)
class Rules:
    """`Rules()` is classic War. docs/rules.md gives each option's values."""

    face_down: int = 3
    repeat_tie: str = "again"
    short: str = "last-card"
    pickup: str = "shuffled"
    deck: int = 52
    jokers: bool = False
    giant_killer: bool = False
    goal: int | None = None
    max_battles: int | None = None
    ranking: str = "ace-high"
    players: int = 2

    def __post_init__(self) -> None:
        for option in OPTIONS:
            chosen(self, option)
        orders = self.pickup.split(",")
        if len(orders) not in (1, self.players):
            raise WarError(
                f"pickup lists {len(orders)} orders for {self.players} players: "
                "give one for everyone, or one for each."
            )
        if len(set(orders)) == 1:
            object.__setattr__(self, "pickup", orders[0])

    @classmethod
    def preset(cls, name: str, *, cards_in_play: int | None = None, **changes: Any) -> Self:
        """A preset with any options changed. For a typed deal, give its number of cards."""
        values: dict[str, Any] = read_preset(name).changes | changes
        if "goal" in values and "goal" not in changes:
            cards = cards_in_play or cards_dealt(cls(**values))
            values["goal"] = math.ceil(values["goal"] * cards / 52)
        return cls(**values)


def chosen(rules: Rules, option: Option) -> Choice:
    return option.choice(getattr(rules, option.field))


CLASSIC = Rules()


def house_rules(rules: Rules) -> dict[str, str]:
    """Each option that is not classic, spelled as on the command line."""
    values = ((option, getattr(rules, option.field)) for option in OPTIONS)
    return {option.name: spell(value) for option, value in values if value != option.classic}


def lowest_value(rules: Rules) -> int:
    return ACE + 1 - rules.deck // 4


def deck_values(rules: Rules) -> list[int]:
    """The value of each rank in the deck, jokers aside, in the order of a new deck."""
    values = range(lowest_value(rules), ACE + 1)
    left_out = (JACK, QUEEN, KING) if rules.ranking == "numbers" else ()
    return [value for value in values if value not in left_out]


def new_cards(rules: Rules) -> list[Card]:
    """An unshuffled deck: from the 2s, 6s or 7s up to the aces, then any jokers."""
    values = deck_values(rules)
    cards = [card for card in SUITED_CARDS if card.value in values]
    return [*cards, A_JOKER, A_JOKER] if rules.jokers else cards


def cards_dealt(rules: Rules) -> int:
    """Hands are equal, so any cards left over stay out of the game."""
    deck = len(Suit) * len(deck_values(rules)) + 2 * rules.jokers
    return deck - deck % rules.players


def require_few_enough(cards: int) -> None:
    if cards > MAX_CARDS:
        raise WarError(f"A deal may have at most {MAX_CARDS} cards, and this one has {cards}.")


def pickup_of(rules: Rules, seat: int) -> str:
    return rules.pickup.split(",")[seat] if "," in rules.pickup else rules.pickup


def pickup_is_fixed(rules: Rules) -> bool:
    """For every player, so that nothing after the deal is left to chance."""
    return set(rules.pickup.split(",")).isdisjoint(RANDOM_PICKUPS)


def can_loop(rules: Rules) -> bool:
    return pickup_is_fixed(rules) and not rules.max_battles


def rank(rules: Rules, card: Card) -> int:
    """A card's strength: its value, or 1 for an ace that is low."""
    return 1 if card.value == ACE and rules.ranking != "ace-high" else card.value


def lowest_and_highest(rules: Rules) -> tuple[int, int]:
    """The deck's ranks, jokers aside."""
    lowest = lowest_value(rules) if rules.ranking == "ace-high" else 1
    return lowest, HIGHEST_RANK[rules.ranking]


def strongest(rules: Rules, faces: Mapping[P, Card]) -> list[P]:
    """Whose face-up card is the best: one player, or all who tie."""
    best, leaders = 0, []
    for player, card in faces.items():
        strength = rank(rules, card)
        if strength > best:
            best, leaders = strength, [player]
        elif strength == best:
            leaders.append(player)
    if rules.giant_killer and best == HIGHEST_RANK[rules.ranking]:
        return _giant_killers(rules, faces) or leaders
    return leaders


def _giant_killers(rules: Rules, faces: Mapping[P, Card]) -> list[P]:
    lowest, _ = lowest_and_highest(rules)
    return [player for player, card in faces.items() if rank(rules, card) == lowest]


def deciding_power(rules: Rules, cards: Collection[Card]) -> str | None:
    if rules.jokers and [card.value for card in cards].count(JOKER) == 1:
        return "joker"
    if rules.giant_killer:
        ranks = [rank(rules, card) for card in cards]
        if (min(ranks), max(ranks)) == lowest_and_highest(rules):
            return "giant-killer"
    return None


def full_war(rules: Rules, wars_so_far: int) -> int:
    """The cards that a war asks of each player, the face-up one included."""
    return 1 if rules.repeat_tie == "sudden-death" and wars_so_far else rules.face_down + 1


def who_can_fight(rules: Rules, held: Mapping[P, int], wars_so_far: int) -> list[P]:
    """Which of the tied players, holding so many cards each, go to war."""
    full, most = full_war(rules, wars_so_far), max(held.values())
    match rules.short:
        case "draw":
            return list(held) if min(held.values()) >= full else []
        case "last-card-stays":
            return list(held) if most else []
        case "lose" if most >= full:
            return [player for player, count in held.items() if count >= full]
        case "lose":
            richest = [player for player, count in held.items() if count == most]
            return richest if len(richest) == 1 else []
    return [player for player, count in held.items() if count]


def cards_for_war(rules: Rules, held: Mapping[P, int], wars_so_far: int) -> dict[P, int]:
    """How many cards each of those who fight must lay."""
    full = full_war(rules, wars_so_far)
    most = min(full, *held.values()) if rules.short == "both-shorten" else full
    return {player: min(most, count) for player, count in held.items()}
