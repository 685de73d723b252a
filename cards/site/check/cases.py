"""All the test deals for a choice of rules, as a page and as files."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from cards.checker import handout
from cards.checker.cases import Case, cases_for
from cards.checker.counting import WAYS, WAYS_IN_WORDS, Counting, read_counting
from cards.engine import Setup, WarError
from cards.engine.describing import rules_in_brief
from cards.site import links
from cards.site.envelope import checked
from cards.site.errors import TEXT
from cards.site.forms.query import as_form_data, envelope_for, note_what_is_ignored
from cards.site.forms.rules import RulesForm
from cards.site.http import Request, download

COUNTING_FIELDS = {f"count-{figure.replace('_', '-')}": figure for figure in WAYS}


class CountingForm(RulesForm):
    """Rules and ways of counting. A link may give all the ways at once, as `counting`."""

    counting: Counting

    def __init__(self, data: dict[str, str]) -> None:
        super().__init__(data)
        for name, figure in COUNTING_FIELDS.items():
            self.fields[name] = forms.ChoiceField(
                label=f"Counting {figure.replace('_', ' ')}",
                choices=[(way, WAYS_IN_WORDS[way].capitalize()) for way in WAYS[figure]],
                required=False,
            )

    def counting_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in COUNTING_FIELDS]

    def clean(self) -> None:
        super().clean()
        ways = [self.cleaned_data.get(name, "") for name in COUNTING_FIELDS]
        try:
            self.counting = read_counting(self.data.get("counting") or ",".join(ways))
        except WarError as error:
            self.add_error(None, str(error))
        else:
            self.data = {**self.data, **dict(zip(COUNTING_FIELDS, self.counting, strict=True))}


def game_links(setup: Setup) -> dict[str, str]:
    trace = f"{reverse('trace-txt')}?{urlencode(checked(links.game_query(setup)))}"
    return {"replay": links.replay_url(setup), "trace": trace}


def case_shown(case: Case, counting: Counting) -> dict[str, Any]:
    return {
        "case": case,
        "result": handout.labelled_result(case.result(counting)),
        "links": game_links(case.setup),
    }


@require_safe
def page(request: Request) -> HttpResponse:
    form = CountingForm(as_form_data(request.GET))
    note_what_is_ignored(request, form, "counting")
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        rules = form.setup.rules
        context["cases"] = [case_shown(case, form.counting) for case in cases_for(rules)]
        context["rules"] = rules_in_brief(rules)
    return render(request, "check/cases.html", context)


@require_safe
def file(request: Request, kind: str) -> HttpResponse:
    form = CountingForm(as_form_data(request.GET))
    envelope_for(form, request.GET, "counting").require_exact()
    if not form.is_valid():
        raise WarError(" ".join(str(error) for errors in form.errors.values() for error in errors))
    text = handout.written(kind, form.setup.rules, form.counting)
    response = HttpResponse(text, "application/json" if kind == "json" else TEXT)
    return download(response, f"war-test-deals.{kind}")
