"""A student runs a handful of test deals, types what came out, and is told what that shows."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from cards.checker.cases import Case
from cards.checker.counting import Counting, Result
from cards.checker.diagnosis import diagnose
from cards.checker.handout import labelled_result
from cards.engine import Game
from cards.engine.describing import rules_in_brief
from cards.engine.notation import write_cards
from cards.limits import MAX_FIGURE
from cards.narration.trace import text_lines
from cards.site.forms.fields import NUMERIC
from cards.site.forms.query import as_form_data, envelope_for
from cards.site.http import Request
from cards.site.sharing import public_link

from . import deal_links
from .cases import CountingForm, case_shown
from .deal_links import NO_RESULT


def _count_field(label: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=0, max_value=MAX_FIGURE, required=False, widget=NUMERIC
    )


class ResultForm(forms.Form):
    """What a program gave on one deal. It is left empty if the deal was not run."""

    winner = forms.ChoiceField()  # Its choices depend on the number of players.
    battles = _count_field("Battles")
    wars = _count_field("Wars")
    double_wars = _count_field("Double wars")

    def __init__(self, data: Mapping[str, Any], place: int, case: Case) -> None:
        super().__init__(data, prefix=str(place), label_suffix="")
        self.case = case
        players = [(str(n), f"Player {n}") for n in range(1, case.setup.rules.players + 1)]
        others = [("0", "A draw"), (NO_RESULT, "It crashed or never ended")]
        self.fields["winner"] = forms.ChoiceField(
            label="Winner", choices=[("", "Choose"), *players, *others], required=False
        )

    def clean(self) -> None:
        if self.has_changed() and self.cleaned_data.get("winner") != NO_RESULT:
            for name, value in list(self.cleaned_data.items()):
                if value in ("", None):
                    self.add_error(name, "Fill this in too.")

    def result(self) -> Result | None:
        if self.cleaned_data["winner"] == NO_RESULT:
            return None
        return Result(*(int(self.cleaned_data[name]) for name in Result._fields))


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: Request) -> HttpResponse:
    form = CountingForm(as_form_data(request.GET))
    envelope = envelope_for(
        form, request.GET, checked_names=deal_links.NAMES, version=deal_links.VERSION
    )
    context: dict[str, Any] = {"form": form, "doubt": " ".join(envelope.notes)}
    if not form.is_valid():
        return render(request, "check/deals.html", context)

    rules, is_posted = form.setup.rules, request.method == "POST"
    cases = envelope.read(lambda opened: deal_links.read_cases(opened.query, rules))
    data = request.POST if is_posted else deal_links.read_results(request.GET)
    rows = [ResultForm(data, place, case) for place, case in enumerate(cases)]
    context |= {"rows": rows, "rules": rules_in_brief(rules), "as_list": _as_list(cases)}
    if not all(row.is_valid() for row in rows):
        wrong = next(row for row in rows if row.errors)
        context["problem"] = f"Please check your result for deal {rows.index(wrong) + 1}."
    elif gave := {place: row.result() for place, row in enumerate(rows) if row.has_changed()}:
        url = deal_links.answer_url(cases, form.counting, gave)
        if is_posted:
            return redirect(url)
        context["finding"] = _finding(cases, form.counting, gave)
        context["share"] = public_link(request, url) if envelope.is_whole else None
    elif is_posted:
        context["problem"] = "Type what your program gave for at least one deal."
    return render(request, "check/deals.html", context)


def _as_list(cases: list[Case]) -> str:
    deals = ([write_cards(hand) for hand in case.setup.deal()] for case in cases)
    return "[\n" + ",\n".join(f"  {json.dumps(deal)}" for deal in deals) + "\n]"


def _finding(
    cases: list[Case], counting: Counting, gave: dict[int, Result | None]
) -> dict[str, Any]:
    tried = [(cases[place], result) for place, result in gave.items()]
    diagnosis = diagnose(cases[0].setup.rules, counting, tried)
    finding: dict[str, Any] = {
        "diagnosis": diagnosis,
        "run": len(gave),
        "not_run": len(cases) - len(gave),
        "wrong": [
            place + 1 for place, result in gave.items() if result != cases[place].result(counting)
        ],
    }
    if diagnosis.case:
        number = finding["wrong"][0]
        result = gave[number - 1]
        finding |= case_shown(diagnosis.case, counting)
        finding["number"] = number
        finding["gave"] = labelled_result(result) if result else "No result."
        finding["trace"] = "\n".join(text_lines(Game(diagnosis.case.setup)))
    return finding
