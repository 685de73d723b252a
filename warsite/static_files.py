"""Static files, served from where they lie, at addresses that change whenever the file does."""

import zlib
from functools import cache
from pathlib import Path
from wsgiref.headers import Headers

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile


class VersionedStaticFiles(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{super().url(name)}?v={_version(name)}"


@cache
def _version(name: str) -> str:
    path = finders.find(name)
    return _checksum(path) if path else "0"


def _checksum(path: str) -> str:
    return f"{zlib.crc32(Path(path).read_bytes()):08x}"


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """WhiteNoise, compressing as it serves, since no collectstatic step has done so before."""

    def add_cache_headers(self, headers: Headers, path: str, url: str) -> None:
        super().add_cache_headers(headers, path, url)
        # Weak, because it stands for the file both plain and compressed.
        headers["ETag"] = f'W/"{_checksum(path)}"'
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
