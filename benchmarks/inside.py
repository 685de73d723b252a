"""The site within this process, to time a request with no network or server to pad it."""

import os
import time
from pathlib import Path
from typing import NamedTuple

import django
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.test import RequestFactory

from scripts.support.server import environment

TOKEN = "x" * 32


def set_up_django(folder: Path) -> None:
    variables = environment(WAR_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="warsite.settings")
    os.environ.clear()
    os.environ.update(variables)
    django.setup()
    call_command("migrate", verbosity=0)


class Cost(NamedTuple):
    seconds: float  # Of processor time, which other busy programs hardly disturb.
    size: int  # Of the body as sent.


class Caller:
    """Sends requests through the site's own middleware, as one browser would."""

    def __init__(self, session_key: str = "") -> None:
        self._site = WSGIHandler()
        cookies = f"war_csrftoken={TOKEN}; war_sessionid={session_key}"
        headers = {"Host": "127.0.0.1", "Accept-Encoding": "gzip", "Cookie": cookies}
        self._requests = RequestFactory(headers=headers)

    def get(self, path: str) -> Cost:
        return self._time(self._requests.get(path).environ)

    def post(self, path: str, turn: str) -> Cost:
        body, kind = f"csrfmiddlewaretoken={TOKEN}&turn={turn}", "application/x-www-form-urlencoded"
        request = self._requests.post(path, body, kind, headers={"HX-Request": "true"})
        return self._time(request.environ)

    def _time(self, environ: dict[str, object]) -> Cost:
        start = time.thread_time()
        response = self._site(environ, lambda *_: len)
        size = sum(map(len, response))
        response.close()
        seconds = time.thread_time() - start
        assert response.status_code == 200, f"{environ['PATH_INFO']}: {response.status_code}"
        return Cost(seconds, size)
