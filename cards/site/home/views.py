"""The home page, the ways from it to a game of War, and the pages that stand alone."""

from django.db import DatabaseError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from cards.engine.options import OPTIONS
from cards.models import Run
from cards.site.errors import TEXT
from cards.site.forms import OFFERED_PRESETS, note_what_is_ignored
from cards.site.http import Request
from cards.site.jobs.queue import QUEUE_KEY
from cards.site.play.record import load_record
from cards.site.play.table import WarTable
from cards.site.play.views import DEVICE, SOLO

from .forms import RULE_FIELDS, PlayForm, TableForm, TogetherForm
from .sitting_down import last_choices, remember_choices, sit_down, with_link, without_rules


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    form = PlayForm(with_link(request, last_choices(request.session, "solo")))
    note_what_is_ignored(request, form)
    return _home(request, form)


def _home(request: Request, form: PlayForm) -> HttpResponse:
    return render(request, "home/home.html", {"form": form, "record": load_record(request.session)})


@require_POST
def unusual(request: Request) -> HttpResponse:
    """The words beside Play, asked for whenever a choice changes."""
    rules = {name: request.POST[name] for name in RULE_FIELDS if name in request.POST}
    return render(request, "home/_choices.html#names", {"form": TableForm(rules)})


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: Request) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    data = request.POST.dict()
    is_from_a_run = "name" not in data  # "Play these rules", on a run's page, has no names.
    if is_from_a_run:
        data |= without_rules(last_choices(request.session, "solo"))
    form = PlayForm(data)
    if not form.is_valid():
        return _home(request, form)
    response = sit_down(request, SOLO, WarTable.begin(form.setup, form.seats()))
    if not is_from_a_run:
        remember_choices(request.session, form.filled_in(), "solo")
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def together(request: Request) -> HttpResponse:
    if request.method != "POST":
        form = TogetherForm(with_link(request, last_choices(request.session, "together")))
        note_what_is_ignored(request, form)
    elif (form := TogetherForm(request.POST.dict())).is_valid():
        response = sit_down(request, DEVICE, WarTable.begin(form.setup, form.seats()))
        remember_choices(request.session, form.filled_in(), "together")
        return response
    return render(request, "home/together.html", {"form": form})


@require_safe
def rules(request: Request) -> HttpResponse:
    context = {"options": OPTIONS, "presets": OFFERED_PRESETS.values()}
    return render(request, "home/rules.html", context)


@require_safe
def robots(request: Request) -> HttpResponse:
    return render(request, "home/robots.txt", content_type=TEXT)


@require_safe
@never_cache
def health(request: Request) -> HttpResponse:
    try:
        Run.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", TEXT, 503)
    if (queue := request.META.get(QUEUE_KEY)) and not queue.can_do_jobs():
        return HttpResponse("No worker process can start.\n", TEXT, 503)
    return HttpResponse("ok\n", TEXT)
