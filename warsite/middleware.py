"""What HTTP asks of a reply, where Django and WhiteNoise leave it to others."""

from wsgiref.headers import Headers

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.gzip import gzip_page
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

from cards.site.sessions import let_go_of_database

from .storage import checksum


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


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """WhiteNoise, compressing as it serves, since no collectstatic step has done so before."""

    def add_cache_headers(self, headers: Headers, path: str, url: str) -> None:
        super().add_cache_headers(headers, path, url)
        # Weak, because it stands for the file both plain and compressed.
        headers["ETag"] = f'W/"{checksum(path)}"'
        headers["Vary"] = "Accept-Encoding"

    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponse:
        if "If-Range" in request.headers:
            # It resumes a download, which may have been compressed, so it must begin again.
            request.META.pop("HTTP_RANGE", None)
        is_range = "HTTP_RANGE" in request.META  # Which counts the bytes of the plain file.
        return (_read if is_range else gzip_page(_read))(request, static_file)


def _read(request: HttpRequest, static_file: StaticFile) -> HttpResponse:
    """In one piece, so that its length is known once compressed and the connection stays open."""
    method = "GET" if request.method == "HEAD" else request.method
    found = static_file.get_response(method, request.META)
    response = HttpResponse(status=found.status, headers=dict(found.headers))
    if found.file:
        with found.file as file:
            response.content = file.read()
    else:
        del response["Content-Type"]  # Or a cache would take Django's default from a 304.
    return response
