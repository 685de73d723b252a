"""What the views share."""

from collections.abc import Iterator
from typing import TypeVar

from django.http import HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from cards import limits
from cards.sessions import SessionStore

R = TypeVar("R", bound=HttpResponseBase)

CSV = "text/csv; charset=utf-8"
TEXT = "text/plain; charset=utf-8"


class Request(HttpRequest):
    htmx: HtmxDetails
    session: SessionStore


def go_to(request: Request, url: str) -> HttpResponse:
    """Send the whole page elsewhere, whether or not htmx asked."""
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def download(response: R, filename: str) -> R:
    response["Content-Disposition"] = str(content_disposition_header(True, filename))
    return response


def streamed(pieces: Iterator[str], content_type: str) -> StreamingHttpResponse:
    """A costly download, made as it is sent, with its place at the gate held until it ends."""

    def gated() -> Iterator[str]:
        with limits.EXPORTS.enter():
            yield ""
            yield from pieces

    content = gated()
    next(content)  # Enter the gate now, while a refusal can still be a page.
    return StreamingHttpResponse(content, content_type=content_type)


def as_form_data(query: QueryDict, **defaults: str) -> dict[str, str]:
    """A query string, which is spelled as on the command line, as the data of a deal form."""
    data = defaults | {name: str(query[name]) for name in query}
    data |= zip(("hand_1", "hand_2"), query.getlist("hand"), strict=False)
    data |= zip(("name_1", "name_2"), query.getlist("name"), strict=False)
    if query.get("shuffle-hands") == "on":
        data["shuffle_hands"] = "on"
    return data
