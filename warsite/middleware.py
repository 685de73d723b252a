"""What HTTP asks of a reply, where Django and WhiteNoise leave it to others."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from cards.site.sessions import let_go_of_database


class ReplyMiddleware(MiddlewareMixin):
    """The last step before a reply is sent. None is streamed, since no worker could return it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        let_go_of_database()  # Django does so only afterwards, which a slow reader delays.
        if response.status_code not in (204, 304):  # These never have a body.
            # Django leaves it out of some redirects, and waitress then closes the connection.
            response.setdefault("Content-Length", str(len(response.content)))
        if request.method == "HEAD":
            response.content = b""
        return response
