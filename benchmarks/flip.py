"""What a request costs, with the site in this process, so that no network or server pads it."""

import gzip
import os
import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from django.test import RequestFactory
from django.urls import path

from scripts.support.server import Reply, environment

from .harness import check_ratio


def set_up_django(folder: Path | str) -> None:
    variables = environment(WAR_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="warsite.settings")
    os.environ.clear()
    os.environ.update(variables)
    django.setup()
    call_command("migrate", verbosity=0)


class Caller:
    """One browser. Django's test client would add its own time to both sides of each ratio."""

    def __init__(self) -> None:
        self._site = WSGIHandler()
        self._requests = RequestFactory(headers={"Host": "127.0.0.1", "Accept-Encoding": "gzip"})
        self.get("/")

    def get(self, path: str) -> float:
        return self._time(self._requests.get(path))

    def post(self, path: str, form: str = "") -> float:
        token = self._requests.cookies[settings.CSRF_COOKIE_NAME].value
        body, kind = f"csrfmiddlewaretoken={token}&{form}", "application/x-www-form-urlencoded"
        return self._time(self._requests.post(path, body, kind, headers={"HX-Request": "true"}))

    def whole_game(self) -> Iterator[float]:
        """Start a game against the computer, and give the time of each flip."""
        self.post("/play/start/")
        self.get("/play/")
        while 'id="recap"' not in self.reply.text:
            turn = self.reply.field("turn")
            yield self.post("/play/flip/", f"turn={turn}")
            assert self.reply.field("turn") != turn, "a flip was not played"

    def _time(self, request: HttpRequest) -> float:
        """In processor time, which other busy programs hardly disturb."""
        start = time.thread_time()
        response = self._site(request.META, lambda *_: len)
        body = b"".join(response)
        response.close()
        seconds = time.thread_time() - start
        assert response.status_code < 400, f"{request.path} answered {response.status_code}"
        self._requests.cookies.update(response.cookies)
        if response.has_header("Content-Encoding"):
            body = gzip.decompress(body)
        self.reply = Reply(response.status_code, request.path, body.decode(), {})
        return seconds


def empty_view(request: HttpRequest) -> HttpResponse:
    request.session["count"] = request.session.get("count", 0) + 1
    return HttpResponse()


def flip(games: int = 10) -> None:
    """A flip against an empty view that saves the session, and the home page against a flip.

    The three take turns, through the site's middleware, database and gzip. The games are whole, so
    that the mean has its share of wars and of endings.
    """
    with TemporaryDirectory() as folder:
        set_up_django(folder)
        import_module(settings.ROOT_URLCONF).urlpatterns.insert(0, path("empty/", empty_view))
        player, other, newcomer = Caller(), Caller(), Caller()
        list(player.whole_game())  # This loads the templates.
        played = [
            [(each, other.post("/empty/"), newcomer.get("/")) for each in player.whole_game()]
            for _ in range(games)
        ]
    rounds = [times for game in played for times in game]
    flips, empty, home = (1000 * mean(times) for times in zip(*rounds, strict=True))
    print(f"{len(rounds):,} flips: {flips:.2f} ms; empty view {empty:.2f}; home page {home:.2f}")
    check_ratio("flip / empty view", flips / empty, 3)
    check_ratio("home page / flip", home / flips, 3)
    # Each flip is taken against its empty view, since the machine's speed drifts during a game.
    longest = [each / empty for each, empty, _ in max(played, key=len)]
    check_ratio("last 50 flips / first 50", median(longest[-50:]) / median(longest[:50]), 1.1)
