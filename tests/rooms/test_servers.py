"""A room across real servers: two processes on one database, and a crowd of listeners."""

import select
import socket
from contextlib import ExitStack

import pytest

from cards import limits
from scripts.support.server import Server, Visitor
from tests.hosting.helpers import check_room
from tests.runs.site import database_url

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("kernel")]


@pytest.mark.django_db(transaction=True)
def test_a_room_works_across_two_processes(tmp_path):
    shared = {"DATABASE_URL": database_url()}
    with Server(tmp_path, **shared) as one, Server(tmp_path, **shared) as two:
        check_room(one.url, two.url)
        assert one.log == ""


def test_a_crowd_of_listeners_holds_up_nobody(tmp_path):
    with Server(tmp_path) as server, ExitStack() as listeners:
        ann = Visitor(server.url)
        room = ann.post("/together/invite/").path
        # A lobby would answer at once, since these requests do not say which page they show.
        ann.post(f"{room}add-computer/", {"seats": "1"})
        ann.post(f"{room}start/")
        request = f"GET {room}news/?seen=3 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        address = ("127.0.0.1", server.port)
        waiting = [socket.create_connection(address) for _ in range(limits.LISTENERS)]
        for listener in waiting:
            listeners.enter_context(listener).sendall(request)
        assert Visitor(server.url).post("/play/start/").status == 200
        assert select.select(waiting, [], [], 0)[0] == []
