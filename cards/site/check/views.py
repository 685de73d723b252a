"""Help for someone who has written a War program. An answer's address holds its whole question."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from cards import limits
from cards.checker.answers import Answer, from_averages, from_one_deal
from cards.checker.questions import LABELS, NO_WINNER, Question
from cards.engine.notation import write_cards
from cards.engine.options import OPTIONS, spell
from cards.engine.reader.notes import NOTE_KEYS, Notes
from cards.inputs.setups import deal_warnings
from cards.site import links
from cards.site.envelope import checked
from cards.site.forms.query import (
    as_form_data,
    envelope_for,
    note_unused_switches,
)
from cards.site.http import Request
from cards.site.sharing import public_link
from cards.text import listed

from .cases import game_links
from .forms import AveragesForm, OneDealForm, QuestionForm

F = TypeVar("F", bound=QuestionForm)

VERSION = 1  # Of the checker's links.
FIGURE_NAMES = {name: name.replace("_", "-") for name in LABELS}  # As a link spells them.
LINK_NAMES = ["games", "winner", *FIGURE_NAMES.values(), "counting", "hand", *NOTE_KEYS, "v"]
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
        form = kind(request.POST.dict())
        if not form.is_valid():
            return render(request, page, {"form": form})
        _pass_on_what_was_read(request, form)
        return redirect(_answer_url(request.path, form.question, form.typed.notes))
    query = request.GET
    figures = {name: query.get(spelled, "") for name, spelled in FIGURE_NAMES.items()}
    data = as_form_data(query, preset="classic", **figures)
    form = kind(data)
    envelope = envelope_for(form, query, "counting", checked_names=LINK_NAMES, version=VERSION)
    note_unused_switches(request, form)
    context: dict[str, Any] = {"form": form, "doubt": " ".join(envelope.notes)}
    if "battles" not in query:  # Nothing is asked yet, so nothing is wrong yet.
        form.errors.clear()
        for field in form.fields.values():
            field.widget.attrs.pop("autofocus", None)
    elif form.is_valid():
        context |= _shown(answer(form))
        notes = Notes.restore(form.typed.notes.save(), dict(query.lists()))
        for warning in notes.sentences + deal_warnings(form.setup):
            messages.warning(request, warning)
        whole = _answer_url(request.path, form.question, notes)
        context["answer_link"] = public_link(request, whole) if envelope.is_whole else None
    return render(request, page, context)


def _pass_on_what_was_read(request: Request, form: QuestionForm) -> None:
    if isinstance(form, AveragesForm) and form.picked:
        messages.info(request, f"Picked out of your text: {form.picked_in_words()}.")
    if isinstance(form, AveragesForm) and form.doubtful:
        unclear = f"Your text does not make the {listed(form.doubtful)} clear"
        messages.warning(request, f"{unclear}. You can type what is missing below.")


def _answer_url(path: str, question: Question, notes: Notes) -> str:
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
    if "counting" in question.meant:
        query.append(("counting", question.meant["counting"]))
    query += [("hand", write_cards(hand)) for hand in question.setup.hands or ()]
    query += links.notes_query(notes)
    return f"{path}?{urlencode(checked([*query, ('v', str(VERSION))]))}"


def _shown(answer: Answer) -> dict[str, Any]:
    findings = [(each, game_links(each.game) if each.game else None) for each in answer.findings]
    deals = f"{reverse('check-deals')}?{urlencode(answer.question.meant)}"
    return {"answer": answer, "house_rules": findings, "deals_link": deals.rstrip("?")}
