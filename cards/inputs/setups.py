"""A whole setup from text. The forms, the addresses and the command line all come here."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from cards.engine import Rules, Setup, WarError
from cards.engine.errors import SetupError, quoted, read_whole
from cards.engine.options import MOST_PLAYERS, OPTIONS, Preset, read_preset
from cards.engine.reader import TypedDeal, read_deal, read_hands
from cards.engine.reader.grammar import NOTATION, SPLIT, Style
from cards.engine.reader.hands import repeats
from cards.engine.reader.notes import NO_NOTES, Notes
from cards.engine.setup import require_one_each
from cards.engine.stream import MAX_SEED, random_seed
from cards.text import clean_name, name_from_label

NAMES = ("preset", *(option.name for option in OPTIONS), "seed", "game", "shuffle-hands", "swapped")
NAMES += ("notation", "top-last", "split")


@dataclass(frozen=True)
class TypedSetup:
    setup: Setup
    # What the text of a typed deal held besides its cards.
    labels: tuple[str, ...]
    notes: Notes = NO_NOTES

    def names(self, typed: Sequence[str]) -> list[str]:
        """The names typed, or else any that the hands were labelled with."""
        if typed:
            require_one_each(len(typed), self.setup.rules, "names")
        pairs = zip_longest(typed, self.labels, fillvalue="")
        return [clean_name(name) or name_from_label(label) for name, label in pairs]


def read_setup(
    given: Mapping[str, str], hands: Sequence[str] = (), file: bytes | str | None = None
) -> TypedSetup:
    """`given` has any of NAMES. A deal is one text for each hand, or a whole file."""
    preset, changes = preset_in(given).name, _read_options(given, len(hands))
    # The rules say which cards a deal may have, and the deal says what a preset's goal comes to.
    with _in_field("pickup"):
        rules = Rules.preset(preset, **changes)
    with _in_field("hands"):
        deal = _read_cards(hands, file, rules, _read_style(given))
        setup = Setup(
            rules=replace(rules, goal=None),
            seed=read_seed(given["seed"]) if "seed" in given else random_seed(),
            game=read_game_number(given.get("game", "1")),
            hands=deal.hands if deal else None,
            shuffle_hands=read_switch(given, "shuffle-hands"),
            swapped=read_switch(given, "swapped"),
        )
    with _in_field("goal"):
        rules = Rules.preset(preset, cards_in_play=setup.cards_in_play, **changes)
        setup = replace(setup, rules=rules)
    if deal:
        return TypedSetup(setup, deal.labels, deal.notes)
    return TypedSetup(setup, ("",) * rules.players)


def preset_in(given: Mapping[str, str]) -> Preset:
    return read_preset(given.get("preset", "classic"))


@contextmanager
def _in_field(field: str) -> Iterator[None]:
    """Give this field to any mistake that does not know its own."""
    try:
        yield
    except SetupError as error:
        error.field = error.field or field
        raise
    except WarError as error:
        raise SetupError(str(error), field=field) from None


def _read_options(given: Mapping[str, str], hands: int) -> dict[str, Any]:
    if hands > MOST_PLAYERS:
        raise WarError(f"A deal may have at most {MOST_PLAYERS} hands, not {hands}.")
    chosen = (option for option in OPTIONS if option.name in given)
    return {"players": max(2, hands)} | {each.field: each.read(given[each.name]) for each in chosen}


def _read_style(given: Mapping[str, str]) -> Style:
    chosen = {o.name: str(o.read(given[o.name])) for o in (NOTATION, SPLIT) if o.name in given}
    return Style(top_last=read_switch(given, "top-last"), **chosen)


def _read_cards(
    hands: Sequence[str], file: bytes | str | None, rules: Rules, style: Style
) -> TypedDeal | None:
    if file is not None:
        return read_deal(file, rules, style)
    return read_hands(hands, rules, style) if hands else None


def read_seed(text: str) -> int:
    return read_whole(text, 0, MAX_SEED, "The seed")


def read_game_number(text: str) -> int:
    return read_whole(text, 1, MAX_SEED, "The game number")


def read_switch(given: Mapping[str, str], name: str) -> bool:
    text = given.get(name, "off").lower()
    if text not in ("on", "off"):
        raise WarError(f"{name} must be on or off, not {quoted(text)}.")
    return text == "on"


def deal_warnings(setup: Setup) -> tuple[str, ...]:
    """Those that can be told from the cards alone, with the typed text long gone."""
    return tuple(repeats(setup.hands or (), setup.rules))
