import errno
import os
import signal
import stat
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock
from urllib.parse import urlsplit

import psutil
import pytest
from django.db import connection

from cards.management.locks import mark_in_use
from scripts.support.server import Server, Visitor, manage, wait_until
from tests.hosting.helpers import figures, flip, refusal, run, start_run, turn, war_after

# With the kernel's cache filled, no server leaves a compiler running behind it.
pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("kernel")]

# A limit on the size of files stands in for a full disk, and needs no rights to set up.
DISK = """
import resource, signal
MOST = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
def room(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, MOST))
def fill(*_):
    room(24_000)  # Enough for the start of a log, but not for SQLite's smallest file.
def on_signal(number, change):
    signal.signal(number, lambda *_: (change(), print(flush=True)))
on_signal(signal.SIGUSR1, fill)
on_signal(signal.SIGUSR2, lambda: room(MOST))
"""
# The site must recover with no help from the garbage collector, and however slow the machine.
DISK += """
import gc, warsite.sqlite.base
gc.disable()
warsite.sqlite.base.HANDOVER_SECONDS = 120
"""
FILL, CLEAR = signal.SIGUSR1, signal.SIGUSR2


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    file = tmp_path / "secret-key"
    manage("check", WAR_DATA_DIR=tmp_path)
    key = file.read_text()
    shown = manage("diffsettings", WAR_DATA_DIR=tmp_path).stdout
    assert f"SECRET_KEY = {key!r}" in shown
    assert len(key) >= 50
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_given_secret_key_is_used_and_not_stored(tmp_path):
    shown = manage("diffsettings", WAR_DATA_DIR=tmp_path, WAR_SECRET_KEY="sesame").stdout
    assert "SECRET_KEY = 'sesame'" in shown
    assert list(tmp_path.iterdir()) == []


def database_modes(folder):
    files = folder.glob("*war.sqlite3*")
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in files}


PRIVATE = {f"war.sqlite3{ending}": 0o600 for ending in ("", "-wal", "-shm", "-lock")}
PRIVATE[".war.sqlite3-in-use"] = 0o600


@pytest.mark.parametrize("by_url", [False, True], ids=["data folder", "DATABASE_URL"])
def test_a_database_is_private_in_a_folder_that_is_not(tmp_path, by_url):
    folder = tmp_path / "open"
    folder.mkdir()
    url = f"sqlite:///{folder}/war.sqlite3"
    setting = {"DATABASE_URL": url} if by_url else {"WAR_DATA_DIR": folder}
    with Server(tmp_path, command=war_after("import os; os.umask(0o022)"), **setting) as server:
        flip(Visitor(server.url))
        assert database_modes(folder) == PRIVATE


@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o660, 0o660)])
def test_an_existing_database_is_closed_to_the_world_but_not_to_a_chosen_group(
    tmp_path, before, after
):
    with Server(tmp_path) as server:
        flip(Visitor(server.url))
        server.kill()
        for name in PRIVATE:
            (tmp_path / name).chmod(before)
        server.start()
        flip(Visitor(server.url))
        assert database_modes(tmp_path) == dict.fromkeys(PRIVATE, after)


def test_an_empty_key_file_is_explained(tmp_path):
    (tmp_path / "secret-key").touch()
    assert "delete it" in refusal(manage("check", WAR_DATA_DIR=tmp_path))


@pytest.fixture
def empty_database():
    """The settings for a database with no tables, of the kind that the tests run on."""
    if connection.vendor == "sqlite":
        yield {}
        return
    name = f"{connection.settings_dict['NAME']}_empty"
    with connection.cursor() as cursor:
        cursor.execute(f'CREATE DATABASE "{name}"')
        yield {"DATABASE_URL": urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()}
        cursor.execute(f'DROP DATABASE "{name}" WITH (FORCE)')


@pytest.mark.django_db(transaction=True)
def test_processes_that_start_together_on_nothing_make_one_site(tmp_path, empty_database):
    # They meet after their slow imports, and each dawdles between finding no tables and making
    # them, so that they really do race.
    together = war_after(f"""
import os, pathlib, time, cards.simulation.simulation, django.core.management.commands.migrate
from django.db.models.signals import pre_migrate
pre_migrate.connect(lambda plan, **_: time.sleep(2 if plan else 0), weak=False)
ready = pathlib.Path({str(tmp_path / "ready")!r})
ready.mkdir(exist_ok=True)
(ready / str(os.getpid())).touch()
while len(os.listdir(ready)) < 3:
    time.sleep(0.01)
""")
    servers = [Server(tmp_path, command=together, **empty_database) for _ in range(3)]
    try:
        with ThreadPoolExecutor(len(servers)) as pool:
            list(pool.map(Server.start, servers))
        visitor, turns = Visitor(servers[0].url), []
        for server in servers:
            visitor.url = server.url
            turns.append(flip(visitor).field("turn"))
    finally:
        for server in servers:
            server.kill()
    assert len(set(turns)) == len(servers)
    assert len({each.partition(".")[0] for each in turns}) == 1  # All of one game.
    assert servers[0].log == ""


def test_a_backup_that_does_not_fit_leaves_no_file(tmp_path):
    with Server(tmp_path):
        result = run(war_after(DISK + "fill()"), "backup", tmp_path / "copy", WAR_DATA_DIR=tmp_path)
    assert result.returncode != 0
    assert "could not be copied" in result.stderr
    assert not (tmp_path / "copy").exists()
    assert list(tmp_path.glob("*.unfinished*")) == []


def change_disk(server, how):
    server.process.send_signal(how)
    server.process.stdout.readline()
    room = psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE)
    for worker in server.workers():
        worker.rlimit(psutil.RLIMIT_FSIZE, room)


def has_database_open(server):
    files = Path(f"/proc/{server.process.pid}/fd").iterdir()
    with suppress(FileNotFoundError):  # One was closed as we looked.
        return any(file.readlink().name == "war.sqlite3-wal" for file in files)
    return False


def check_full_site(server, visitor, path, results):
    before = turn(visitor)
    for reply in (flip(visitor), Visitor(server.url).post("/simulate/", {"games": 5})):
        assert reply.status == 503
        assert "disk is full" in reply.text
    assert turn(visitor) == before
    assert Visitor(server.url).get(path).status == 200
    assert figures(server.url, path) == results
    assert "ERROR" in server.log

    wait_until(lambda: has_database_open(server))  # The runner's connection, which is in the way.
    change_disk(server, CLEAR)
    assert flip(visitor).status == 200
    assert start_run(visitor)


def test_a_full_disk_refuses_new_work_and_keeps_old_links(tmp_path):
    with Server(tmp_path, command=war_after(DISK)) as server:
        visitor = Visitor(server.url)
        flip(visitor)
        path = start_run(visitor)
        results = figures(server.url, path)
        change_disk(server, FILL)
        check_full_site(server, visitor, path, results)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_a_site_restarts_on_a_full_disk(tmp_path, stop):
    with Server(tmp_path) as server:
        visitor = Visitor(server.url)
        flip(visitor)
        path = start_run(visitor)
        results = figures(server.url, path)
        server.process.send_signal(stop)
        server.process.wait(120)
    with Server(tmp_path, command=war_after(DISK + "fill()")) as server:
        visitor.url = server.url
        check_full_site(server, visitor, path, results)


def test_a_lock_that_had_no_room_is_taken_once_there_is_some(tmp_path, monkeypatch):
    tmp_path.chmod(0o770)  # In a shared folder, filelock makes a folder of its own.
    database = tmp_path / "war.sqlite3"
    with monkeypatch.context() as full:
        full.setattr(tempfile, "mkdtemp", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
        mark_in_use(database)
        assert tempfile.mkdtemp.called
    mark_in_use(database)
    (tmp_path / "copy").touch()
    said = refusal(manage("restore", tmp_path / "copy", WAR_DATA_DIR=tmp_path))
    assert "site is running" in said
