import json
import re
import sys

import pytest

from cards import __version__
from scripts.support.server import ROOT, Server
from tests.commands.running import simulated
from tests.hosting.helpers import check_site, run

pytestmark = [pytest.mark.slow, pytest.mark.install]


def succeed(command, *arguments, **options):
    result = run(command, *arguments, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    succeed([sys.executable, "-m", "build"], "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def oldest_allowed():
    bounds = re.findall(r"^([\w-]+)>=([\d.]+)", (ROOT / "requirements.txt").read_text(), re.M)
    # numba's lines share one lower bound, so this tries the release that Intel Macs get.
    return sorted({f"{name}=={version}" for name, version in bounds})


@pytest.mark.parametrize("pins", [[], oldest_allowed()], ids=["newest", "oldest"])
def test_the_wheel_plays_and_simulates_from_any_folder(tmp_path, wheel, pins):
    programs, home = tmp_path / "venv" / "bin", tmp_path / "home"
    succeed([sys.executable, "-m", "venv"], tmp_path / "venv")
    succeed([programs / "pip"], "install", wheel, *pins)
    war = [str(programs / "war")]

    assert succeed(war, "--version", cwd=tmp_path).stdout == f"war {__version__}\n"
    result = succeed(war, "simulate", "200k", "--seed", 7, "--format", "json", cwd=tmp_path)
    assert json.loads(result.stdout) == simulated(200_000, seed=7)
    assert "could not load" not in result.stderr

    with Server(tmp_path, command=war, WAR_DATA_DIR="", HOME=home, XDG_DATA_HOME="") as server:
        check_site(server.url, games=200_000)
    assert server.log == ""
    assert len(list(home.glob("**/war/war.sqlite3"))) == 1
