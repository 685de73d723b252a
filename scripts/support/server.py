"""A real `serve` process on loopback, and a visitor who talks to it over HTTP."""

import http.cookiejar
import os
import re
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil

T = TypeVar("T")

ROOT = Path(__file__).parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]


def environment(**settings: object) -> dict[str, str]:
    """This process's environment, with none of War's settings but those given."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("WAR_", "DJANGO_")) and name != "DATABASE_URL"
    }
    return kept | {name: str(value) for name, value in settings.items()}


def manage(
    *arguments: object, stdin: str | None = None, **settings: object
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [*MANAGE, *map(str, arguments)],
        env=environment(**settings),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def wait_until(condition: Callable[[], T | None], seconds: float = 120) -> T:
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _is_a_worker(process: psutil.Process) -> bool:
    try:
        return "--multiprocessing-fork" in process.cmdline()
    except psutil.NoSuchProcess:
        return False


class Server:
    """Starts on a free port, and on the same one again after a stop."""

    def __init__(
        self, folder: Path, *arguments: str, command: Sequence[str] = MANAGE, **settings: object
    ) -> None:
        self.folder, self.port = Path(folder), 0
        self.settings = {"WAR_DATA_DIR": self.folder} | settings
        self._command = [*command, "serve", *arguments]

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> str:
        return (self.folder / "server.log").read_text()

    def start(self) -> None:
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                cwd=self.folder,
                env=environment(**self.settings),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        assert self.process.stdout
        self.greeting = "".join(self.process.stdout.readline() for _ in range(3))
        address = re.search(r"http://[\d.]+:(\d+)/", self.greeting)
        assert address, self.log
        self.port = int(address[1])

    def workers(self) -> list[psutil.Process]:
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if is_alive(child) and _is_a_worker(child)]

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        assert self.process.stdout
        self.process.stdout.close()


@dataclass
class Reply:
    status: int
    path: str  # After any redirects.
    text: str
    headers: dict[str, str]

    def __post_init__(self) -> None:
        """Puts each tag on one line, wherever the template wraps its attributes."""
        self.text = re.sub(r'"\n +(?=[\w-]+=")', '" ', self.text)

    def field(self, name: str) -> str:
        found = re.search(rf'name="{name}" value="([^"]*)"', self.text)
        assert found, f"no {name} in the {self.status} reply from {self.path}"
        return found[1]


class Visitor:
    """Keeps its cookies, follows redirects, and sends the CSRF token with each post."""

    def __init__(self, url: str) -> None:
        self.url = url
        self._cookies = http.cookiejar.CookieJar()
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self._cookies)
        )

    def get(self, path: str, **headers: str) -> Reply:
        return self._open(path, None, headers)

    def post(self, path: str, data: Any = (), *, htmx: bool = False) -> Reply:
        if not self._token():
            self.get("/")
        headers = {"X-CSRFToken": self._token(), "Referer": self.url}
        headers |= {"HX-Request": "true"} if htmx else {}
        return self._open(path, urllib.parse.urlencode(data).encode(), headers)

    def _token(self) -> str:
        tokens = (each.value for each in self._cookies if each.name == "war_csrftoken")
        return next(tokens, None) or ""

    def _open(self, path: str, body: bytes | None, headers: dict[str, str]) -> Reply:
        request = urllib.request.Request(self.url + path, body, headers)
        try:
            response = self._opener.open(request, timeout=120)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            text = response.read().decode(errors="replace")
            path = response.url.removeprefix(self.url)
            return Reply(response.status, path, text, dict(response.headers))
