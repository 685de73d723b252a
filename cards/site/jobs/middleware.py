"""Sends every request to a worker process, unless its view is marked as cheap."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial, update_wrapper
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import Resolver404, resolve

from cards import limits
from cards.site.errors import refusal_page
from cards.site.network import address_key
from cards.site.refusals import Busy, Refusal

from .bodies import body_size
from .queue import FULL, Places, Visitor

View = Callable[..., HttpResponseBase]

QUEUE_KEY = "war.queue"  # In the WSGI environment. Workers have none, nor has Django's test client.


def cheap(view: View) -> View:
    """For an address that takes a few milliseconds whatever is sent. The web process answers it."""
    marked = update_wrapper(partial(view), view)  # A copy, since a view may have other addresses.
    marked.is_cheap = True  # type: ignore[attr-defined]
    return marked


class JobMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response
        self._unread = UnreadAnswers()
        self._waiting_bytes = Places(limits.WAITING_BYTES)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        queue = request.META.get(QUEUE_KEY)
        if queue is None or _is_cheap(request):
            return self._get_response(request)
        address = address_key(request.META.get("REMOTE_ADDR", ""))
        visitor = Visitor(address, request.headers.get("Cookie", ""))
        try:
            with self._room_for(visitor, body_size(request)):
                response = queue.submit(visitor, _as_job(request)).result()
            return self._unread.hold(visitor, response)
        except Refusal as refusal:
            return refusal_page(request, refusal)

    @contextmanager
    def _room_for(self, visitor: Visitor, size: int) -> Iterator[None]:
        """A job's body waits in memory, and a queue full of logs would take gigabytes."""
        if size <= limits.MAX_FORM_BYTES:
            yield
            return
        if not self._waiting_bytes.take(visitor, size):
            raise Busy(FULL)
        try:
            yield
        finally:
            self._waiting_bytes.give_back(visitor, size)


def _is_cheap(request: HttpRequest) -> bool:
    try:
        return hasattr(resolve(request.path_info).func, "is_cheap")
    except Resolver404:
        return True


def _as_job(request: HttpRequest) -> Callable[[], HttpResponseBase]:
    """Only text is sent, which leaves out the server's own objects, and the queue."""
    environ = {name: value for name, value in request.META.items() if isinstance(value, str)}
    return partial(_answer, environ, request.body)


def _answer(environ: dict[str, Any], body: bytes) -> HttpResponseBase:
    """In the worker."""
    streams = {"wsgi.input": io.BytesIO(body), "wsgi.errors": sys.stderr}
    response = _django()(environ | streams, _start_response)
    response.close()  # This ends the request, and so hands back its database connection.
    return response


def _start_response(status: str, headers: object, error: object = None) -> Any:
    """WSGI asks for this, but here the response itself carries its status and headers back."""


@cache
def _django() -> WSGIHandler:
    return WSGIHandler()


class UnreadAnswers:
    """Large answers that wait in memory until a slow browser has read them."""

    def __init__(self) -> None:
        self._bytes = Places(limits.UNREAD_BYTES)

    def hold(self, visitor: Visitor, response: HttpResponse) -> HttpResponseBase:
        """As a file, which the server sends with no thread, and closes once it is read."""
        size = len(response.content)
        if size <= limits.SMALL_ANSWER_BYTES:
            return response
        if not self._bytes.take(visitor, size):
            raise Busy("Other large downloads are still going. Please try again in a moment.")
        file = _Unread(response.content, partial(self._bytes.give_back, visitor, size))
        held = FileResponse(file, status=response.status_code)
        held.headers, held.cookies = response.headers, response.cookies
        return held


class _Unread(io.BytesIO):
    def __init__(self, content: bytes, when_closed: Callable[[], None]) -> None:
        super().__init__(content)
        self._when_closed = when_closed

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._when_closed()
