"""Telling a double click from a new request, so that a form sent twice starts one run."""

import secrets
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

BROWSER_COOKIE = "war_browser"  # It is in no page, so a copy of a form does not give it away.


def render_with_ticket(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """For a page with a form that starts a run."""
    page = render(request, template, context | {"ticket": secrets.token_hex(16)}, status=status)
    if BROWSER_COOKIE not in request.COOKIES:
        page.set_cookie(
            BROWSER_COOKIE,
            secrets.token_hex(16),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return page


def fingerprint(request: HttpRequest) -> str:
    """The same only for the same form, sent by the same browser. Empty if that cannot be told."""
    browser = request.COOKIES.get(BROWSER_COOKIE)
    if not browser or not request.POST.get("ticket"):
        return ""
    return f"{browser} {request.POST.urlencode()}"
