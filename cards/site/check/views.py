"""Explaining averages, or one deal. An answer's address holds its whole question."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from cards.checker.answers import explain
from cards.checker.questions import LABELS, NO_WINNER, Question
from cards.engine.notation import write_cards
from cards.engine.options import OPTIONS, spell
from cards.engine.reader.notes import NOTE_KEYS, Notes
from cards.inputs.setups import deal_warnings
from cards.site import links
from cards.site.envelope import checked
from cards.site.forms.query import as_form_data, envelope_for, note_unused_switches
from cards.site.http import Request
from cards.site.sharing import public_link

from .addresses import VERSION, game_links
from .forms import AveragesForm, OneDealForm

FIGURE_NAMES = {name: name.replace("_", "-") for name in LABELS}  # As a link spells them.
LINK_NAMES = ["games", "winner", *FIGURE_NAMES.values(), "counting", "hand", *NOTE_KEYS, "v"]
LINK_NAMES += [option.name for option in OPTIONS]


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
        context["answer"] = answer = explain(form.question)
        context["findings"] = [(f, f.game and game_links(f.game)) for f in answer.findings]
        context["meant"] = urlencode(form.question.spelled)
        notes = Notes.restore(form.typed.notes.save(), dict(query.lists()))
        for warning in notes.sentences + deal_warnings(form.setup):
            messages.warning(request, warning)
        whole = _answer_url(request.path, form.question, notes)
        context["share"] = public_link(request, whole) if envelope.is_whole else None
    return render(request, page, context)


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
    if "counting" in question.spelled:
        query.append(("counting", question.spelled["counting"]))
    query += [("hand", write_cards(hand)) for hand in question.setup.hands or ()]
    query += links.notes_query(notes)
    return f"{path}?{urlencode(checked([*query, ('v', str(VERSION))]))}"
