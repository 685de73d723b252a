"""Help for someone who has written a War program. An answer's address holds its whole question."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_safe

from cards import limits
from cards.checker import handout
from cards.checker.answers import Answer, from_averages, from_one_deal
from cards.checker.cases import Case
from cards.checker.explanations import GUESSED_RULES
from cards.checker.questions import NO_WINNER, Question
from cards.checker.wording import result_in_words, sentence
from cards.engine import Setup, WarError
from cards.engine.describing import rules_in_brief
from cards.engine.notation import write_cards
from cards.engine.options import OPTIONS, spell
from cards.site import links
from cards.site.envelope import checked
from cards.site.errors import TEXT
from cards.site.forms.query import (
    as_form_data,
    envelope_for,
    note_unused_switches,
    note_what_is_ignored,
)
from cards.site.forms.rules import RulesForm
from cards.site.http import Request, download
from cards.site.sharing import public_link

from .forms import AveragesForm, OneDealForm, QuestionForm

F = TypeVar("F", bound=QuestionForm)

VERSION = 1  # Of the checker's links.
LINK_NAMES = ["games", "winner", "battles", "wars", "double-wars", "hand", "v"]
LINK_NAMES += [option.name for option in OPTIONS]


@require_http_methods(["GET", "HEAD", "POST"])
def averages(request: Request) -> HttpResponse:
    if request.method != "POST" and "hand" in request.GET:
        return redirect(f"{reverse('check-deal')}?{request.GET.urlencode()}")
    return _ask(request, AveragesForm, "check/averages.html", lambda f: from_averages(f.question))


@require_http_methods(["GET", "HEAD", "POST"])
def one_deal(request: Request) -> HttpResponse:
    return _ask(request, OneDealForm, "check/deal.html", _answer_one_deal)


def _answer_one_deal(form: OneDealForm) -> Answer:
    form.search.play(limits.CHECK_STEPS)
    return from_one_deal(form.search)


def _ask(request: Request, kind: type[F], page: str, answer: Callable[[F], Answer]) -> HttpResponse:
    if request.method == "POST":
        form = kind(request.POST)
        if not form.is_valid():
            return render(request, page, {"form": form})
        _pass_on_what_was_read(request, form)
        return redirect(_answer_url(request.path, form.question))
    query = request.GET
    data = as_form_data(query, preset="classic", double_wars=query.get("double-wars", ""))
    form = kind(data)
    envelope = envelope_for(form, query, checked_names=LINK_NAMES, version=VERSION)
    note_unused_switches(request, form)
    context: dict[str, Any] = {"form": form, "doubt": " ".join(envelope.notes)}
    if "battles" not in query:  # Nothing is asked yet, so nothing is wrong yet.
        form.errors.clear()
        for field in form.fields.values():
            field.widget.attrs.pop("autofocus", None)
    elif form.is_valid():
        context |= _shown(answer(form))
        whole = _answer_url(request.path, form.question)
        context["share"] = public_link(request, whole) if envelope.is_whole else None
    return render(request, page, context)


def _pass_on_what_was_read(request: Request, form: QuestionForm) -> None:
    if isinstance(form, AveragesForm) and form.picked:
        messages.info(request, f"Picked out of your text: {form.picked_in_words()}.")
    for warning in form.typed.warnings:
        messages.warning(request, warning)


def _answer_url(path: str, question: Question) -> str:
    """Classic rules that the student is sure of are written too, since absent means unsure."""
    query = [("games", str(question.games))] if question.games else []
    query += [(name.replace("_", "-"), str(each)) for name, each in question.figures.items()]
    if question.winner is not None:
        query.append(("winner", "draw" if question.winner == NO_WINNER else str(question.winner)))
    for option in OPTIONS:
        value = getattr(question.rules, option.field)
        if value != option.classic or option.field in question.known & {*GUESSED_RULES}:
            query.append((option.name, spell(value)))
    query += [("hand", write_cards(hand)) for hand in question.setup.hands or ()]
    return f"{path}?{urlencode(checked([*query, ('v', str(VERSION))]))}"


def _shown(answer: Answer) -> dict[str, Any]:
    findings = [(each, _game_links(each.game) if each.game else None) for each in answer.findings]
    return {"answer": answer, "findings": findings}


def _game_links(setup: Setup) -> dict[str, str]:
    trace = f"{reverse('trace-txt')}?{urlencode(checked(links.game_query(setup)))}"
    return {"replay": links.replay_url(setup), "trace": trace}


@require_safe
def cases(request: Request) -> HttpResponse:
    form = RulesForm(as_form_data(request.GET))
    note_what_is_ignored(request, form)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        chosen = handout.cases_asked_for(form.setup.rules, form.given())
        context |= {"cases": list(map(_case_shown, chosen)), "query": urlencode(form.given())}
        context["rules"] = rules_in_brief(form.setup.rules)
    return render(request, "check/cases.html", context)


def _case_shown(case: Case) -> dict[str, Any]:
    result = sentence(result_in_words(case.result()))
    return {"case": case, "result": result, "links": _game_links(case.setup)}


@require_safe
def cases_file(request: Request, kind: str) -> HttpResponse:
    form = RulesForm(as_form_data(request.GET))
    envelope_for(form, request.GET).require_exact()
    if not form.is_valid():
        raise WarError(" ".join(str(error) for errors in form.errors.values() for error in errors))
    text = handout.written(kind, form.setup.rules, form.given())
    response = HttpResponse(text, "application/json" if kind == "json" else TEXT)
    return download(response, f"war-test-deals.{kind}")
