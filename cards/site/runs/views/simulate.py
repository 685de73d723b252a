"""The pages whose buttons start runs: the form, a comparison and the facts. And stopping one."""

import re

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from cards.engine.options import OPTION_NAMED
from cards.models import ID_PATTERN, Run
from cards.site.envelope import open_envelope
from cards.site.errors import log_refusal
from cards.site.forms import as_form_data, note_what_is_ignored
from cards.site.http import Request, address_of
from cards.site.refusals import Refusal
from cards.site.runs.forms import (
    STARTERS,
    USUAL_GAMES,
    CompareForm,
    SimulateForm,
    form_values,
    with_a_new_seed,
)
from cards.site.runs.starting import fingerprint, render_with_ticket, start_run

RECENT_RUNS = 10

# Clément Courbet's deal, from Delahaye and Mathieu's records at github.com/cristal-smac/bataille.
RECORD = (
    "8S 5S JS KS QS 10S 9S 2S 3S 7S AS 3H 7H 3D QH 7D 2H AH 2D QD 6S KH 6H KD 5H 8H",
    "10H 10D JH 8D 9H 5D 10C 7C JD JC 4S 4H 6D 4D 9D AD 4C QC 8C 3C 5C KC 2C 9C 6C AC",
)
RECORD_RULES = QueryDict("face-down=0&short=lose&pickup=latest-first")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def simulate(request: Request) -> HttpResponse:
    starter = STARTERS.get(request.POST.get("starter", ""))
    if request.method == "POST":
        form = SimulateForm(starter.fields if starter else request.POST)
    elif "from" in request.GET:
        earlier = get_object_or_404(Run, id__in=_ids_in(request.GET["from"])[:1])
        form = SimulateForm(form_values(earlier) | request.GET.dict())
    else:
        games = str(min(USUAL_GAMES, settings.WAR_MAX_GAMES))
        form = SimulateForm(as_form_data(request.GET, games=games))
        note_what_is_ignored(request, form)
    run, status = _try_to_start(request, form)
    if run and (part := request.POST.get("opens_at")):  # A fact's button names its figure.
        return redirect(f"{run.get_absolute_url()}#{slugify(part[:20])}")
    if run:
        return redirect(starter.leads_to if starter else "results", run.id)
    context = {"form": form, "starters": STARTERS, "recent": _recent_runs(request.session)}
    return render_with_ticket(request, "runs/simulate.html", context, status)


def _try_to_start(request: Request, form: SimulateForm) -> tuple[Run | None, int]:
    """The run that a posted form started; or none, and the status to show the form with."""
    if request.method != "POST" or not form.is_valid():
        return None, 200
    games = form.cleaned_data["games"]
    sent, notes = fingerprint(request), form.typed.notes
    try:
        run = start_run(
            form.setup, games, request.session, address_of(request), sent, notes, form.save()
        )
    except Refusal as refusal:
        log_refusal(request, refusal)
        form.add_error(None, str(refusal))
        return None, refusal.status
    return run, 200


@require_POST
def stop(request: Request, run_id: str) -> HttpResponse:
    run = get_object_or_404(Run, id=run_id)
    if not run.belongs_to(request.session):
        raise PermissionDenied("Only the browser that started a run can stop it.")
    run.stop()
    back = request.POST.get("back", "")  # A run can also be stopped from a comparison.
    return redirect(back if re.fullmatch(r"/compare/\w+/\w+/", back) else run)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def second_run(request: Request, run_id: str) -> HttpResponse:
    """Start a run to compare with this one, or choose one that exists."""
    run = get_object_or_404(Run, id=run_id)
    data = request.POST if request.method == "POST" else with_a_new_seed(run, request.GET.dict())
    form = CompareForm(data, run.setup)
    other, status = _try_to_start(request, form)
    link = request.GET.get("with", "")
    if other := other or _run_named_in(link, other_than=run):
        return redirect("comparison", run.id, other.id)
    open_envelope(request.GET, ("preset", "with", *OPTION_NAMED)).show_notes(request)
    recent = [each for each in _recent_runs(request.session) if each != run]
    context = {"run": run, "form": form, "recent": recent, "link": link}
    return render_with_ticket(request, "runs/compare.html", context, status)


def _recent_runs(session: SessionBase) -> list[Run]:
    if "visitor" not in session:
        return []
    runs = Run.objects.filter(visitor=session["visitor"]).defer("packed_tally")
    runs = runs.order_by("-created")
    # However old, one that is still going counts against its owner, who must be able to stop it.
    going = list(runs.running())
    return going + [run for run in runs[:RECENT_RUNS] if run not in going]


def _run_named_in(link: str, other_than: Run) -> Run | None:
    return Run.objects.filter(id__in=_ids_in(link)).exclude(id=other_than.id).first()


def _ids_in(link: str) -> list[str]:
    return re.findall(ID_PATTERN, link[:300].lower())


@require_safe
@never_cache
def facts(request: Request) -> HttpResponse:
    """The figures stand in the template, and tests hold them to the engine."""
    context = {"record": RECORD, "record_rules": RECORD_RULES}
    return render_with_ticket(request, "runs/facts.html", context)
