"""The test deals for a choice of rules, as a page and as files."""

import re
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from cards.checker import handout
from cards.checker.cases import Case, cases_for, holds_under_every_pickup
from cards.checker.counting import Counting, Result
from cards.engine import Outcome, Rules, Setup, WarError
from cards.engine.describing import rules_in_brief
from cards.engine.errors import read_whole
from cards.engine.game import cut_short
from cards.engine.options import OPTIONS
from cards.engine.rules import pickup_is_fixed
from cards.limits import MAX_FIGURE
from cards.site.errors import TEXT
from cards.site.forms.query import as_form_data, envelope_for, note_unused_switches
from cards.site.http import Request, download

from .addresses import VERSION, game_links, read_hand
from .forms import CountingForm

# A stored link may hold deals of its own, each with what a student's program gave.
LINK_NAMES = ["counting", "deal", "gave", "v", *(option.name for option in OPTIONS)]
MOST_DEALS = 20
MOST_BATTLES = 100
NO_FIGURES = {"skipped": "It was not run.", "nothing": "It crashed or never ended."}


@require_safe
def page(request: Request) -> HttpResponse:
    form = CountingForm(as_form_data(request.GET))
    envelope = envelope_for(form, request.GET, checked_names=LINK_NAMES, version=VERSION)
    note_unused_switches(request, form)
    context: dict[str, Any] = {"form": form, "doubt": " ".join(envelope.notes)}
    if form.is_valid():
        rules, counting = form.setup.rules, form.counting
        stored = envelope.read(lambda opened: _stored(opened.query, rules, counting))
        context["cases"] = stored or [_shown(case, counting) for case in cases_for(rules)]
        context["rules"] = rules_in_brief(rules)
    return render(request, "check/cases.html", context)


def _shown(case: Case, counting: Counting, gave: str = "") -> dict[str, Any]:
    result = str(case.result(counting))
    return {"case": case, "result": result, "gave": gave, "links": game_links(case.setup)}


def _stored(query: QueryDict, rules: Rules, counting: Counting) -> list[dict[str, Any]]:
    deals, results = query.getlist("deal"), iter(query.getlist("gave"))
    if len(deals) > MOST_DEALS:
        raise WarError(f"A link may hold at most {MOST_DEALS} deals.")
    cases = [_read_case(deal, rules) for deal in deals]
    return [_shown(case, counting, _read_result(next(results, "skipped"))) for case in cases]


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


@require_safe
def file(request: Request, kind: str) -> HttpResponse:
    form = CountingForm(as_form_data(request.GET))
    envelope_for(form, request.GET, "counting").require_exact()
    if not form.is_valid():
        raise WarError(" ".join(str(error) for errors in form.errors.values() for error in errors))
    text = handout.written(kind, form.setup.rules, form.counting)
    response = HttpResponse(text, "application/json" if kind == "json" else TEXT)
    return download(response, f"war-test-deals.{kind}")
