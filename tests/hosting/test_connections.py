"""What `serve` puts on the wire, byte for byte, and when it hangs up."""

import gzip
import http.client
import re
import socket
from contextlib import contextmanager
from pathlib import Path

import pytest

from scripts.support.server import Server, Visitor, wait_until
from tests.hosting.helpers import figures, flip, start_run, war_after

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("kernel")]

GZIP = "Accept-Encoding: gzip"
BROKEN_PAGE = """
from django.template import loader
load = loader.get_template
loader.get_template = lambda name, **more: 1 / 0 if "wrong_code" in name else load(name, **more)
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), command=war_after(BROKEN_PAGE)) as server:
        server.results = start_run(Visitor(server.url), games=100)
        figures(server.url, server.results)
        yield server


def request(method, path, *headers):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]).encode()


@contextmanager
def connected(server):
    """A function that sends a request and reads the head of its reply, and the rest to read."""
    with (
        socket.create_connection(("127.0.0.1", server.port), timeout=120) as connection,
        connection.makefile("rb") as wire,
    ):

        def ask(*words):
            connection.sendall(request(*words))
            status = wire.readline()
            assert status.startswith(b"HTTP/1.1 "), status
            return int(status.split()[1]), http.client.parse_headers(wire)

        yield ask, wire


@pytest.mark.parametrize("encoding", [GZIP, "Accept-Encoding: identity"])
def test_head_leaves_the_connection_ready_for_the_next_request(site, encoding):
    statuses = {
        **dict.fromkeys(["/", "/healthz", "/robots.txt", "/replay/?seed=1"], 200),
        **dict.fromkeys([site.results, site.results[:-1] + ".json", "/static/cards.svg"], 200),
        "/simulate": 301,
        "/replay/?seed=x": 400,
        "/static/nothing.css": 404,
        "/play/flip/": 302,
        "/room/WRONG/": 500,
    }
    with connected(site) as (ask, wire):
        for path, expected in statuses.items():
            head_status, head = ask("HEAD", path, encoding)
            status, headers = ask("GET", path, encoding)
            body = wire.read(int(headers["Content-Length"]))
            assert (head_status, status) == (expected, expected), path
            for name in ("Content-Type", "Content-Encoding", "ETag"):
                assert head[name] == headers[name], path
            if not headers["Content-Encoding"]:  # Django pads what it compresses, at random.
                assert int(head["Content-Length"]) == len(body), path


@pytest.mark.parametrize("encoding", [GZIP, "Accept-Encoding: identity"])
@pytest.mark.parametrize("download", ["{}games.csv", "/replay/trace.txt?seed=1"])
def test_head_of_a_download_has_no_body_and_keeps_no_place(site, download, encoding):
    path = download.format(site.results)
    for _ in range(5):
        with connected(site) as (ask, wire):
            assert ask("HEAD", "/healthz")[0] == 200
            assert ask("HEAD", path, encoding, "Connection: close")[0] == 200
            assert wire.read() == b""


def test_head_that_the_server_itself_refuses_has_no_body(site):
    with connected(site) as (ask, wire):
        assert ask("HEAD", "/", "Content-Length: 999999999")[0] == 413
        assert wire.read() == b""


def test_only_a_log_may_be_large_and_one_that_is_far_too_large_is_not_waited_for(site):
    with connected(site) as (ask, _):
        assert ask("POST", "/watch/", "Content-Length: 3000000")[0] == 413
    with connected(site) as (ask, wire):
        assert ask("POST", "/check/log/", "Content-Length: 99000000")[0] == 413
        assert b"A log may be at most 16 MB" in wire.read()


def test_the_home_page_and_the_table_are_under_100_kb_with_their_files(site):
    visitor = Visitor(site.url)
    flip(visitor)
    pages = [visitor.get(path).text for path in ("/", "/play/")]
    files = set(re.findall(r'"(/static/[^"#]+)', "".join(pages)))
    size = sum(len(gzip.compress(page.encode())) for page in pages)
    with connected(site) as (ask, wire):
        for file in files:
            status, headers = ask("GET", file, GZIP)
            assert status == 200
            size += len(wire.read(int(headers["Content-Length"])))
    assert any("cards.svg" in file for file in files)
    assert size < 100_000


def sockets_of(server):
    files = Path(f"/proc/{server.process.pid}/fd").iterdir()
    return sum(file.is_socket() for file in files)


def test_a_reader_who_stops_reading_is_dropped(tmp_path):
    impatient = war_after("from cards import limits; limits.IDLE_SECONDS = 1")
    with Server(tmp_path, command=impatient) as server, socket.socket() as reader:
        at_rest = sockets_of(server)
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        reader.connect(("127.0.0.1", server.port))
        reader.sendall(request("GET", "/static/cards.svg") * 100)  # More than the system buffers.
        assert reader.recv(12) == b"HTTP/1.1 200"
        wait_until(lambda: sockets_of(server) == at_rest)
        assert Visitor(server.url).get("/healthz").status == 200
    assert server.log == ""
