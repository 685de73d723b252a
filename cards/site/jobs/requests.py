"""A request on its way to a worker process, and the answer on its way back."""

import io
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase


def as_job(request: HttpRequest) -> Callable[[], HttpResponseBase]:
    """Only text is sent, which leaves out the server's own objects, and the queue."""
    environ = {name: value for name, value in request.META.items() if isinstance(value, str)}
    return partial(_answer, environ, request.body)


def _answer(environ: dict[str, Any], body: bytes) -> HttpResponseBase:
    streams = {"wsgi.input": io.BytesIO(body), "wsgi.errors": sys.stderr}
    response = _django()(environ | streams, _start_response)
    response.close()  # This ends the request, and so hands back its database connection.
    return response


def _start_response(status: str, headers: object, error: object = None) -> Any:
    """WSGI asks for this, but here the response itself carries its status and headers back."""


@cache
def _django() -> WSGIHandler:
    return WSGIHandler()
