"""The real Caddy with the project's Caddyfile, on loopback, with a local certificate."""

import socket
import subprocess
from contextlib import contextmanager

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from scripts.support.server import ROOT, Visitor, environment, wait_until

# With these, Caddy asks no authority for anything, and leaves the system's certificates alone.
LOCAL_ONLY = """{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
    ocsp_stapling off
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def caddy(folder, domain, *ports):
    """Serve the sites on these ports at https://domain, which this process trusts meanwhile."""
    folder.mkdir()
    (folder / "Caddyfile").write_text(LOCAL_ONLY + (ROOT / "Caddyfile").read_text())
    settings = environment(
        WAR_DOMAIN=domain,
        WAR_UPSTREAM=" ".join(f"127.0.0.1:{port}" for port in ports),
        XDG_DATA_HOME=folder,
        XDG_CONFIG_HOME=folder,
    )
    log = folder / "log"
    with log.open("w") as output:
        process = subprocess.Popen(["caddy", "run"], cwd=folder, env=settings, stderr=output)

    def has_a_certificate():
        assert process.poll() is None, log.read_text()
        try:
            return Visitor(f"https://{domain}").get("/static/none").status
        except OSError:
            return False

    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SSL_CERT_FILE", str(folder / "caddy/pki/authorities/local/root.crt"))
            wait_until(has_a_certificate)
            yield
    finally:
        process.kill()
        process.wait()


class Student(Visitor):
    def upload(self, log):
        self.get("/check/log/")
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("log.txt", log)})
        headers = {"Content-Type": MULTIPART_CONTENT, "Origin": self.url}
        return self._open("/check/log/", body, headers | {"X-CSRFToken": self._token()})
