"""What the views share."""

from typing import TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from cards.deals.setups import deal_warnings
from cards.forms.study import DealForm
from cards.web.sessions import SessionStore

R = TypeVar("R", bound=HttpResponseBase)

CSV = "text/csv; charset=utf-8"


class Request(HttpRequest):
    htmx: HtmxDetails
    session: SessionStore


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def go_to(request: Request, url: str) -> HttpResponse:
    """Send the whole page elsewhere, whether or not htmx asked."""
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def download(response: R, filename: str) -> R:
    response["Content-Disposition"] = str(content_disposition_header(True, filename))
    return response


def pass_on_warnings(request: Request, form: DealForm) -> None:
    """Show on the next page what only the typed text could tell, such as a skipped line."""
    for warning in form.typed.warnings:
        if warning not in deal_warnings(form.setup):
            messages.warning(request, warning)


def keep_warnings(request: Request) -> None:
    """A page of progress soon replaces itself, so what it has shown must show on the next too."""
    messages.get_messages(request).used = False  # type: ignore[union-attr]
