"""Every way of saying no. Each page leads somewhere, and none needs the database."""

import logging

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import is_valid_path
from django.utils.log import log_response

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
    if "HX-Request" in request.headers:  # site.js shows this, and the page keeps what was typed.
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
    log_refusal(request, refusal)
    # Or Django would log a 503 as an error, though the site is working as it should.
    log_response("Refused: %s", request.path, response=page, level="warning")
    return page


def log_refusal(request: HttpRequest, refusal: Refusal) -> None:
    logger.warning("Refused %.100r: %s", request.path, refusal.__cause__ or refusal)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "Your browser sent something that the site could not read."
    if isinstance(exception, DisallowedHost):
        message = "The site does not answer to this name. Its host can set WAR_ALLOWED_HOSTS."
    return problem(request, 400, "That did not work", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, "That is not yours", str(exception) or "You may not do that.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "Open the page again, and try once more. Your browser must allow cookies."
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
