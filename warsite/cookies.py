"""Cookies under names of the site's own.

A browser sends the same cookies to every port of a computer, so under one name two sites there
would overwrite each other's. Earlier releases did use such names, so those are still read when ours
is missing. They may be another site's, and are never written.
"""

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from cards.site.sessions import SessionStore


class OldCookiesMiddleware(MiddlewareMixin):
    """Goes after Django's session middleware, and before its CSRF middleware."""

    def process_request(self, request: HttpRequest) -> None:
        cookies = request.COOKIES
        old_key = cookies.get("war_sessionid") or cookies.get("sessionid")
        if old_key and settings.SESSION_COOKIE_NAME not in cookies:
            # The store drops a key that is not in our database, such as another site's.
            request.session = SessionStore(old_key)
        if "csrftoken" in cookies:
            # The forms of a page that was opened before the upgrade match the old cookie.
            cookies.setdefault(settings.CSRF_COOKIE_NAME, cookies["csrftoken"])

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        key = request.session.session_key
        if not key:  # Django would delete the cookie, which may be that of a copy of this site.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        was_found = request.session.accessed and response.status_code < 500
        if key and was_found and settings.SESSION_COOKIE_NAME not in request.COOKIES:
            # Django sets the cookie only when it saves, and to save here would bypass the lock.
            response.set_cookie(
                settings.SESSION_COOKIE_NAME,
                key,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


class MessageStorage(CookieStorage):
    cookie_name = "war_messages"
