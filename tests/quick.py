"""`pytest --quick` leaves out the tests that start a browser, a server or a cluster.

No test needs a mark. The browser tests have their own folder, and any other test is skipped at
the moment when it, or one of its fixtures, tries to start a server or a cluster.
"""

import sys
from pathlib import Path

import pytest

BROWSER_TESTS = Path(__file__).parent / "browser"
SERVER_COMMANDS = {"serve", "runserver", "dask", "initdb", "pg_ctl"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Start no browser, server or cluster.")


def pytest_configure(config):
    if config.getoption("quick"):
        sys.addaudithook(skip_before_a_server_starts)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.config.getoption("quick") and item.path.is_relative_to(BROWSER_TESTS):
        pytest.skip("It starts a browser.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A skipped test may go on to stop the server that it never started. That is no failure."""
    try:
        return (yield)
    except Exception as error:
        if isinstance(error.__context__, pytest.skip.Exception):
            raise error.__context__ from None
        raise


def skip_before_a_server_starts(event, details):
    if event == "subprocess.Popen":
        _program, arguments, _folder, _environment = details
        if any(Path(str(argument)).name in SERVER_COMMANDS for argument in arguments):
            pytest.skip("It starts a server or a cluster.")
