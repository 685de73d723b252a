"""The checker's pages. A log is never stored, and an answer's address holds its whole question."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_safe

from cards.checker.answers import explain
from cards.checker.cases import Case, cases_for, handout
from cards.checker.counting import Counting
from cards.checker.judging import Fault, judge
from cards.checker.log import Held, Position
from cards.engine import Card, WarError
from cards.engine.describing import rules_in_brief
from cards.engine.reader.notes import Notes
from cards.inputs.setups import deal_warnings
from cards.limits import MAX_LOG_BYTES
from cards.site.envelope import ASK_AGAIN, BrokenLink
from cards.site.errors import TEXT
from cards.site.forms import as_form_data, envelope_for, note_unused_switches
from cards.site.http import Request, download
from cards.site.jobs.middleware import LOG_TOO_LARGE
from cards.site.sharing import public_link

from . import addresses
from .addresses import VERSION
from .forms import AveragesForm, CountingForm, LogForm, OneDealForm


@require_http_methods(["GET", "HEAD", "POST"])
def averages(request: Request) -> HttpResponse:
    if request.method != "POST" and "hand" in request.GET:
        return redirect(f"{reverse('check-deal')}?{request.GET.urlencode()}")
    return _ask(request, AveragesForm, "check/averages.html")


@require_http_methods(["GET", "HEAD", "POST"])
def one_deal(request: Request) -> HttpResponse:
    return _ask(request, OneDealForm, "check/deal.html")


def _ask(request: Request, kind: type[AveragesForm | OneDealForm], page: str) -> HttpResponse:
    if request.method == "POST":
        form = kind(request.POST.dict())
        if not form.is_valid():
            return render(request, page, {"form": form})
        if isinstance(form, AveragesForm):
            messages.info(request, " ".join(form.about_paste))
        return redirect(addresses.answer_url(request.path, form.question, form.typed.notes))
    query = request.GET
    figures = {name: query.get(spelled, "") for name, spelled in addresses.FIGURE_NAMES.items()}
    data = as_form_data(query, preset="classic", **figures)
    form = kind(data)
    envelope = envelope_for(
        form, query, "counting", checked_names=addresses.QUESTION_NAMES, version=VERSION
    )
    note_unused_switches(request, form)
    context: dict[str, Any] = {"form": form, "doubt": " ".join(envelope.notes)}
    if "battles" not in query:  # Nothing is asked yet, so nothing is wrong yet.
        form.errors.clear()
        for field in form.fields.values():
            field.widget.attrs.pop("autofocus", None)
    elif form.is_valid():
        context["answer"] = answer = explain(form.question)
        context["findings"] = [
            (f, f.game and addresses.game_links(f.game)) for f in answer.findings
        ]
        context["meant"] = urlencode(form.question.spelled)
        notes = Notes.restore(form.typed.notes.save(), dict(query.lists()))
        for warning in notes.sentences + deal_warnings(form.setup):
            messages.warning(request, warning)
        whole = addresses.answer_url(request.path, form.question, notes)
        context["share"] = public_link(request, whole) if envelope.is_whole else None
    return render(request, page, context)


@require_http_methods(["GET", "HEAD", "POST"])
def log(request: Request) -> HttpResponse:
    context: dict[str, Any] = {"most_bytes": MAX_LOG_BYTES, "too_large": LOG_TOO_LARGE}
    if request.method == "POST":
        form = LogForm(request.POST.dict(), request.FILES)
        if form.is_valid():
            context |= _ruling_shown(request, form)
    else:
        form = LogForm(as_form_data(request.GET))
        context |= _link_shown(request, form)
    return render(request, "check/log.html", context | {"form": form})


def _ruling_shown(request: Request, form: LogForm) -> dict[str, Any]:
    ruling = form.ruling
    verdict, *remarks = ruling.answer
    shown = {
        "answer": {"headline": verdict, "remarks": remarks, "is_good": ruling.verdict == "right"},
        "rules": ruling.rules,
        "first": _hands(ruling.first_position),
    }
    if fault := ruling.fault:
        shown |= _fault_shown(fault)
        # A link cannot show what takes more than one battle to see, such as the same deal twice.
        if judge(fault.step, ruling.rules, ruling.counting):
            query = addresses.battle_query(fault.step, ruling.rules, ruling.counting)
            shown["share"] = public_link(request, f"{request.path}?{urlencode(query)}")
    return shown


def _link_shown(request: Request, form: LogForm) -> dict[str, Any]:
    envelope = envelope_for(
        form, request.GET, checked_names=addresses.BATTLE_NAMES, version=VERSION
    )
    if not request.GET.keys() & {"check", "before"}:
        return {"doubt": " ".join(envelope.notes)}
    envelope.require_exact()  # A hand that was cut short would look like cards that vanished.
    if not form.is_valid():
        raise BrokenLink(f"The rules in this link are wrong. {ASK_AGAIN}")
    rules = form.setup.rules
    step = envelope.read(lambda opened: addresses.read_battle(opened.given))
    fault = judge(step, rules, form.counting)
    if not fault:
        return {"answer": {"headline": "The battle in this link is right.", "is_good": True}}
    answer = {
        "asked": f"From a program’s log. {rules_in_brief(rules)}.",
        "headline": fault.headline,
        "remarks": fault.facts,
    }
    return {"answer": answer, "rules": rules, **_fault_shown(fault)}


def _fault_shown(fault: Fault) -> dict[str, Any]:
    step = fault.step
    return {
        "step": step,
        "before": _hands(step.before),
        "expected": fault.expected and _hands(fault.expected, step.after),
        "after": step.after and _hands(step.after, fault.expected),
    }


def _hands(position: Position, other: Position | None = None) -> list[dict[str, Any]]:
    return [_hand(*pair) for pair in zip(position, other or position, strict=True)]


def _hand(held: Held, other: Held) -> dict[str, Any]:
    """The stack and the pile, with a mark on each card that the other hand lacks."""
    left = Counter(other.cards)

    def is_marked(card: Card) -> bool:
        left[card] -= 1
        return left[card] < 0

    parts = [[(card, is_marked(card)) for card in part] for part in held]
    return {"count": len(held.cards), "parts": parts, "has_marks": bool(-left)}


@require_safe
def cases(request: Request) -> HttpResponse:
    form = CountingForm(as_form_data(request.GET))
    envelope = envelope_for(form, request.GET, checked_names=addresses.CASES_NAMES, version=VERSION)
    note_unused_switches(request, form)
    context: dict[str, Any] = {"form": form, "doubt": " ".join(envelope.notes)}
    if form.is_valid():
        rules, counting = form.setup.rules, form.counting
        stored = envelope.read(lambda opened: addresses.read_cases(opened.query, rules))
        shown = stored or [(case, "") for case in cases_for(rules)]
        context["cases"] = [_case_shown(case, counting, gave) for case, gave in shown]
        context["rules"] = rules_in_brief(rules)
    return render(request, "check/cases.html", context)


def _case_shown(case: Case, counting: Counting, gave: str) -> dict[str, Any]:
    result = str(case.result(counting))
    return {"case": case, "result": result, "gave": gave, "links": addresses.game_links(case.setup)}


@require_safe
def cases_file(request: Request, kind: str) -> HttpResponse:
    form = CountingForm(as_form_data(request.GET))
    envelope_for(form, request.GET, "counting").require_exact()
    if not form.is_valid():
        raise WarError(" ".join(str(error) for errors in form.errors.values() for error in errors))
    text = handout(kind, form.setup.rules, form.counting)
    response = HttpResponse(text, "application/json" if kind == "json" else TEXT)
    return download(response, f"war-test-deals.{kind}")
