"""What is installed on each system, and that the site needs no more."""

import configparser
import re

import pytest
from packaging.requirements import Requirement

from tests.commands.running import standing_in
from tests.hosting.helpers import check_site
from tests.server import ROOT, Server, wait_until

NEWEST, FOR_INTEL_MACS = [">=0.62.1"], ["<0.63,>=0.62.1"]


@pytest.mark.parametrize(
    ("system", "machine", "python", "expected"),
    [
        ("linux", "x86_64", "3.11", NEWEST),
        ("linux", "aarch64", "3.15", NEWEST),
        ("darwin", "arm64", "3.14", NEWEST),
        ("win32", "AMD64", "3.11", NEWEST),
        ("win32", "ARM64", "3.14", NEWEST),
        ("win32", "AMD64", "3.15", NEWEST),
        ("darwin", "x86_64", "3.13", FOR_INTEL_MACS),
        ("darwin", "x86_64", "3.14", []),
        ("win32", "ARM64", "3.11", []),
        ("win32", "ARM64", "3.15", []),
        ("linux", "armv7l", "3.11", []),
        ("linux", "x86_64", "3.16", []),
        ("freebsd14", "amd64", "3.11", []),
    ],
)
def test_numba_is_asked_for_only_where_it_has_a_wheel(system, machine, python, expected):
    lines = re.findall(r"^numba.*", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    computer = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    asked = [each for each in map(Requirement, lines) if each.marker.evaluate(computer)]
    assert [each.specifier for each in asked] == expected


def test_the_site_works_with_no_numba(tmp_path):
    path = standing_in(tmp_path / "path", "numba", "raise ImportError")
    with Server(tmp_path, PYTHONPATH=path) as server:
        check_site(server.url, games=300)
        wait_until(lambda: server.log)
    assert re.fullmatch(r".* WARNING .* far more slowly .*\n", server.log)


def test_the_systemd_unit_waits_retries_and_keeps_its_folder_private():
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    unit = configparser.ConfigParser(strict=False)
    unit.read_string(re.search(r"```ini\n(.*?)```", page, re.DOTALL)[1])
    assert unit["Unit"]["After"].split() == ["network.target", "postgresql.service"]
    assert unit["Service"]["RestartSec"] == "5"
    assert unit["Service"]["StateDirectoryMode"] == "0700"


def test_the_unit_and_the_hosts_commands_read_one_file_of_settings():
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    (file,) = re.findall(r"^EnvironmentFile=(.*)", page, re.MULTILINE)
    assert f"set -a\n. {file}\nexec runuser -u war " in page
    assert not re.search(r"^(Environment=|export )", page, re.MULTILINE)
