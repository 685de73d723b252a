"""How much may be sent to an address. Django's own limit is the same for all of them."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from cards import limits
from cards.site.errors import problem

LOG_PATH = "/check/log/"
LOG_TOO_LARGE = (
    f"A log may be at most {limits.MAX_LOG_BYTES // 2**20} MB. "
    "Let your program play fewer games, such as 20, and try again."
)
FORM_TOO_LARGE = "That was too much to send: a deal may be at most 64 KB. Please shorten it."


def body_size(request: HttpRequest) -> int:
    """Django reads no more than this, whatever is sent."""
    length = request.headers.get("Content-Length", "")
    return int(length) if length.isdecimal() else 0


class BodyLimitMiddleware(MiddlewareMixin):
    """Refuses a body unread, before it can take a place in the queue."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        most, message = limits.MAX_FORM_BYTES, FORM_TOO_LARGE
        if request.path_info == LOG_PATH:
            most, message = limits.MAX_LOG_FORM_BYTES, LOG_TOO_LARGE
        if body_size(request) > most:
            return problem(request, 400, "That is too large", message)
        return None
