"""A real Dask scheduler and workers on loopback, started as docs/commands.md says."""

import json
import socket
import subprocess
import sys
from contextlib import contextmanager

from scripts.support.server import ROOT, environment, wait_until


@contextmanager
def closed_port():
    """An address where nothing listens. We hold the port, so nothing else can either."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


class DaskCluster:
    def __init__(self, folder):
        self._folder, self._processes = folder, []

    def __enter__(self):
        contact = self._folder / "scheduler.json"
        # The scheduler must need no copy of War, so this hides any that is installed.
        (self._folder / "cards.py").write_text("raise ImportError")
        self.scheduler = self._dask(
            "scheduler", "--port", "0", "--scheduler-file", contact, cwd=self._folder
        )
        try:
            wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        except BaseException:
            self.__exit__()
            raise
        self.address = json.loads(contact.read_text())["address"]
        return self

    def __exit__(self, *_):
        for process in self._processes:
            process.kill()
            process.wait()

    def add_workers(self, count=1, cwd=ROOT, **settings):
        """Returns once they have joined. With no nanny, a worker is one process to kill."""
        joined = self._joined()
        arguments = ("worker", self.address, "--no-nanny", "--nthreads", "1")
        workers = [self._dask(*arguments, cwd=cwd, **settings) for _ in range(count)]
        wait_until(lambda: self._joined() == joined + count)
        return workers

    def _joined(self):
        return (self._folder / "dask.log").read_text().count("Registered to:")

    def _dask(self, *arguments, cwd, **settings):
        private = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        with (self._folder / "dask.log").open("a") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *map(str, arguments), *private],
                cwd=cwd,
                env=environment(DASK_TEMPORARY_DIRECTORY=self._folder, **settings),
                stdout=log,
                stderr=log,
            )
        self._processes.append(process)
        return process
