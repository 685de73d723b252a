"""What is installed on each system, and that the site needs no more."""

import re

import pytest
from packaging.requirements import Requirement

from scripts.support.server import ROOT, Server, wait_until
from tests.commands.running import standing_in
from tests.hosting.helpers import check_site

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


@pytest.mark.slow
def test_the_site_works_with_no_numba(tmp_path):
    path = standing_in(tmp_path / "path", "numba", "raise ImportError")
    with Server(tmp_path, PYTHONPATH=path) as server:
        check_site(server.url, games=300)
        wait_until(lambda: server.log)
    assert re.fullmatch(r"(.* WARNING .* far more slowly .*\n)+", server.log)  # From each worker.
