"""Closes two gaps in pytest-timeout, whose limit is set in pyproject.toml.

Its alarm rings once, though the clean-up that follows may hang as well. And it is switched off
when a test fails, which leaves that test's teardown with no limit.
"""

import signal

import pytest

SETTINGS = pytest.StashKey()


@pytest.hookimpl(wrapper=True)
def pytest_timeout_set_timer(item, settings):
    item.stash[SETTINGS] = settings
    is_set = yield
    if settings.method == "signal":
        signal.setitimer(signal.ITIMER_REAL, settings.timeout, settings.timeout)
    return is_set


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item):
    if SETTINGS in item.stash:
        item.ihook.pytest_timeout_cancel_timer(item=item)
        item.ihook.pytest_timeout_set_timer(item=item, settings=item.stash[SETTINGS])
