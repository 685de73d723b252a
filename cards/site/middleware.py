"""What holds at every address of the site, so that no view need think of it."""

import logging
from posixpath import dirname

from django.contrib.sessions.backends.base import UpdateError
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.http import escape_leading_slashes

from cards.engine import WarError

from .envelope import mended
from .errors import problem, refusal_page
from .refusals import Refusal

logger = logging.getLogger(__name__)


class SiteMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        """Mend a link that a chat or a mail has changed."""
        if query_string := request.META.get("QUERY_STRING"):
            # WSGI hands over the address's bytes as Latin-1.
            request.GET = mended(query_string.encode("latin-1"))  # type: ignore[assignment]

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Let any view refuse by raising."""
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

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Lead the browser to a page that Back and reload can open."""
        if request.method in ("GET", "HEAD") and response.status_code == 405:
            # An action's address lies under its page's, as /play/flip/ does under /play/.
            action = escape_leading_slashes(escape_uri_path(request.path))
            return HttpResponseRedirect(dirname(action.rstrip("/")) + "/")
        if request.headers.get("HX-Request") == "form" and "Location" in response:
            # site.js sent a plain form. htmx would follow a redirect unseen, and stay on the page.
            response["HX-Redirect"] = response["Location"]
            response.status_code = 200
        return response
