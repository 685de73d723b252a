"""What the views share."""

from typing import TypeVar

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header
from django_htmx.middleware import HtmxDetails

from .sessions import SessionStore

R = TypeVar("R", bound=HttpResponseBase)

CSV = "text/csv; charset=utf-8"


class Request(HttpRequest):
    htmx: HtmxDetails
    session: SessionStore


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def download(response: R, filename: str) -> R:
    response["Content-Disposition"] = str(content_disposition_header(True, filename))
    return response
