"""A browser whose page is slow gets a waiting page, which asks again and finds the same job."""

import threading
import time
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from .places import Visitor
from .queue import Job

KEEP_SECONDS = 10  # A waiting page asks again at once, so after this its browser has gone.


class _Kept(NamedTuple):
    asked: tuple[object, ...]
    job: Job[Any]
    until: float


class PendingPages:
    def __init__(self) -> None:
        self._kept: list[_Kept] = []
        self._lock = threading.Lock()

    def keep(self, request: HttpRequest, job: Job[Any]) -> None:
        kept = _Kept(_asked(request, job.visitor), job, time.monotonic() + KEEP_SECONDS)
        with self._lock:
            self._kept.append(kept)

    def take(self, request: HttpRequest, visitor: Visitor) -> Job[Any] | None:
        """An answer may set a cookie, so each is given out only once."""
        asked, now = _asked(request, visitor), time.monotonic()
        with self._lock:
            self._kept = [kept for kept in self._kept if kept.until > now]
            for kept in self._kept:
                if kept.asked == asked:
                    self._kept.remove(kept)
                    return kept.job
        return None


def _asked(request: HttpRequest, visitor: Visitor) -> tuple[object, ...]:
    return visitor, request.build_absolute_uri(), request.headers.get("Accept-Encoding")


def opens_a_page(request: HttpRequest) -> bool:
    """Programs, chats' previews, htmx and downloads have no use for a waiting page."""
    # Only a browser sends this, and only when it goes to an address.
    is_a_browser = "Upgrade-Insecure-Requests" in request.headers
    return request.method == "GET" and is_a_browser and request.path.endswith("/")


def waiting_page(request: HttpRequest) -> HttpResponse:
    page = render(request, "waiting.html", status=202)
    page["Refresh"] = "0"  # The browser goes on showing this page until the real one comes.
    add_never_cache_headers(page)
    return page
