import gzip
import json
import os
import random
import shutil
import signal
import socket
import sqlite3
import stat
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from cards.management import backups
from cards.management.files import draft_in
from cards.management.locks import sole_use
from scripts.support.server import MANAGE, Server, Visitor, environment, manage, wait_until
from tests.hosting.helpers import figures, flip, refusal, run, start_run, turn, war_after

pytestmark = pytest.mark.slow

# Each was made by a release's own `backup`, after two flips and a run of ten games.
OLD_BACKUPS = Path(__file__).parent / "old_backups"
RELEASES = ["1", "2", "3", "4"]


def backup_of(release):
    return gzip.decompress((OLD_BACKUPS / f"{release}.sqlite3.gz").read_bytes())


def change(file, *statements):
    with closing(sqlite3.connect(file)) as database, database:
        for statement in statements:
            database.execute(statement)


def change_and_seal(file, statement):
    change(file, statement)
    backups.seal(file)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def restored(file, folder, **settings):
    result = manage("restore", file, WAR_DATA_DIR=folder, **settings)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    assert manage("runs", "list", WAR_DATA_DIR=folder).returncode == 0
    assert manage("backup", folder / "war.sqlite3.bak", WAR_DATA_DIR=folder).returncode == 0
    return folder


@pytest.fixture
def site(original, tmp_path):
    """A stopped site's data folder, with a backup inside it."""
    return shutil.copytree(original, tmp_path / "site")


@pytest.fixture
def backup(site):
    return site / "war.sqlite3.bak"


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("key", ["", "sésame ouvre-toi"], ids=["key file", "WAR_SECRET_KEY"])
def test_one_file_brings_back_games_and_links_in_a_new_folder(tmp_path, key):
    file, new = tmp_path / "copy", tmp_path / "new" / "data"
    with Server(tmp_path, WAR_SECRET_KEY=key) as server:
        visitor = Visitor(server.url)
        path, saved_turn = start_run(visitor), flip(visitor).field("turn")
        results = figures(server.url, path)
        assert manage("backup", file, **server.settings).returncode == 0
        later = start_run(visitor)
        flip(visitor)
    assert "no secret key" not in restored(file, new)
    with Server(new) as server:
        visitor.url = server.url
        assert turn(visitor) == saved_turn
        assert figures(server.url, path) == results
        assert visitor.get(later).status == 404
    for each in (file, new / "war.sqlite3", new / "secret-key"):
        assert stat.S_IMODE(each.stat().st_mode) == 0o600


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_backup_restores_and_says_what_it_lacks(tmp_path, release):
    known = json.loads((OLD_BACKUPS / f"{release}.json").read_text())
    file = tmp_path / "copy"
    file.write_bytes(backup_of(release))
    lacks_key = release in "12"
    if lacks_key:
        (tmp_path / "secret-key").write_text(known["secret_key"])
    assert ("no secret key" in restored(file, tmp_path)) == lacks_key
    change(tmp_path / "war.sqlite3", "UPDATE django_session SET expire_date = '2999-01-01'")
    assert manage("migrate", "--check", WAR_DATA_DIR=tmp_path).returncode == 0
    with Server(tmp_path) as server:
        page = Visitor(server.url).get("/play/", Cookie=f"sessionid={known['sessionid']}")
        assert page.field("turn") == known["turn"]
        assert figures(server.url, known["run"])["games"] == known["games"]


def test_a_restore_moves_a_damaged_database_aside_and_leaves_the_backup(site, backup):
    old = {"war.sqlite3": b"Damaged", "war.sqlite3-wal": b"Log", "secret-key": b"Newer"}
    before = contents(site)
    for name, content in old.items():
        (site / name).write_bytes(content)
    said = restored(backup, site)
    (aside,) = site.glob("before-restore-*")
    assert str(aside) in said
    assert contents(aside) == old
    assert backup.read_bytes() == before[backup.name]
    assert (site / "secret-key").read_bytes() == before["secret-key"]
    assert manage("runs", "list", WAR_DATA_DIR=site).returncode == 0


@pytest.mark.usefixtures("kernel")
def test_a_restore_waits_for_the_last_process_to_stop_and_can_be_undone(site, backup):
    with Server(site) as one, Server(site) as two:
        visitor = Visitor(one.url)
        latest = flip(visitor).field("turn")
        one.kill()
        assert "site is running" in refusal(manage("restore", backup, WAR_DATA_DIR=site))
        visitor.url = two.url
        assert turn(visitor) == latest
    restored(backup, site)
    (aside,) = site.glob("before-restore-*")
    assert (aside / "war.sqlite3-wal").stat().st_size  # The flip is only in here.
    restored(aside / "war.sqlite3", site)
    with Server(site) as server:
        visitor.url = server.url
        assert turn(visitor) == latest


@pytest.mark.usefixtures("kernel")
def test_a_restore_is_refused_under_runserver(site, backup):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = site / "log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*MANAGE, "runserver", "--noreload", f"127.0.0.1:{port}"],
            env=environment(WAR_DATA_DIR=site, PYTHONUNBUFFERED=1),
            stdout=output,
        )
    try:
        wait_until(lambda: f":{port}" in log.read_text())
        assert "site is running" in refusal(manage("restore", backup, WAR_DATA_DIR=site))
    finally:
        server.kill()
        server.wait()


def test_the_site_does_not_start_during_a_restore(site):
    with sole_use(site / "war.sqlite3"):
        assert "being restored" in refusal(manage("serve", "--port", 0, WAR_DATA_DIR=site))


def wipe_a_page(file):
    with file.open("rb+") as opened:
        opened.seek(2 * 4096)
        opened.write(bytes(4096))


LATER_MIGRATION = "UPDATE django_migrations SET name = '9999_later' WHERE name = '0003_room'"
FAULTS = {
    "missing": (Path.unlink, "no file"),
    "empty": (lambda file: file.write_bytes(b""), "cut short"),
    "text": (lambda file: file.write_text("Not a database. " * 100), "not a database"),
    "cut short": (lambda file: os.truncate(file, file.stat().st_size // 2), "cut short"),
    "page wiped": (wipe_a_page, "damaged|malformed"),
    "key changed": (lambda file: change(file, "UPDATE war_backup SET secret_key = 'x'"), "damaged"),
    "checksum wiped": (lambda file: change(file, "PRAGMA user_version = 0"), "damaged"),
    "not ours": (lambda file: change_and_seal(file, "DROP TABLE cards_run"), "War's tables"),
    "later format": (
        lambda file: change_and_seal(file, "UPDATE war_backup SET version = 3"),
        "later",
    ),
    "later tables": (lambda file: change_and_seal(file, LATER_MIGRATION), "later"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_file_is_refused_and_changes_nothing(site, backup, fault):
    spoil, causes = FAULTS[fault]
    spoil(backup)
    before = contents(site)
    said = refusal(manage("restore", backup, WAR_DATA_DIR=site))
    assert any(cause in said for cause in causes.split("|"))
    assert contents(site) == before
    assert list(site.glob("before-restore-*")) == []


def assert_refused(file, content):
    file.write_bytes(content)
    with pytest.raises((backups.BadBackup, sqlite3.DatabaseError)):
        backups.unpack(file)


@pytest.mark.parametrize("release", RELEASES)
def test_a_backup_of_any_release_is_refused_wherever_it_is_cut(tmp_path, release):
    whole = backup_of(release)
    for cut in [1, 2, 100, 1000, 4095, 4097, *range(4096, len(whole) + 1, 4096)]:
        assert_refused(tmp_path / "copy", whole[:-cut])


def test_a_backup_is_refused_whichever_byte_is_changed(backup):
    whole, luck = backup.read_bytes(), random.Random(1)
    key = whole.index((backup.parent / "secret-key").read_bytes())
    for place in [*range(100), key, *luck.sample(range(len(whole)), 200)]:
        damaged = bytearray(whole)
        damaged[place] ^= luck.randrange(1, 256)
        assert_refused(backup, damaged)


def test_a_forbidden_folder_is_tried_only_once(tmp_path, monkeypatch):
    """Windows gives this error for a name that is taken too, so `tempfile` goes on trying there."""
    tries = []

    def forbid(*arguments):
        tries.append(arguments)
        assert len(tries) < 3
        raise PermissionError

    with monkeypatch.context() as windows, pytest.raises(PermissionError):
        windows.setattr(os, "open", forbid)
        windows.setattr(os, "name", "nt")
        draft_in(tmp_path).__enter__()
    assert len(tries) == 1


def test_the_sites_own_files_are_not_taken_for_a_backup(site):
    assert "use a copy" in refusal(manage("restore", site / "war.sqlite3", WAR_DATA_DIR=site))
    said = refusal(manage("backup", site / "war.sqlite3-journal", WAR_DATA_DIR=site))
    assert "for itself" in said


def test_a_restore_under_another_secret_key_is_refused(site, backup):
    before = contents(site)
    result = manage("restore", backup, WAR_DATA_DIR=site, WAR_SECRET_KEY="another")
    assert "WAR_SECRET_KEY" in refusal(result)
    assert contents(site) == before
    restored(backup, site, WAR_SECRET_KEY=before["secret-key"].decode())


def test_a_killed_backup_leaves_nothing_under_its_name(site):
    dying = war_after("""
import os, signal
def die(event, arguments):
    if event == "sqlite3.connect/handle" and any("unfinished" in name for name in os.listdir()):
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(die)
""")
    result = run(dying, "backup", "copy", cwd=site, WAR_DATA_DIR=site)
    assert result.returncode == -signal.SIGKILL
    assert not (site / "copy").exists()
    assert manage("backup", site / "copy", WAR_DATA_DIR=site).returncode == 0


def test_names_need_not_be_utf_8(site):
    file = site / os.fsdecode(b"caf\xe9") / os.fsdecode(b"d\xe9j\xe0")
    file.parent.mkdir()
    assert manage("backup", file, WAR_DATA_DIR=site).returncode == 0
    assert list(file.parent.iterdir()) == [file]
    assert "Restored" in restored(file, site)


def test_a_backup_overwrites_nothing(site, backup):
    backup.write_text("precious")
    assert "exists" in refusal(manage("backup", backup, WAR_DATA_DIR=site))
    assert backup.read_text() == "precious"


def test_a_damaged_database_gives_no_backup(site):
    wipe_a_page(site / "war.sqlite3")
    assert "could not be copied" in refusal(manage("backup", site / "copy", WAR_DATA_DIR=site))
    assert not (site / "copy").exists()


def test_a_backup_of_the_wrong_folder_is_refused(tmp_path):
    assert "no database" in refusal(manage("backup", tmp_path / "copy", WAR_DATA_DIR=tmp_path))
    assert not (tmp_path / "copy").exists()


@pytest.mark.parametrize(("command", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
def test_a_postgresql_host_is_told_what_to_use(tmp_path, command, tool):
    url = f"postgres:///war?host={tmp_path}"
    assert tool in refusal(manage(command, "copy", WAR_DATA_DIR=tmp_path, DATABASE_URL=url))
