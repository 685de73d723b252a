"""Refuses a body that is too large, and sends all but cheap requests to a worker process."""

import io
import sys
from collections.abc import Callable
from functools import cache, partial, update_wrapper
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin

from cards import limits
from cards.site.errors import refusal_page
from cards.site.network import address_key
from cards.site.refusals import Refusal

from .queue import QUEUE_KEY, JobQueue

View = Callable[..., HttpResponseBase]

LOG_PATH = "/check/log/"
LOG_TOO_LARGE = (
    f"A log may be at most {limits.MAX_LOG_BYTES // 2**20} MB. "
    "Let your program play fewer games, such as 20, and try again."
)
FORM_TOO_LARGE = "That was too much to send: a deal may be at most 64 KB. Please shorten it."


class TooLarge(Refusal):
    status, title = 400, "That is too large"


def cheap(view: View, when: Callable[[HttpRequest], bool] = lambda _: True) -> View:
    """For an address that takes a few milliseconds whatever is sent. The web process answers it."""
    marked = update_wrapper(partial(view), view)  # A copy, since a view may have other addresses.
    marked.is_cheap = when  # type: ignore[attr-defined]
    return marked


def cheap_if_empty(view: View) -> View:
    """For a form that takes work only once it is sent, or filled in by its address."""
    return cheap(view, lambda sent: sent.method != "POST" and not sent.META.get("QUERY_STRING"))


class JobMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        queue: JobQueue | None = request.META.get(QUEUE_KEY)
        try:
            _check_size(request)
            if queue is None or _is_cheap(request):
                return None
            address = address_key(request.META.get("REMOTE_ADDR", ""))
            with queue.turn(address, request.headers.get("Cookie", "")) as worker:
                # The body is read only now. waitress keeps a large one on disk meanwhile, as it
                # does a large answer until the browser has read it.
                return worker.run(_as_job(request))
        except Refusal as refusal:
            return refusal_page(request, refusal)


def _check_size(request: HttpRequest) -> None:
    """Django's own limit is the same for every address."""
    most, message = limits.MAX_FORM_BYTES, FORM_TOO_LARGE
    if request.path_info == LOG_PATH:
        most, message = limits.MAX_LOG_FORM_BYTES, LOG_TOO_LARGE
    length = request.headers.get("Content-Length", "")  # Django reads no more than this.
    if length.isdecimal() and int(length) > most:
        raise TooLarge(message)


def _is_cheap(request: HttpRequest) -> bool:
    try:
        view = resolve(request.path_info).func
    except Resolver404:
        return True
    return hasattr(view, "is_cheap") and view.is_cheap(request)


def _as_job(request: HttpRequest) -> Callable[[], HttpResponseBase]:
    """Only text is sent, which leaves out the server's own objects, and the queue."""
    environ = {name: value for name, value in request.META.items() if isinstance(value, str)}
    return partial(_answer, environ, request.body)


def _answer(environ: dict[str, Any], body: bytes) -> HttpResponseBase:
    """In the worker."""
    streams = {"wsgi.input": io.BytesIO(body), "wsgi.errors": sys.stderr}
    # The response itself carries its status and headers back, so nothing need start it.
    response = _django()(environ | streams, lambda *_: None)  # type: ignore[arg-type]
    response.close()  # This ends the request, and so hands back its database connection.
    return response


@cache
def _django() -> WSGIHandler:
    return WSGIHandler()
