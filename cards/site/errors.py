"""Every way of saying no. Each page leads somewhere, and none needs the database."""

import logging

from django.contrib.sessions.backends.base import UpdateError
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response

from cards.engine import WarError

from .envelope import without_stray_marks
from .refusals import Refusal

logger = logging.getLogger(__name__)

TEXT = "text/plain; charset=utf-8"
RETRY_SECONDS = {429: "60", 503: "3"}


def problem(
    request: HttpRequest,
    status: int,
    title: str,
    message: str,
    template: str = "problem.html",
    **more: str,
) -> HttpResponse:
    if "HX-Request" in request.headers:  # htmx ignores an error's page, so site.js shows this.
        response = HttpResponse(more.get("details") or message, TEXT, status)
    else:
        context = {"title": title, "message": message, **more}
        response = render(request, template, context, status=status)
    if status in RETRY_SECONDS:
        response["Retry-After"] = RETRY_SECONDS[status]
    return response


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    more = {"command": refusal.command, "details": refusal.details}
    page = problem(request, refusal.status, refusal.title, str(refusal), refusal.template, **more)
    # Or Django would log a 503 as an error, though the site is working as it should.
    log_response("Refused: %s", request.path, response=page, level="warning")
    return page


class RefusalMiddleware(MiddlewareMixin):
    """Lets any view refuse by raising."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match error:
            case Refusal():
                return refusal_page(request, error)
            case WarError():
                return problem(request, 400, "That cannot be opened", str(error))
            case OperationalError() | UpdateError():  # Sessions turn the first into the second.
                logger.error("The database failed", exc_info=error)
                message = (
                    "The site’s disk is full or its database is away, so it could not do that. "
                    "Nothing that was saved before is lost. Please try again later."
                )
                return problem(request, 503, "The site cannot save just now", message)
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "Your browser sent something that the site could not read."
    if isinstance(exception, RequestDataTooBig):
        message = "That was too much to send: a deal may be at most 64 KB. Go back and shorten it."
    elif isinstance(exception, DisallowedHost):
        message = "The site does not answer to this name. Its host can set WAR_ALLOWED_HOSTS."
    return problem(request, 400, "That did not work", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, "That is not yours", str(exception) or "You may not do that.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "Go back, reload the page and try again. Playing and simulating need cookies to be allowed."
    )
    return problem(request, 403, "That page had gone stale", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    path = without_stray_marks(request.path)
    if path != request.path and (is_valid_path(path) or is_valid_path(f"{path}/")):
        query = request.GET.urlencode()
        return HttpResponseRedirect(f"{path}?{query}" if query else path)
    message = "There is nothing at this address. If it is a shared link, check that it is whole."
    return problem(request, 404, "No such page", message)


def server_error(request: HttpRequest) -> HttpResponse:
    message = "The fault is ours, and it has been logged. Your game and your links are safe."
    return problem(request, 500, "Something went wrong", message)
