"""A setup in words: its rules, and any that cannot act on its typed deal."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, combinations
from typing import Any

from .card import JOKER, Card
from .notation import write_cards
from .options import OPTIONS, PRESETS, Option, Preset, Value
from .rules import Rules, chosen, lowest_and_highest, new_cards, rank, strongest
from .setup import Setup

BRIEF = 2  # House rules named in a title.
_GOES_WITHOUT_SAYING = ("max-battles", "players")


@lru_cache(maxsize=256)
def preset_of(rules: Rules) -> Preset | None:
    """A preset is the same game for any number of players."""
    presets = {Rules.preset(name, players=rules.players): each for name, each in PRESETS.items()}
    return presets.get(rules)


def rules_name(rules: Rules) -> str:
    preset = preset_of(rules)
    return f"{preset.label} rules" if preset else "House rules"


def rules_in_brief(rules: Rules) -> str:
    """The rules' name; or where they have none, how they differ from classic."""
    name = rules_name(rules) + (f" for {rules.players}" if rules.players > 2 else "")
    if preset_of(rules):
        return name
    choices = ((option, chosen(rules, option)) for option in OPTIONS if option.name != "players")
    changes = [f"{o.label}: {c.label}".lower() for o, c in choices if c.value != o.classic]
    more = [f"and {len(changes) - BRIEF} more"] if len(changes) > BRIEF else []
    return f"{name} ({'; '.join(changes[:BRIEF] + more)})"


def house_rules_in_words(rules: Rules) -> list[str]:
    choices = ((option, chosen(rules, option)) for option in OPTIONS)
    return [choice.meaning for option, choice in choices if choice.value != option.classic]


def rules_in_words(setup: Setup) -> list[str]:
    """Every rule in force, but for extras that are off."""
    sentences = []
    for option in OPTIONS:
        choice = chosen(setup.rules, option)
        if choice.value != option.classic:
            sentences.append(f"House rule: {choice.meaning}")
        elif not option.is_switch and option.name not in _GOES_WITHOUT_SAYING:
            sentences.append(choice.meaning)
    for number, hand in enumerate(setup.hands or (), 1):
        order = "shuffled before each game" if setup.shuffle_hands else "top card first"
        sentences.append(f"Hand {number}, {order}: {write_cards(hand)}.")
    return sentences


def idle_rules(setup: Setup) -> list[str]:
    """A sentence for each house rule under which these cards play just as without it."""
    return [
        f"“{option.label}: {choice.label}” changes nothing here, because {reason}."
        for option in OPTIONS
        if (choice := chosen(setup.rules, option)).value != option.classic
        and (reason := why_idle(setup, option, option.classic))
    ]


def why_idle(setup: Setup, option: Option, value: Value) -> str:
    """Why giving the option this other value would change no game. Empty if it might."""
    if not setup.hands:
        return ""
    cards, rules = list(chain(*setup.hands)), setup.rules
    values = {card.value for card in cards}
    ranks = {rank(rules, card) for card in cards}
    repeats = len(cards) - len(values)
    change: dict[str, Any] = {option.field: value}
    match option.name:
        case "face-down" | "repeat-tie" | "short" if not repeats:
            return "no two cards are equal, so there is never a war"
        case "repeat-tie" if repeats == 1:
            return "only two cards are equal, so a war cannot tie"
        case "face-down" if min(rules.face_down, change["face_down"]) >= len(cards) - 2:
            return "there are too few cards for a full war"
        case "jokers" if JOKER not in values:
            return "no joker was dealt"
        case "goal" if (value or len(cards)) == setup.goal:
            return "that goal is all of the cards"
        case "giant-killer" if not set(lowest_and_highest(rules)) <= ranks:
            return "the hands do not hold both the deck’s lowest card and its highest"
        case "deck" | "ranking" if _changes_no_card(rules, replace(rules, **change), cards):
            return "the cards that were dealt beat each other in the same way"
    return ""


def _changes_no_card(one: Rules, other: Rules, cards: Sequence[Card]) -> bool:
    deck = set(new_cards(one))
    if deck != set(new_cards(other)) and deck <= set(cards):
        return False  # The whole deck is dealt, as with "the rest", so the rule chose the cards.
    return _order(one, cards) == _order(other, cards)


def _order(rules: Rules, cards: Sequence[Card]) -> list[tuple[list[int], bool]]:
    """For each two cards, which wins, and which is higher when won cards are sorted."""
    pairs = combinations({card.value: card for card in cards}.values(), 2)
    return [(strongest(rules, {1: a, 2: b}), rank(rules, a) > rank(rules, b)) for a, b in pairs]
