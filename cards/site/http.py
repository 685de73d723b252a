"""What the views share."""

import secrets
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac
from django.utils.http import content_disposition_header
from django_htmx.middleware import HtmxDetails

from .sessions import SessionStore

R = TypeVar("R", bound=HttpResponseBase)

CSV = "text/csv; charset=utf-8"
BROWSER_COOKIE = "war_browser"  # It is in no page, so a copy of a form does not give it away.


class Request(HttpRequest):
    htmx: HtmxDetails
    session: SessionStore


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def with_browser_cookie(request: HttpRequest, response: R) -> R:
    """So that a form that is sent twice is known to come from one browser, with nothing stored."""
    if BROWSER_COOKIE not in request.COOKIES:
        secret, is_secure = secrets.token_hex(16), settings.SESSION_COOKIE_SECURE
        response.set_cookie(BROWSER_COOKIE, secret, secure=is_secure, httponly=True, samesite="Lax")
    return response


def browser_token(request: HttpRequest) -> str | None:
    secret = request.COOKIES.get(BROWSER_COOKIE)
    return salted_hmac("cards.browser", secret).hexdigest()[:32] if secret else None


def download(response: R, filename: str) -> R:
    response["Content-Disposition"] = str(content_disposition_header(True, filename))
    return response
