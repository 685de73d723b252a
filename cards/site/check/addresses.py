"""How the checker's links spell cards, games and a faulty battle. They hold this for ever."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from string import ascii_letters

from django.urls import reverse
from django.utils.http import urlencode

from cards.checker.counting import Counting, Counts, spelled
from cards.checker.judging import Step
from cards.checker.log import LONGEST_LINE, BareCard, Held, Position, all_cards
from cards.engine import Rules, Setup, WarError
from cards.engine.card import JOKER, Hand
from cards.engine.errors import damaged
from cards.engine.options import OPTIONS
from cards.engine.rules import new_cards
from cards.site import links
from cards.site.envelope import Query, checked

VERSION = 1
BATTLE_NAMES = ["at", "before", "after", "end", "wars", "ties", "counting", "v"]
BATTLE_NAMES += [option.name for option in OPTIONS]

# The letters follow a new deck, and 0 is a joker. A card with no suit is its value.
_DECK = new_cards(Rules(jokers=True))
_CARD_OF = dict(zip(ascii_letters + "0", _DECK, strict=False))
_CARD_OF |= {str(value): BareCard(value, None) for value in range(2, JOKER)}
_SIGN_OF = {card: sign for sign, card in _CARD_OF.items()}


def game_links(setup: Setup) -> dict[str, str]:
    trace = f"{reverse('trace-txt')}?{urlencode(checked(links.game_query(setup)))}"
    return {"replay": links.replay_url(setup), "trace": trace}


def read_hand(text: str) -> Hand:
    with damaged("hand"):
        return tuple(_CARD_OF[sign] for sign in re.findall(r"1?.", text))


def battle_query(step: Step, rules: Rules, counting: Counting) -> Query:
    values = {
        "at": _joined([step.game, step.battle, step.line]),
        "before": _written(step.before),
        "after": step.after and _written(step.after),
    }
    if step.end is not None:  # Only then do the game's earlier battles matter.
        values["end"] = _joined(step.end) or "."
        values["wars"] = _joined(_by_depth(step.counts.by_wars))
        values["ties"] = _joined(_by_depth(step.counts.by_ties))
    query = [(name, str(value)) for name, value in values.items() if value]
    return checked([*query, *spelled(rules, counting).items(), ("v", str(VERSION))])


def read_battle(given: Mapping[str, str]) -> Step:
    with damaged("battle"):
        game, battle, line = _numbers(given["at"])
        before = _read_position(given["before"])
        after = _read_position(given["after"]) if "after" in given else None
        end = _numbers(given["end"]) if "end" in given else None
        depths = (dict(enumerate(_numbers(given.get(name, "")), 1)) for name in ("wars", "ties"))
        counts = Counts(battle - 1, *map(Counter, depths))
    step = Step(game, line, before, after, end, counts)
    if not step.is_deal and len(all_cards(before)) > len(_DECK):
        raise WarError("A battle cannot start with more cards than a deck has.")
    return step


def _written(position: Position) -> str:
    return "-".join(f"{_signs(stack)}.{_signs(pile)}".removesuffix(".") for stack, pile in position)


def _signs(cards: Hand) -> str:
    return "".join(_SIGN_OF[card] for card in cards)


def _read_position(text: str) -> Position:
    if len(text) > LONGEST_LINE:
        raise WarError("The hands are too long.")
    one, two = (Held(*map(read_hand, hand.split("."))) for hand in text.split("-"))
    return one, two


def _by_depth(battles: Counter[int]) -> list[int]:
    return [battles[depth] for depth in range(1, max(battles, default=0) + 1)]


def _joined(numbers: Iterable[int]) -> str:
    return ".".join(map(str, numbers))


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number in text.split(".") if number)
