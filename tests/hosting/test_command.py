import os
import re
import socket

import pytest

from cards import __version__
from scripts.support.server import MANAGE, manage
from tests.hosting.helpers import refusal, run, war_after

WAR = war_after()
# Root may write anywhere, unless it gives up that power.
ORDINARY_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


@pytest.mark.parametrize("program", [WAR, MANAGE], ids=["war", "manage.py"])
@pytest.mark.slow
def test_help_lists_our_commands_and_not_djangos(program):
    commands = re.findall(r"^  (\w+)  ", run(program, "--help").stdout, re.MULTILINE)
    ours = "serve simulate game explain referee cases mark runs backup restore check"
    assert " ".join(commands) == ours


@pytest.mark.slow
def test_version_is_the_packages():
    assert run(WAR, "--version").stdout == f"war {__version__}\n"


@pytest.mark.slow
def test_an_unknown_command_points_to_the_help():
    assert "war --help" in refusal(run(WAR, "startapp"))


@pytest.mark.slow
def test_simulating_needs_no_data_folder_or_database(tmp_path):
    result = run(WAR, "simulate", 2, WAR_DATA_DIR=tmp_path / "data", DATABASE_URL="nonsense")
    assert result.returncode == 0
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run(WAR, "serve", "--port", port, WAR_DATA_DIR=tmp_path)
    assert f"Port {port} is already in use" in refusal(result)


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [("--port", "70000", "The port"), ("--proxy", "nginx", "IP address"), ("--prot", "1", "prot")],
)
@pytest.mark.slow
def test_a_wrong_option_is_explained(tmp_path, option, value, said):
    assert said in refusal(run(WAR, "serve", option, value, WAR_DATA_DIR=tmp_path))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", "mysql://127.0.0.1/war"),
        ("DATABASE_URL", "postgres://127.0.0.1"),
        ("DATABASE_URL", "postgres://127.0.0.1:port/war"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("DATABASE_URL", "sqlite:///no/such/folder/war.sqlite3"),
        ("WAR_ALLOWED_HOSTS", "war.test, http://war.test"),
        ("WAR_ALLOWED_HOSTS", "war.test:8000"),
        ("WAR_DEBUG", "maybe"),
        ("WAR_HSTS_SUBDOMAINS", "maybe"),
        ("WAR_MAX_GAMES", "lots"),
        ("WAR_MAX_GAMES", "0"),
        ("WAR_PUBLIC_URL", "war.test"),
        ("WAR_PUBLIC_URL", "https://war.test/war"),
        ("WAR_PUBLIC_URL", "https://war.test:99999"),
        ("WAR_THREADS", "0"),
        ("WAR_WORKERS", "0"),
    ],
)
@pytest.mark.slow
def test_a_wrong_setting_is_named(tmp_path, name, value):
    result = run(WAR, "serve", "--port", 0, cwd=tmp_path, WAR_DATA_DIR=tmp_path, **{name: value})
    assert name in refusal(result)


@pytest.mark.slow
def test_a_database_that_does_not_answer_is_reported_without_its_password(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://war:sesame@127.0.0.1:{deaf.getsockname()[1]}/war"
        said = refusal(run(WAR, "serve", "--port", 0, WAR_DATA_DIR=tmp_path, DATABASE_URL=url))
    assert "DATABASE_URL" in said
    assert "Connection refused" in said
    assert "sesame" not in said


@pytest.mark.parametrize(
    ("module", "setting", "extra"),
    [
        ("psycopg", {"DATABASE_URL": "postgres://127.0.0.1/war"}, "postgres"),
        ("psycopg_pool", {"DATABASE_URL": "postgres://127.0.0.1/war"}, "postgres"),
        ("distributed", {"WAR_CLUSTER": "tcp://127.0.0.1:8786"}, "cluster"),
    ],
)
@pytest.mark.slow
def test_a_missing_extra_is_named(tmp_path, module, setting, extra):
    without = war_after(f"sys.modules[{module!r}] = None")
    result = run(without, "check", WAR_DATA_DIR=tmp_path, **setting)
    assert f'pip install ".[{extra}]"' in refusal(result)


@pytest.mark.parametrize("folder", ["file", "file/data"])
@pytest.mark.slow
def test_a_data_folder_that_cannot_be_made_is_named(tmp_path, folder):
    (tmp_path / "file").touch()
    said = refusal(run(WAR, "serve", "--port", 0, WAR_DATA_DIR=tmp_path / folder))
    assert f"The data folder {tmp_path / folder} cannot be written" in said


@pytest.mark.parametrize("name", [".", "war.sqlite3"])
@pytest.mark.slow
def test_existing_data_that_is_read_only_is_named(tmp_path, name):
    assert manage("runs", "list", WAR_DATA_DIR=tmp_path).returncode == 0
    (tmp_path / name).chmod(0o500)
    result = run(ORDINARY_USER + WAR, "serve", "--port", 0, WAR_DATA_DIR=tmp_path)
    assert f"{tmp_path / name} cannot be written" in refusal(result)


@pytest.mark.slow
def test_a_damaged_database_is_reported(tmp_path):
    (tmp_path / "war.sqlite3").write_text("Not a database. " * 100)
    assert "not a database" in refusal(run(WAR, "serve", "--port", 0, WAR_DATA_DIR=tmp_path))
