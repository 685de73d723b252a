"""What a program gave on test deals, as a link. It holds the deals, since ours may change."""

from string import ascii_letters

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from cards.checker.cases import Case, cases_for, holds_under_every_pickup
from cards.checker.counting import Counting, Result
from cards.engine import Outcome, Rules, Setup, WarError
from cards.engine.game import cut_short
from cards.engine.options import OPTIONS
from cards.engine.rules import house_rules, new_cards, pickup_is_fixed
from cards.site.envelope import checked

VERSION = 1
NAMES = ["counting", "deal", "gave", "v", *(option.name for option in OPTIONS)]
MOST_DEALS = 20
MOST_BATTLES = 100

# Links hold these letters for ever. They follow a new deck, and the last is a joker.
CARD_OF = dict(zip(ascii_letters + "0", new_cards(Rules(jokers=True)), strict=False))
LETTER_OF = {card: letter for letter, card in CARD_OF.items()}
NOT_RUN, NO_RESULT = "skipped", "nothing"


def answer_url(cases: list[Case], counting: Counting, gave: dict[int, Result | None]) -> str:
    """`gave` has the result of each deal that was run, by its place in `cases`."""
    query = [*house_rules(cases[0].setup.rules).items(), ("counting", ",".join(counting))]
    for place, case in enumerate(cases):
        hands = ("".join(LETTER_OF[card] for card in hand) for hand in case.setup.deal())
        figures = "-".join(map(str, gave.get(place) or [NO_RESULT]))
        query += [("deal", "-".join(hands)), ("gave", figures if place in gave else NOT_RUN)]
    return f"{reverse('check-deals')}?{urlencode(checked([*query, ('v', str(VERSION))]))}"


def read_cases(query: QueryDict, rules: Rules) -> list[Case]:
    """A link's own deals, or else today's handful."""
    todays = [case for case in cases_for(rules) if case.is_essential]
    deals = query.getlist("deal")
    if len(deals) > MOST_DEALS:
        raise WarError(f"A link may hold at most {MOST_DEALS} deals.")
    known = {case.setup: case for case in todays}
    setups = [_read_deal(deal, rules) for deal in deals]
    return [known.get(setup, Case("A test deal.", setup)) for setup in setups] or todays


def _read_deal(text: str, rules: Rules) -> Setup:
    if not set(text) <= {*CARD_OF, "-"}:
        raise WarError("A deal has a sign that stands for no card.")
    hands = tuple(tuple(CARD_OF[letter] for letter in hand) for hand in text.split("-"))
    setup = Setup(rules=rules, hands=hands, seed=0)
    is_short = cut_short(setup, MOST_BATTLES).play().outcome in (Outcome.WIN, Outcome.DRAW)
    if not is_short or not (pickup_is_fixed(rules) or holds_under_every_pickup(setup)):
        raise WarError("A deal is not a test deal: it is too long, or its result depends on luck.")
    return setup


def read_results(query: QueryDict) -> dict[str, str]:
    """As the data of the form in which they were typed."""
    data: dict[str, str] = {}
    for place, text in enumerate(query.getlist("gave")[: len(query.getlist("deal"))]):
        if text != NOT_RUN:
            names = (f"{place}-{figure}" for figure in Result._fields)
            data |= dict(zip(names, text.split("-"), strict=False))
    return data
