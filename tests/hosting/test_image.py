"""The Dockerfile, built by buildah, and run with what compose.yaml gives it. Needs root.

No Docker engine is needed, and no registry: the base is made from this machine's apt sources.
"""

import ast
import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest
import yaml

from cards.simulation.execution.families import FAMILIES
from scripts.support.server import ROOT, Visitor, environment, is_alive, wait_until
from tests.hosting.caddy import caddy, free_port
from tests.hosting.helpers import check_room, check_site, figures, flip, run, start_run, turn

pytestmark = [pytest.mark.slow, pytest.mark.install]

PRIVATE = [".env", "data/secret-key", "data/war.sqlite3", "war.backup", "cards/data/secret-key"]


def output(*command, **options):
    result = run(command, **options)
    assert result.returncode == 0, result.stdout[-4000:] + result.stderr[-4000:]
    return result.stdout.strip()


def debian_source():
    """The suite and the mirror that this machine's apt uses."""
    suite = re.search(r"VERSION_CODENAME=(\w+)", Path("/etc/os-release").read_text())[1]
    wanted = ["Origin: Debian", f"Codename: {suite}"]
    return suite, output("apt-get", "indextargets", "--format", "$(REPO_URI)", *wanted).split()[0]


def lend_pip_settings(root):
    """Let pip in the base use this machine's index, and trust what pip trusts here."""
    listed = output(sys.executable, "-m", "pip", "config", "list").splitlines()
    settings = {}
    for section in ("global", "install", ":env:"):  # The last one wins.
        for name, _, value in (line.partition("=") for line in listed):
            if name.startswith(f"{section}."):
                settings[name.removeprefix(f"{section}.")] = ast.literal_eval(value)
    shutil.copy(settings.get("cert", "/etc/ssl/certs/ca-certificates.crt"), root / "etc/pip.crt")
    lines = ["[global]", "cert = /etc/pip.crt", "timeout = 180"]
    lines += [
        f"{name} = {settings[name]}"
        for name in ("index-url", "trusted-host", "proxy")
        if name in settings
    ]
    (root / "etc/pip.conf").write_text("\n".join(lines))


def make_base(buildah):
    container = output(*buildah, "from", "scratch")
    root = Path(output(*buildah, "mount", container))
    suite, mirror = debian_source()
    # With mounts of its own, it leaves none behind even if it is killed.
    debootstrap = ["unshare", "--mount", "debootstrap", "--variant=minbase"]
    command = [*debootstrap, "--include=python3-venv", suite, root, mirror]
    if run(command).returncode:  # Unlike apt and pip, it gives up on one failed download.
        output(*command)
    shutil.rmtree(root / "var/cache/apt")
    lend_pip_settings(root)
    output(*buildah, "config", "--env", "PATH=/usr/sbin:/usr/bin:/sbin:/bin", container)
    output(*buildah, "commit", "--rm", container, "localhost/base")


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A host's clone, with private files lying about."""
    folder = tmp_path_factory.mktemp("host") / "war"
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".*", "data", "tests", "__pycache__")
    )
    shutil.copy(ROOT / ".dockerignore", folder)
    for name in PRIVATE:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("private")
    (folder / ".env").write_text(f"WAR_DOMAIN=localhost:{free_port()}\nWAR_THREADS=1\n")
    return folder


@pytest.fixture(scope="module")
def services(clone):
    return yaml.safe_load(output("docker-compose", "config", cwd=clone))["services"]


class Image:
    """buildah has no network of its own here, so the site takes a free port on loopback."""

    def __init__(self, buildah, service):
        self.buildah, self.service, self.port = buildah, service, free_port()
        self.container = output(*buildah, "from", "--pull-never", "localhost/war")
        self.root = Path(output(*buildah, "mount", self.container))
        self.config = json.loads(output(*buildah, "inspect", self.container))["Docker"]["config"]
        # Or buildah would mount a folder of its own there, in place of the one that it is given.
        output(*buildah, "config", "--volume=/data-", self.container)

    def new_volume(self, folder):
        """Docker starts a volume as a copy of the image's folder, with its owner."""
        output("cp", "--archive", self.root / "data", folder)
        return folder

    def command(self, volume):
        settings = self.service["environment"] | {"NUMBA_DEBUG_CACHE": 1, "PYTHONUNBUFFERED": 1}
        options = [f"--env={name}={value}" for name, value in settings.items()]
        options += ["--isolation=chroot", f"--volume={volume}:/data"]
        return [*self.buildah, "run", *options, self.container, "--", *self.config["Entrypoint"]]

    def is_healthy(self, volume):
        _, *check = self.config["Healthcheck"]["Test"]
        check = [word.replace(":8000", f":{self.port}") for word in check]
        return run(self.command(volume), *check).returncode == 0

    @contextmanager
    def serving(self, volume):
        """Yields the file that holds all its output. In the end, SIGTERM must stop it cleanly."""
        log = volume.with_suffix(".log")
        address = ["--host", "127.0.0.1", "--port", str(self.port)]
        with log.open("w") as file:
            process = psutil.Popen(
                [*self.command(volume), *self.service["command"], *address],
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
            )
        try:
            wait_until(lambda: "is running" in log.read_text() or not is_alive(process), 600)
            assert is_alive(process), log.read_text()
            site = next(each for each in process.children(recursive=True) if each.name() == "war")
            assert site.uids().effective != 0
            yield log
            workers = site.children()
            site.terminate()
            assert process.wait(120) == 0
            wait_until(lambda: not any(map(is_alive, workers)))
            assert "Traceback" not in log.read_text()
        finally:
            with suppress(psutil.NoSuchProcess):
                for each in [*process.children(recursive=True), process]:
                    with suppress(psutil.NoSuchProcess):
                        each.kill()


@pytest.fixture(scope="module")
def image(tmp_path_factory, clone, services):
    store = tmp_path_factory.mktemp("store")
    buildah = ["buildah", "--storage-driver=vfs", f"--root={store}/root", f"--runroot={store}/run"]
    make_base(buildah)
    options = ["--isolation=chroot", "--format=docker", "--pull-never", "--tag=localhost/war"]
    output(*buildah, "build", *options, "--build-arg=BASE=localhost/base", clone)
    return Image(buildah, services["site"])


@pytest.fixture(scope="module")
def volume(tmp_path_factory, image):
    return image.new_volume(tmp_path_factory.mktemp("volumes") / "data")


def test_compose_publishes_only_caddy_and_keeps_the_data_in_one_volume(services):
    site, proxy = services["site"], services["caddy"]
    assert "ports" not in site and len(site["volumes"]) == 1
    assert site["environment"]["WAR_PUBLIC_URL"] == f"https://{proxy['environment']['WAR_DOMAIN']}"
    assert site["environment"]["WAR_THREADS"] == "1"
    assert proxy["environment"]["WAR_UPSTREAM"] == "site:8000"


def test_compose_asks_for_the_domain(tmp_path):
    shutil.copy(ROOT / "compose.yaml", tmp_path)
    (tmp_path / ".env").touch()
    result = run(["docker-compose", "config"], cwd=tmp_path)
    assert result.returncode != 0 and "WAR_DOMAIN" in result.stderr


def test_the_image_holds_nothing_private_and_by_itself_believes_no_proxy(image):
    source = image.root / "usr/src/war"
    assert (source / "pyproject.toml").exists()
    assert [name for name in PRIVATE if (source / name).exists()] == []
    assert list((image.root / "data").iterdir()) == []
    assert list(image.config["Volumes"]) == ["/data"]
    assert "--proxy" not in image.config["Cmd"]


def test_it_serves_behind_caddy_and_compiles_only_before_it_opens(image, volume, tmp_path):
    url = image.service["environment"]["WAR_PUBLIC_URL"]
    assert not image.is_healthy(volume)
    with (
        image.serving(volume) as log,
        caddy(tmp_path / "caddy", url.removeprefix("https://"), image.port),
    ):
        assert image.is_healthy(volume)
        check_site(url, games=200_000)
        check_room(url, url)
        crowd = Visitor(url).post("/simulate/", {"games": 200_000, "seed": 7, "players": 3})
        assert figures(url, crowd.path)["games"] == 200_000
        # These lines are numba's own.
        wait_until(
            lambda: re.search(r"(?s)is running.*data loaded from \S*general", log.read_text())
        )
    before, _, after = log.read_text().partition("is running")
    assert len(re.findall("data (saved|loaded)", before)) == len(FAMILIES)
    assert "data saved" not in after
    assert (volume / "war.sqlite3").exists()


def by_the_manual(word, image, volume, folder):
    """Run the manual's line, with buildah in the place of `docker compose run`."""
    manual = (ROOT / "docs" / "hosting.md").read_text()
    (line,) = re.findall(rf"(?m)^.*docker compose run.*war {word}.*$", manual)
    line = re.sub(r"docker compose (stop site|up -d)", "true", line)
    line = line.replace("docker compose run --rm -T site", '"$@"')
    command = ["sh", "-c", line, "sh", *image.command(volume)]
    options = {"capture_output": True, "text": True, "timeout": 300, "stdin": subprocess.DEVNULL}
    result = subprocess.run(command, cwd=folder, env=environment(), **options)
    (image.root / "tmp/backup").unlink(missing_ok=True)  # As --rm would.
    return result


def test_the_manuals_backup_is_private_and_restores_to_a_new_volume(image, volume, tmp_path):
    url = image.service["environment"]["WAR_PUBLIC_URL"]
    file, new = tmp_path / "FILE", image.new_volume(tmp_path / "new")
    with ExitStack() as stack:
        with image.serving(volume):
            stack.enter_context(caddy(tmp_path / "caddy", url.removeprefix("https://"), image.port))
            ada = Visitor(url)
            played, path = flip(ada).field("turn"), start_run(ada)
            results = figures(url, path)
            assert by_the_manual("backup", image, volume, tmp_path).returncode == 0
            assert "The site is running" in by_the_manual("restore", image, volume, tmp_path).stderr
            assert file.stat().st_mode & 0o777 == 0o600
            saved = file.read_bytes()
            assert by_the_manual("backup", image, volume, tmp_path).returncode != 0
            assert file.read_bytes() == saved

        assert "Restored" in by_the_manual("restore", image, new, tmp_path).stdout
        output("cp", "--archive", volume / "cache", new)  # It only saves the time to compile.
        with image.serving(new):
            assert turn(ada) == played
            assert figures(url, path) == results
