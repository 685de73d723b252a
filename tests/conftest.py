import pytest
from django.conf import settings
from django.db import connection


@pytest.fixture(scope="session")
def django_db_modify_db_settings(tmp_path_factory):
    """SQLite goes in a real file, since locking in memory works otherwise."""
    if connection.vendor == "sqlite":
        folder = tmp_path_factory.mktemp("database")
        settings.DATABASES["default"]["TEST"]["NAME"] = str(folder / "test.sqlite3")


@pytest.fixture(scope="session")
def kernel():
    from cards.simulation.engines import KERNEL

    assert KERNEL.load(), KERNEL.failure
    return KERNEL
