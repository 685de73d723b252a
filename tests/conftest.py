import os

import pytest
from django.conf import settings
from django.db import connection

pytest_plugins = ["tests.time_limit"]


def pytest_sessionfinish(session):
    """CI has all that the tests need, so a skip there is a test that silently stopped running."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA skipped test is a failure in CI.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_xdist_suffix, tmp_path_factory):
    """SQLite goes in a real file, since locking in memory works otherwise."""
    if connection.vendor == "sqlite":
        folder = tmp_path_factory.mktemp("database")
        settings.DATABASES["default"]["TEST"]["NAME"] = str(folder / "test.sqlite3")


@pytest.fixture(scope="session")
def kernel():
    from cards.simulation.execution.engines import KERNEL

    assert KERNEL.load(), KERNEL.failure
    return KERNEL


@pytest.fixture
def no_kernel(monkeypatch):
    """This process as it is where numba cannot load: games are played on the readable engine."""
    from cards.simulation.execution.engines import KERNEL, Kernel

    failed = Kernel()
    failed.failure = "no numba"
    for name, value in vars(failed).items():
        monkeypatch.setattr(KERNEL, name, value)
