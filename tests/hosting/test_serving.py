import http.client
import signal
import socket
import subprocess
from contextlib import closing

import pytest

from scripts.support.server import MANAGE, Server, Visitor, environment, manage
from tests.hosting.helpers import (
    check_room,
    check_site,
    start_run,
    war_and_its_workers_after,
)

# With the kernel's cache filled, no server leaves a compiler running behind it.
pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("kernel")]

PUBLIC = "https://war.test"
FROM_PROXY = {"Host": "war.test", "X-Forwarded-Proto": "https"}


def on_network(folder, address):
    """`war` on a computer whose network address is known, whatever this one's may be."""
    return war_and_its_workers_after(
        folder, f"from cards.site import network; network.network_address = lambda: {address!r}"
    )


def ask(server, path, headers, body=None):
    """One request that follows no redirect, as a proxy would send it."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.read()
        return response


def test_the_site_works_with_no_settings_and_stops_quietly(tmp_path):
    with Server(tmp_path) as server:
        check_site(server.url, games=10)
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(120) == 0
    assert "Only this computer" in server.greeting
    assert server.log == ""


def test_the_usual_django_way_works_and_plays_long_runs(tmp_path):
    assert manage("migrate", WAR_DATA_DIR=tmp_path).returncode == 0
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    with subprocess.Popen(
        [*MANAGE, "runserver", address, "--noreload"],
        env=environment(WAR_DATA_DIR=tmp_path, PYTHONUNBUFFERED=1),
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            assert any(address in line for line in process.stdout)
            check_site(f"http://{address}", games=150_000)
            check_room(f"http://{address}", f"http://{address}")
        finally:
            process.kill()


def test_a_private_site_answers_to_no_other_name_and_logs_why(tmp_path):
    with Server(tmp_path) as server:
        reply = Visitor(server.url).get("/", Host="other.test")
    assert reply.status == 400
    assert "WAR_ALLOWED_HOSTS" in reply.text
    assert "other.test" in server.log


def test_a_classroom_needs_no_settings_and_gets_links_that_work_in_the_room(tmp_path):
    with Server(tmp_path, "--host", "0.0.0.0", command=on_network(tmp_path, "192.0.2.7")) as server:
        teacher, given_out = Visitor(server.url), f"http://192.0.2.7:{server.port}"
        path = start_run(teacher)
        assert f"Give out this address: {given_out}/" in server.greeting
        assert f'value="{given_out}{path}"' in teacher.get(path).text

        pupil = Visitor(server.url).get(path, Host="teacher.test:8000")
        assert f'value="http://teacher.test:8000{path}"' in pupil.text


def test_a_computer_on_no_network_says_so(tmp_path):
    with Server(tmp_path, "--host", "0.0.0.0", command=on_network(tmp_path, None)) as server:
        assert "no address to give out" in server.greeting


def test_allowed_hosts_narrow_a_classroom(tmp_path):
    command, hosts = on_network(tmp_path, None), "teacher.test"
    with Server(tmp_path, "--host", "0.0.0.0", command=command, WAR_ALLOWED_HOSTS=hosts) as server:
        assert Visitor(server.url).get("/", Host="teacher.test").status == 200
        assert Visitor(server.url).get("/", Host="other.test").status == 400


def test_a_fault_reaches_the_log_and_not_the_visitor(tmp_path):
    faulty = war_and_its_workers_after(
        tmp_path, "import segno; segno.make = lambda *_, **__: 1 / 0"
    )
    with Server(tmp_path, command=faulty) as server:
        reply = Visitor(server.url).post("/simulate/", {"games": 1})
    assert reply.status == 500
    assert "ZeroDivisionError" not in reply.text
    assert "ZeroDivisionError" in server.log


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    # A browser leaves the usual port out of its Origin header, whatever the setting says.
    with Server(tmp_path_factory.mktemp("public"), WAR_PUBLIC_URL=f"{PUBLIC}:443/") as server:
        yield server


def start_game(server, origin):
    cookie = ask(server, "/", FROM_PROXY).getheader("Set-Cookie").partition(";")[0]
    headers = {"Cookie": cookie, "X-CSRFToken": cookie.partition("=")[2], "Origin": origin}
    # With a Host of the proxy's own, only the trusted origin can let the post in.
    return ask(server, "/play/start/", FROM_PROXY | headers | {"Host": "127.0.0.1"}, body="")


def test_an_https_site_has_secure_cookies(public):
    assert "; Secure" in ask(public, "/", FROM_PROXY).getheader("Set-Cookie")
    session = start_game(public, PUBLIC).getheader("Set-Cookie")
    assert session.startswith("war_session_")
    assert "; Secure" in session


def test_an_https_site_trusts_its_own_origin_alone(public):
    assert start_game(public, PUBLIC).status == 302
    assert start_game(public, "https://other.test").status == 403


def test_an_https_site_redirects_plain_requests_but_not_its_health_check(public):
    assert ask(public, "/rules/", {}).getheader("Location") == f"{PUBLIC}/rules/"
    assert ask(public, "/healthz", {}).status == 200
    assert f"Give out this address: {PUBLIC}/" in public.greeting


def test_an_https_site_passes_the_deployment_check(tmp_path):
    result = manage("check", "--deploy", WAR_DATA_DIR=tmp_path, WAR_PUBLIC_URL=PUBLIC)
    assert (result.stdout, result.stderr) == (
        "System check identified no issues (2 silenced).\n",
        "",
    )
