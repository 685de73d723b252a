"""A real site on a PostgreSQL server of its own, which can be counted and stopped."""

import os
import shutil
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from scripts.support.server import Server, Visitor, manage, wait_until
from tests.hosting.helpers import flip, refusal, turn
from warsite.environment import POOL

PROGRAMS = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
USER = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(PROGRAMS is None, reason="needs Debian's postgresql package"),
    pytest.mark.usefixtures("kernel"),
]


class Cluster:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.folder, self.port = folder, free.getsockname()[1]
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync")

    def run(self, program, *arguments):
        command = [PROGRAMS / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=USER, check=True, timeout=60)

    def start(self):
        self.run("pg_ctl", "start", "--log=log", f"--options=-h 127.0.0.1 -p {self.port} -k ''")

    def stop(self):
        self.run("pg_ctl", "stop", "--mode=fast")

    def count(self, condition="true"):
        """The connections of all but the one who asks."""
        with psycopg.connect(self.url) as connection:
            query = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"
            query += f" AND pid <> pg_backend_pid() AND {condition}"
            return connection.execute(query).fetchone()[0]


@pytest.fixture(scope="module")
def cluster():
    with tempfile.TemporaryDirectory(prefix="war-postgres-") as folder:
        if USER:
            shutil.chown(folder, USER)
        cluster = Cluster(folder)
        cluster.start()
        yield cluster
        cluster.stop()


@pytest.fixture
def server(cluster, tmp_path):
    with Server(tmp_path, DATABASE_URL=cluster.url) as server:
        yield server


def fill_pool(cluster, server):
    """Hold up more requests than PostgreSQL has connections. Return the count at that moment."""
    with ThreadPoolExecutor(120) as threads:
        with psycopg.connect(cluster.url) as blocker:
            blocker.execute("LOCK TABLE cards_run")
            replies = [threads.submit(Visitor(server.url).get, "/healthz") for _ in range(120)]
            wait_until(lambda: cluster.count("wait_event_type = 'Lock'") >= POOL["max_size"])
            connections = cluster.count() - 1
        assert {reply.result().status for reply in replies} == {200}
    return connections


def test_a_crowd_shares_thirty_connections_at_most(cluster, server):
    assert fill_pool(cluster, server) <= 30
    assert cluster.count() <= 30


def test_a_long_game_of_tactics_uses_up_no_connections(cluster, server):
    visitor = Visitor(server.url)
    for _ in range(120):
        page = visitor.get("/tactics/")
        if 'name="card"' not in page.text:
            page = visitor.post("/tactics/choose/", {"opponent": "recruit"})
        move = {"turn": page.field("turn"), "card": page.field("card")}
        assert visitor.post("/tactics/play/", move).status == 200
    assert cluster.count() <= 30


def test_the_first_request_after_a_restart_is_served(cluster, server):
    visitor = Visitor(server.url)
    before = flip(visitor).field("turn")
    fill_pool(cluster, server)
    cluster.stop()
    cluster.start()
    assert turn(visitor) == before


def test_while_the_server_is_away_requests_and_commands_are_told_why(cluster, server):
    visitor = Visitor(server.url)
    before = flip(visitor).field("turn")
    cluster.stop()
    try:
        assert {visitor.get(path).status for path in ["/healthz", "/play/"] * 3} == {503}
        assert "Connection refused" in refusal(manage("runs", "list", **server.settings))
    finally:
        cluster.start()
    assert turn(visitor) == before
    assert "Connection refused" in server.log
