"""The site behind the real Caddy, with the settings of the systemd recipe."""

import http.client
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from cards import limits
from cards.site.jobs.middleware import LOG_TOO_LARGE
from scripts.support.server import Server, Visitor
from tests.check.logging_program import printed
from tests.hosting.caddy import Student, caddy, free_port
from tests.hosting.helpers import check_room, check_site, flip

pytestmark = [pytest.mark.slow, pytest.mark.install, pytest.mark.usefixtures("kernel")]


@pytest.fixture
def domain():
    return f"localhost:{free_port()}"


@pytest.fixture
def url(domain):
    return f"https://{domain}"


@pytest.fixture
def server(tmp_path, domain, url):
    with (
        Server(tmp_path, WAR_PUBLIC_URL=url) as server,
        caddy(tmp_path / "caddy", domain, server.port),
    ):
        yield server


def test_flips_runs_and_rooms_go_through(server, url):
    check_site(url, games=10)
    check_room(url, url)
    assert server.log == ""


def test_the_largest_log_goes_through_and_a_larger_one_is_told_why_not(server, url):
    log = printed(2).encode()
    largest = log + (b"." * 999 + b"\n") * ((limits.MAX_LOG_BYTES - len(log)) // 1000)
    assert "The log is right" in Student(url).upload(largest).text
    assert LOG_TOO_LARGE in Student(url).upload(largest + b"." * 2**20).text


def test_a_page_that_is_opened_during_a_restart_waits(server, url):
    ada = Visitor(url)
    before = flip(ada).field("turn")
    server.kill()
    with ThreadPoolExecutor(1) as pool:
        reply = pool.submit(ada.get, "/play/")
        assert not wait([reply], timeout=0.5).done
        server.start()
        assert reply.result().field("turn") == before


def guess_a_code(domain, source, claimed):
    secure = http.client.HTTPSConnection(domain, timeout=120, source_address=(source, 0))
    with closing(secure):
        secure.request("GET", "/room/AAAAAA/", headers={"X-Forwarded-For": claimed})
        return secure.getresponse().status


def test_a_visitor_is_known_by_their_own_address_whatever_they_claim(server, domain):
    claims = (f"192.0.2.{number}" for number in range(1, 250))
    assert any(guess_a_code(domain, "127.0.0.2", claimed) == 429 for claimed in claims)
    assert guess_a_code(domain, "127.0.0.3", "127.0.0.2") == 404
