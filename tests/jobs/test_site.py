"""Jobs behind a real server."""

import os
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest

from cards.limits import MAX_BODY
from scripts.support import costly
from scripts.support.server import ROOT, Server, Visitor, is_alive, wait_until
from tests.hosting.helpers import (
    check_site,
    figures,
    flip,
    refusal,
    run,
    start_run,
    war_after,
    war_and_its_workers_after,
)
from warsite.log import LINES_A_MINUTE

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("kernel")]

LONG_REPLAY = f"/replay/?{costly.LONG_LOOP}"
TRACE = "/replay/trace.txt?seed=1&pickup=player1-first&game=469&max-battles=10000"  # 700 KB.
EXPECT = "Expect: 100-continue"  # As curl sends.
FAULT_IN_TIDYING = "from cards import limits; limits.RUNS_PER_ADDRESS = {}"


def server_with(folder, **limits):
    changes = [f"limits.{name} = {value}" for name, value in limits.items()]
    return Server(folder, command=war_after("\n".join(["from cards import limits", *changes])))


def has_numba(process):
    return any("llvmlite" in each.path for each in process.memory_maps())


def test_plain_pages_games_and_health_checks_leave_no_worker(tmp_path):
    pages = "/ /rules/ /facts/ /robots.txt /together/ /simulate/ /watch/ /tactics/choose/ /check/"
    with Server(tmp_path) as server:
        visitor = Visitor(server.url)
        for path in [*pages.split(), "/check/log/", "/check/deal/", "/healthz", "/healthz"]:
            assert (visitor.get(path).status, server.workers()) == (200, []), path
        assert [flip(visitor).status, visitor.post("/together/invite/").status] == [200, 200]
        assert server.workers() == []
        assert visitor.get("/simulate/?games=5").status == 200
        assert visitor.get("/replay/?seed=1").status == 200
        assert [has_numba(worker) for worker in server.workers()] == [False]


def test_idle_workers_go_in_spite_of_health_checks_but_not_in_the_middle_of_a_run(tmp_path):
    with server_with(tmp_path, WORKER_IDLE_SECONDS=1) as server:
        visitor = Visitor(server.url)
        assert figures(server.url, start_run(visitor, 2_000_000))["games"] == 2_000_000
        wait_until(lambda: visitor.get("/healthz").status == 200 and not server.workers())
    assert server.log == ""


def test_one_worker_plays_a_long_run_and_answers_pages_meanwhile(tmp_path):
    with Server(tmp_path, WAR_WORKERS=1) as server, ThreadPoolExecutor(6) as pool:
        path = start_run(Visitor(server.url), 10**9)
        [worker] = server.workers()

        def played(_=None):
            page = Visitor(server.url).get(path).text
            return int(re.search(r'<progress value="(\d+)"', page)[1])

        at_first = max(pool.map(played, range(12)))
        wait_until(lambda: played() > at_first + 100_000)
        assert server.workers() == [worker]
        assert has_numba(worker)


def test_there_are_never_more_workers_than_cores(tmp_path):
    one_core = war_after("import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])")
    with Server(tmp_path, command=one_core, WAR_WORKERS=4) as server, ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: Visitor(server.url).get("/replay/?seed=1"), range(8)))
        assert len(server.workers()) == 1


def test_the_troublemaker_knows_every_address_that_the_docs_name():
    first_cells = re.findall(r"(?m)^\| (`/.*?) \|", (ROOT / "docs/site.md").read_text())
    named = {address for cell in first_cells for address in re.findall(r"`(/[^`?]*)", cell)}
    assert named == set(costly.ADDRESSES) - {"/results/ID/preview.png"}


def test_every_address_answers_and_no_game_is_played_out_in_the_web_process(tmp_path):
    with Server(tmp_path) as server:
        asker = costly.Asker(server.url, games=3000)
        statuses = {address: asker.ask(address).status for address in costly.ADDRESSES}
        assert not has_numba(psutil.Process(server.process.pid))
    assert statuses == dict.fromkeys(costly.ADDRESSES, 200)
    assert server.log == ""


def test_a_full_queue_refuses_its_filler_in_plain_words_and_nobody_else(tmp_path):
    with (
        server_with(tmp_path, JOBS_PER_BROWSER=3, QUEUE_SECONDS=120) as server,
        ThreadPoolExecutor(6) as pool,
    ):
        pupil, filler = Visitor(server.url), Visitor(server.url)
        flip(pupil)
        filler.get("/")  # For its cookies.
        asked = [pool.submit(filler.get, f"{LONG_REPLAY}&flip={number}") for number in range(6)]
        refused = next(as_completed(asked)).result()
        assert (refused.status, refused.headers["Retry-After"]) == (503, "3")
        assert "too much to do" in refused.text
        assert [filler.get(path).status for path in ("/", "/healthz")] == [200, 200]
        assert [flip(pupil).status, pupil.get("/replay/?seed=1").status] == [200, 200]
        assert sorted(each.result().status for each in asked) == [200] * 3 + [503] * 3
    assert re.fullmatch(
        r"(.* WARNING .* Refused '/replay/': .* too much to do .*\n){3}", server.log
    )


def test_unread_downloads_wait_on_disk_and_hold_up_nobody(tmp_path):
    def leave_unread():
        reader = readers.enter_context(socket.socket())
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        reader.settimeout(120)
        reader.connect(("127.0.0.1", server.port))
        path = TRACE.replace("10000", "100000")  # More than the system buffers.
        reader.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        return int(reader.recv(12)[-3:])

    def files_waiting():
        files = Path(f"/proc/{server.process.pid}/fd").iterdir()
        return sum(file.is_file() and file.stat().st_nlink == 0 for file in files)

    with server_with(tmp_path, SERVER_THREADS=1) as server, ExitStack() as readers:
        assert [leave_unread(), leave_unread()] == [200, 200]
        assert "Battle 10000 " in Visitor(server.url).get(TRACE).text
        assert files_waiting() >= 2


def test_killed_workers_are_replaced_and_none_outlives_a_killed_server(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        visitor = Visitor(server.url)
        assert visitor.get("/replay/?seed=1").status == 200
        killed = server.workers()
        for worker in killed:
            worker.kill()
        wait_until(lambda: visitor.get("/replay/?seed=1").status == 200)
        visitor.post("/simulate/", {"games": "1e9"})
        pool.submit(visitor.get, LONG_REPLAY)
        wait_until(lambda: len(server.workers()) >= 2)
        children = psutil.Process(server.process.pid).children()
        server.kill()
        wait_until(lambda: not any(map(is_alive, children)), seconds=30)
    assert not set(killed) & set(children)
    assert re.fullmatch(r".* WARNING .* worker process died.*\n", server.log)


def test_a_class_with_no_cookies_all_get_their_first_page(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(30) as pool:
        replies = pool.map(lambda _: Visitor(server.url).get("/replay/?seed=1"), range(30))
        assert {reply.status for reply in replies} == {200}


def test_ctrl_c_waits_for_no_long_poll_and_may_be_pressed_again(tmp_path):
    with Server(tmp_path) as server, socket.socket() as listener:
        ann = Visitor(server.url)
        room = ann.post("/together/invite/").path
        listener.connect(("127.0.0.1", server.port))
        listener.sendall(f"GET {room}news/?seen=1 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert ann.get("/replay/?seed=1").status == 200
        while server.process.poll() is None:
            server.process.send_signal(signal.SIGINT)
        assert server.process.returncode == 0
    assert server.log == ""  # waitress warns of each thread that it gave up waiting for.


def test_health_fails_while_no_worker_can_start(tmp_path):
    broken = tmp_path / "broken"
    broken.touch()
    preparation = (
        f"import os\nif __name__ != '__main__' and os.path.exists('{broken}'): os._exit(1)"
    )
    with Server(tmp_path, command=war_and_its_workers_after(tmp_path, preparation)) as server:
        visitor = Visitor(server.url)
        assert visitor.get("/healthz").status == 503
        broken.unlink()
        assert visitor.get("/healthz").status == 200
        broken.touch()
        assert [visitor.get(path).status for path in (TRACE, "/healthz")] == [503, 503]
    assert "Traceback" not in server.log


def test_the_site_works_from_a_folder_that_it_cannot_enter(tmp_path):
    # Root may enter any folder, unless it gives up that right.
    as_a_user = ["setpriv", "--bounding-set=-all"] if os.geteuid() == 0 else []
    shut_out = "import os; os.mkdir('shut'); os.chdir('shut'); os.chmod('.', 0)"
    with Server(tmp_path, command=[*as_a_user, *war_after(shut_out)]) as server:
        check_site(server.url, games=10)
    (tmp_path / "shut").chmod(0o700)
    assert server.log == ""


PRELOADED = """
import os, threading, django
os.environ["DJANGO_SETTINGS_MODULE"] = "warsite.settings"
import warsite.wsgi
assert threading.active_count() == 1
if child := os.fork():
    os.waitpid(child, 0)
    os._exit(0)
parent = os.getppid()
def follow_parent():
    while os.getppid() == parent:
        threading.Event().wait(0.1)
    os._exit(0)
threading.Thread(target=follow_parent, daemon=True).start()
"""


def test_the_site_works_when_it_is_imported_before_a_fork_as_by_gunicorn_preload(tmp_path):
    with Server(tmp_path, command=war_after(PRELOADED)) as server:
        check_site(server.url, games=300_000)


def test_threads_that_cannot_start_are_told_in_a_sentence(tmp_path):
    no_room = war_after("import threading; threading.stack_size(2**46)")
    assert "threads" in refusal(run(no_room, "serve", "--port", 0, WAR_DATA_DIR=tmp_path))


def test_an_oversized_form_leaves_one_line_and_many_do_not_flood_the_log(tmp_path):
    with Server(tmp_path) as server, socket.socket() as sender:
        visitor = Visitor(server.url)
        assert visitor.post("/play/start/", {str(n): "" for n in range(2000)}).status == 400
        sender.connect(("127.0.0.1", server.port))
        sender.sendall(b"POST /watch/ HTTP/1.1\r\nContent-Length: 9000000\r\n\r\n")
        assert sender.recv(12).endswith(b"413")
        assert len(server.log.splitlines()) == 2
        for _ in range(LINES_A_MINUTE + 20):
            assert visitor.post("/watch/", {"hand_1": "A" * 600_000}).status == 400
    lines = server.log.splitlines()
    assert all("Refused '/watch/'" in line for line in lines[1:])
    assert "left out" in lines[1 + LINES_A_MINUTE]


def send_head(server, path, length, *more):
    sender = socket.create_connection(("127.0.0.1", server.port), timeout=120)
    head = [f"POST {path} HTTP/1.1", "Host: 127.0.0.1", f"Content-Length: {length}", *more]
    sender.sendall("\r\n".join([*head, "", ""]).encode())
    return sender


def test_an_oversized_body_that_was_asked_for_leaves_one_line_too(tmp_path):
    with Server(tmp_path) as server, send_head(server, "/watch/", MAX_BODY, EXPECT) as sender:
        assert sender.recv(100).startswith(b"HTTP/1.1 100")
        sender.sendall(bytes(MAX_BODY))
        assert sender.recv(12).endswith(b"413")
    assert len(server.log.splitlines()) == 1


def test_only_so_many_large_logs_wait_on_disk_and_each_gives_its_place_back(tmp_path):
    def large_log_gets_in():
        with send_head(server, "/check/log/", 2 * MAX_BODY) as sender, suppress(ConnectionError):
            sender.sendall(bytes(2 * MAX_BODY))
            return not sender.recv(12).endswith(b"413")

    with server_with(tmp_path, LOGS_AT_ONCE=1) as server:
        with send_head(server, "/check/log/", 2 * MAX_BODY, EXPECT) as unfinished:
            assert unfinished.recv(100).startswith(b"HTTP/1.1 100")
            assert not large_log_gets_in()
            wait_until(lambda: "too much to do" in server.log)
            assert Visitor(server.url).get("/check/log/").status == 200
        for _ in range(3):
            wait_until(large_log_gets_in)


def test_runs_still_start_after_a_fault_in_the_background(tmp_path):
    with Server(tmp_path, command=war_after(FAULT_IN_TIDYING)) as server:
        wait_until(lambda: "ValueError" in server.log)
        assert figures(server.url, start_run(Visitor(server.url), 300_000))["games"] == 300_000
