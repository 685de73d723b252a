"""Sends every request to a worker process, unless its view is marked as cheap."""

from collections.abc import Callable
from functools import partial, update_wrapper

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import Resolver404, resolve

from cards.site.addresses import address_key
from cards.site.errors import refusal_page
from cards.site.refusals import Refusal

from .places import Visitor
from .requests import as_job
from .unread import UnreadAnswers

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

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        queue = request.META.get(QUEUE_KEY)
        if queue is None or _is_cheap(request):
            return self._get_response(request)
        address = address_key(request.META.get("REMOTE_ADDR", ""))
        visitor = Visitor(address, request.headers.get("Cookie", ""))
        try:
            response = queue.submit(visitor, as_job(request)).result()
            return self._unread.hold(visitor, response)
        except Refusal as refusal:
            return refusal_page(request, refusal)


def _is_cheap(request: HttpRequest) -> bool:
    try:
        return hasattr(resolve(request.path_info).func, "is_cheap")
    except Resolver404:
        return True
