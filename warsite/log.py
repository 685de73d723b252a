"""Keeps visitors from flooding the log."""

import logging
import time
from collections import Counter

LINES_A_MINUTE = 100  # From each logger, in each process.


class Brief(logging.Filter):
    def __init__(self) -> None:
        self._minute = 0.0
        self._lines: Counter[str] = Counter()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security"):  # The request was at fault, not the code.
            record.exc_info = None
        if time.monotonic() - self._minute >= 60:
            self._minute, self._lines = time.monotonic(), Counter()
        self._lines[record.name] += 1
        if self._lines[record.name] == LINES_A_MINUTE:
            record.msg = f"{record.msg} (Any more like this are left out for up to a minute.)"
        return self._lines[record.name] <= LINES_A_MINUTE
