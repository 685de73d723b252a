"""The pages that belong to no mode."""

from django.db import DatabaseError
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cards.engine.options import OPTIONS
from cards.models import Run
from cards.simulation.reporting.wording import COUNTS
from cards.site.errors import TEXT
from cards.site.forms.rules import RulesForm
from cards.site.http import Request


@require_safe
def rules(request: Request) -> HttpResponse:
    context = {"options": OPTIONS, "presets": RulesForm().presets(), "counts": COUNTS}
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
    return HttpResponse("ok\n", TEXT)
