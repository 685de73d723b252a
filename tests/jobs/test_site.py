"""Jobs behind a real server."""

import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack

import psutil
import pytest
from django.urls import get_resolver

from scripts.support import costly
from scripts.support.server import ROOT, Server, Visitor, is_alive, wait_until
from tests.hosting.helpers import flip, war_after

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("kernel")]

LONG_REPLAY = f"/replay/?{costly.LONG_LOOP}"
TRACE = "/replay/trace.txt?seed=1&pickup=player1-first&game=469&max-battles=10000"  # 700 KB.


def server_with(folder, **limits):
    changes = [f"limits.{name} = {value}" for name, value in limits.items()]
    return Server(folder, command=war_after("\n".join(["from cards import limits", *changes])))


def views_in(patterns, prefix=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from views_in(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield f"/{prefix}{pattern.pattern}", pattern.callback


def test_only_the_front_door_and_the_tables_are_answered_by_the_web_process():
    views = views_in(get_resolver().url_patterns)
    cheap = [address for address, view in views if hasattr(view, "is_cheap")]
    tables = ("/play/", "/together/table/", "/tactics/", "/room/")
    assert [address for address in cheap if not address.startswith(tables)] == ["/", "/healthz"]


def test_the_troublemaker_knows_every_address_that_the_docs_name():
    first_cells = re.findall(r"(?m)^\| (`/.*?) \|", (ROOT / "docs/site.md").read_text())
    named = {address for cell in first_cells for address in re.findall(r"`(/[^`?]*)", cell)}
    assert named == set(costly.ADDRESSES) - {"/results/ID/preview.png"}


def test_every_address_answers_and_no_game_is_played_out_in_the_web_process(tmp_path):
    with Server(tmp_path) as server:
        asker = costly.Asker(server.url, games=3000)
        statuses = {address: asker.ask(address).status for address in costly.ADDRESSES}
        files = [each.path for each in psutil.Process(server.process.pid).memory_maps()]
    assert statuses == dict.fromkeys(costly.ADDRESSES, 200)
    assert not any("llvmlite" in file for file in files)
    assert server.log == ""


def test_a_full_queue_refuses_its_filler_in_plain_words_and_nobody_else(tmp_path):
    with server_with(tmp_path, QUEUE_PLACES=9) as server, ThreadPoolExecutor(6) as pool:
        pupil, filler = Visitor(server.url), Visitor(server.url)
        flip(pupil)
        asked = [pool.submit(filler.get, f"{LONG_REPLAY}&flip={number}") for number in range(6)]
        refusal = next(as_completed(asked)).result()
        assert (refusal.status, refusal.headers["Retry-After"]) == (503, "3")
        assert "too much to do" in refusal.text
        assert [filler.get(path).status for path in ("/", "/healthz")] == [200, 200]
        assert [flip(pupil).status, pupil.get("/simulate/").status] == [200, 200]
        assert sorted(each.result().status for each in asked) == [200] * 3 + [503] * 3


def test_unread_downloads_are_bounded_and_their_room_comes_back(tmp_path):
    def leave_unread():
        reader = readers.enter_context(socket.socket())
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        reader.settimeout(120)
        reader.connect(("127.0.0.1", server.port))
        path = TRACE.replace("10000", "100000")  # More than the system buffers.
        reader.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        return int(reader.recv(12)[-3:])

    with server_with(tmp_path, UNREAD_BYTES=20_000_000) as server:
        pupil = Visitor(server.url)
        flip(pupil)
        with ExitStack() as readers:
            assert [leave_unread(), leave_unread()] == [200, 503]
            assert "Battle 10000 " in pupil.get(TRACE).text
        wait_until(lambda: Visitor(server.url).get(TRACE).status == 200)


def test_killed_workers_are_replaced_and_none_outlives_a_killed_server(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        visitor = Visitor(server.url)
        assert visitor.get("/rules/").status == 200
        killed = server.workers()
        for worker in killed:
            worker.kill()
        wait_until(lambda: visitor.get("/rules/").status == 200)
        visitor.post("/simulate/", {"games": "1e9"})
        pool.submit(visitor.get, LONG_REPLAY)
        wait_until(lambda: len(server.workers()) >= 2)
        children = psutil.Process(server.process.pid).children()
        server.kill()
        wait_until(lambda: not any(map(is_alive, children)), seconds=30)
    assert not set(killed) & set(children)


def test_a_class_with_no_cookies_all_get_their_first_page(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(30) as pool:
        replies = pool.map(lambda _: Visitor(server.url).get("/rules/"), range(30))
        assert {reply.status for reply in replies} == {200}


def test_ctrl_c_does_not_wait_for_a_rooms_long_poll(tmp_path):
    with Server(tmp_path) as server, socket.socket() as listener:
        ann = Visitor(server.url)
        room = ann.post("/together/invite/").path
        listener.connect(("127.0.0.1", server.port))
        listener.sendall(f"GET {room}news/?seen=1 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert ann.get("/healthz").status == 200
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(120) == 0
    assert server.log == ""  # waitress warns of each thread that it gave up waiting for.
