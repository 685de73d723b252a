"""How the checker's links spell a question, a faulty battle and test deals. It cannot change."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from string import ascii_letters

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from cards.checker.cases import Case, holds_under_every_pickup
from cards.checker.counting import Counting, Counts, Result, spelled
from cards.checker.judging import Step
from cards.checker.log import LONGEST_LINE, BareCard, Held, Position, all_cards
from cards.checker.questions import LABELS, NO_WINNER, Question
from cards.engine import Outcome, Rules, Setup, WarError
from cards.engine.card import JOKER, Hand
from cards.engine.errors import damaged, read_whole
from cards.engine.game import cut_short
from cards.engine.notation import write_cards
from cards.engine.options import OPTIONS, spell
from cards.engine.reader.notes import NOTE_KEYS, Notes
from cards.engine.rules import new_cards, pickup_is_fixed
from cards.limits import MAX_FIGURE
from cards.site import links
from cards.site.envelope import Query, checked

VERSION = 1
FIGURE_NAMES = {name: name.replace("_", "-") for name in LABELS}  # As a link spells them.
_IN_EVERY_LINK = ["counting", "v", *(option.name for option in OPTIONS)]
QUESTION_NAMES = ["games", "winner", *FIGURE_NAMES.values(), "hand", *NOTE_KEYS, *_IN_EVERY_LINK]
BATTLE_NAMES = ["at", "before", "after", "end", "wars", "ties", *_IN_EVERY_LINK]
CASES_NAMES = ["deal", "gave", *_IN_EVERY_LINK]
MOST_DEALS = 20
MOST_BATTLES = 100
NO_FIGURES = {"skipped": "It was not run.", "nothing": "It crashed or never ended."}

# The letters follow a new deck, and 0 is a joker. A card with no suit is its value.
_DECK = new_cards(Rules(jokers=True))
_CARD_OF = dict(zip(ascii_letters + "0", _DECK, strict=False))
_CARD_OF |= {str(value): BareCard(value, None) for value in range(2, JOKER)}
_SIGN_OF = {card: sign for sign, card in _CARD_OF.items()}


def answer_url(path: str, question: Question, notes: Notes) -> str:
    """Classic rules that the student is sure of are written too, since absent means unsure."""
    query = [("games", str(question.games))] if question.games else []
    figures = question.figures | question.extremes
    query += [(FIGURE_NAMES[name], str(each)) for name, each in figures.items()]
    if question.winner is not None:
        query.append(("winner", "draw" if question.winner == NO_WINNER else str(question.winner)))
    for option in OPTIONS:
        value = getattr(question.rules, option.field)
        if value != option.classic or option.field in question.known - {"players"}:
            query.append((option.name, spell(value)))
    if "counting" in question.spelled:
        query.append(("counting", question.spelled["counting"]))
    query += [("hand", write_cards(hand)) for hand in question.setup.hands or ()]
    query += links.notes_query(notes)
    return f"{path}?{urlencode(checked([*query, ('v', str(VERSION))]))}"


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


def read_cases(query: QueryDict, rules: Rules) -> list[tuple[Case, str]]:
    """A stored link may hold deals of its own, each with what a student's program gave."""
    deals, results = query.getlist("deal"), iter(query.getlist("gave"))
    if len(deals) > MOST_DEALS:
        raise WarError(f"A link may hold at most {MOST_DEALS} deals.")
    return [(_read_case(deal, rules), _read_result(next(results, "skipped"))) for deal in deals]


def _read_case(text: str, rules: Rules) -> Case:
    if re.search("[1-9]", text):
        raise WarError("Each card of a test deal needs a suit.")
    setup = Setup(rules=rules, hands=tuple(map(read_hand, text.split("-"))), seed=0)
    is_short = cut_short(setup, MOST_BATTLES).play().outcome in (Outcome.WIN, Outcome.DRAW)
    if not is_short or not (pickup_is_fixed(rules) or holds_under_every_pickup(setup)):
        raise WarError("A deal is not a test deal: it is too long, or its result depends on luck.")
    return Case("A deal from this link.", setup)


def _read_result(text: str) -> str:
    if text in NO_FIGURES:
        return NO_FIGURES[text]
    figures = [read_whole(each, 0, MAX_FIGURE, "A figure") for each in text.split("-")]
    if len(figures) != len(Result._fields):
        raise WarError("A result must have four figures.")
    return str(Result(*figures))
