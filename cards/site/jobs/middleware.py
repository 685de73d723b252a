"""Sends every request to a worker process, unless its view is marked as cheap."""

import time
from collections.abc import Callable
from functools import partial, update_wrapper
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django.utils.cache import add_never_cache_headers

from cards import limits
from cards.site.addresses import address_key
from cards.site.errors import refusal_page
from cards.site.refusals import Refusal

from .places import Visitor
from .queue import Job, JobQueue
from .requests import as_job
from .unread import UnreadAnswers

View = Callable[..., HttpResponseBase]

QUEUE_KEY = "war.queue"  # In the WSGI environment. Workers have none, nor has Django's test client.
KEEP_SECONDS = 10  # How long a job is kept for a browser that was shown the waiting page.


def cheap(view: View) -> View:
    """For an address that takes a few milliseconds whatever is sent. The web process answers it."""
    marked = update_wrapper(partial(view), view)  # A copy, since a view may have other addresses.
    marked.is_cheap = True  # type: ignore[attr-defined]
    return marked


class JobMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response
        self._unread = UnreadAnswers()
        self._promised: dict[tuple[object, ...], tuple[Job[Any], float]] = {}

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        queue = request.META.get(QUEUE_KEY)
        if queue is None or _is_cheap(request):
            return self._get_response(request)
        try:
            return self._answer_by_job(request, queue)
        except Refusal as refusal:
            return refusal_page(request, refusal)

    def _answer_by_job(self, request: HttpRequest, queue: JobQueue) -> HttpResponseBase:
        address = address_key(request.META.get("REMOTE_ADDR", ""))
        visitor = Visitor(address, request.headers.get("Cookie", ""))
        if _opens_a_page(request):
            job = self._job_for_a_page(request, visitor, queue)
        else:
            job = queue.submit(visitor, as_job(request))
        if job is None:
            return _waiting_page(request)
        return self._unread.hold(visitor, job.result())

    def _job_for_a_page(
        self, request: HttpRequest, visitor: Visitor, queue: JobQueue
    ) -> Job[Any] | None:
        """None if it is slow. The waiting page then asks again, and gets the same job."""
        self._forget_old_promises()
        key = (visitor, request.build_absolute_uri(), request.headers.get("Accept-Encoding"))
        # An answer may set a cookie, so it is given out only once.
        if promised := self._promised.pop(key, None):
            return promised[0]
        job = queue.submit(visitor, as_job(request))
        if job.ends_within(limits.SLOW_PAGE_SECONDS):
            return job
        self._promised[key] = job, time.monotonic() + KEEP_SECONDS
        return None

    def _forget_old_promises(self) -> None:
        for key, (_, kept_until) in self._promised.copy().items():
            if kept_until < time.monotonic():
                self._promised.pop(key, None)


def _is_cheap(request: HttpRequest) -> bool:
    try:
        return hasattr(resolve(request.path_info).func, "is_cheap")
    except Resolver404:
        return True


def _opens_a_page(request: HttpRequest) -> bool:
    """Programs, htmx and downloads have no use for a waiting page, so they just wait."""
    is_a_browser = "text/html" in request.headers.get("Accept", "")
    return request.method == "GET" and is_a_browser and request.path.endswith("/")


def _waiting_page(request: HttpRequest) -> HttpResponseBase:
    page = render(request, "waiting.html", status=202)
    page["Refresh"] = "0"  # The browser goes on showing this page until the real one comes.
    add_never_cache_headers(page)
    return page
