"""Makes Back and reload work from every page, whatever form led to it.

A browser will not show the answer to a POST again without asking to send the form again. So a
page that answers a POST, such as a form with a mistake in it, is kept for a while, and the
browser is redirected to an address that serves it. Programs and htmx get their answers directly.
"""

import logging
import re
import secrets
import zlib
from collections.abc import Callable
from posixpath import dirname

from django.conf import settings
from django.core.cache import caches
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac
from django.utils.encoding import escape_uri_path
from django.utils.http import escape_leading_slashes

from .sessions import turn_to_write

logger = logging.getLogger(__name__)

LARGEST_PAGE = 100_000  # Bytes, once compressed. The settings limit the number of pages.


class NavigationMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_reading = request.method in ("GET", "HEAD")
        if is_reading and "kept" in request.GET:
            return _kept_page(request) or _without_kept(request)
        response = self._get_response(request)
        if is_reading and response.status_code == 405:
            # An action's address lies under its page's, as /play/flip/ does under /play/.
            return HttpResponseRedirect(dirname(_own_path(request).rstrip("/")) + "/")
        if "HX-Request" in request.headers:
            _forget_if_out_of_date(request, response)
        elif _is_a_page_for_a_form(request, response):
            return _redirect_to_copy(request, response) or response
        return response


def _own_path(request: HttpRequest) -> str:
    return escape_leading_slashes(escape_uri_path(request.path))


def _without_kept(request: HttpRequest) -> HttpResponse:
    query = request.GET.copy()
    del query["kept"]
    path = _own_path(request)
    return HttpResponseRedirect(f"{path}?{query.urlencode()}" if query else path)


def _is_a_page_for_a_form(request: HttpRequest, response: HttpResponse) -> bool:
    is_from_a_browser = "text/html" in request.headers.get("Accept", "")
    is_html = response.get("Content-Type", "").startswith("text/html")
    if response.status_code >= 500:  # It may pass, so reloading should try again.
        return False
    return request.method == "POST" and is_from_a_browser and is_html and bool(response.content)


def _key(request: HttpRequest, token: str) -> str:
    """Only the browser that sent the form has the CSRF cookie that finds its page."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    return salted_hmac("cards.kept-page", f"{browser} {token}", algorithm="sha256").hexdigest()


def _redirect_to_copy(request: HttpRequest, page: HttpResponse) -> HttpResponse | None:
    """None if the page cannot be kept."""
    token, packed = secrets.token_hex(6), zlib.compress(page.content)
    if settings.CSRF_COOKIE_NAME not in request.COOKIES or len(packed) > LARGEST_PAGE:
        return None
    try:
        with turn_to_write():
            is_kept = caches["pages"].add(_key(request, token), (page.status_code, packed))
    except DatabaseError as error:
        logger.warning("A page could not be kept: %s", error)
        return None
    if not is_kept:
        return None
    path = page.get("Content-Location") or _own_path(request)
    redirect = HttpResponseRedirect(f"{path}?kept={token}", status=303)
    redirect.cookies = page.cookies
    return redirect


def _kept_page(request: HttpRequest) -> HttpResponse | None:
    try:
        kept = caches["pages"].get(_key(request, request.GET.get("kept", "")))
    except DatabaseError as error:
        logger.warning("A kept page could not be read: %s", error)
        return None
    if kept is None:
        return None
    status, packed = kept
    page = HttpResponse(zlib.decompress(packed), status=status)
    add_never_cache_headers(page)
    return page


def _forget_if_out_of_date(request: HttpRequest, response: HttpResponse) -> None:
    """A room's page reloads when the room has changed or gone. A kept copy would do so for ever."""
    will_reload = "HX-Refresh" in response or response.status_code == 404
    kept = re.search(r"\?kept=(\w+)", request.headers.get("HX-Current-URL", ""))
    if will_reload and kept:
        with turn_to_write():
            caches["pages"].delete(_key(request, kept[1]))
