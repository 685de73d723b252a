"""Changes to waitress: room for a log, no body in a reply to HEAD, and no spinning loop."""

import logging
from copy import copy
from typing import Any
from weakref import WeakSet

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from cards.limits import LOGS_AT_ONCE, MAX_LOG_BODY
from cards.site.jobs.middleware import LOG_PATH, LOG_TOO_LARGE
from cards.site.jobs.queue import FULL

logger = logging.getLogger(__name__)

_logs: WeakSet["Parser"] = WeakSet()  # Each may hold a file on disk, until it is dropped.


class Parser(HTTPRequestParser):
    """waitress's own limit on a body is the same for every address."""

    path = ""  # Until the header is read.

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.path == LOG_PATH and len(_logs) < LOGS_AT_ONCE:
            _logs.add(self)
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = MAX_LOG_BODY


class RefusalTask(ErrorTask):
    """waitress's own answer to a request that never reaches the site."""

    def execute(self) -> None:
        request: Any = self.request  # A Parser, though waitress's type hints say otherwise.
        if isinstance(request.error, RequestEntityTooLarge):
            if request.path == LOG_PATH:
                request.error.body = LOG_TOO_LARGE if request in _logs else FULL
            logger.warning("Refused %.100r: %s", request.path, request.error.body)
        super().execute()

    def write(self, data: bytes) -> None:
        is_head = getattr(self.request, "command", None) == "HEAD"  # A garbled one has none.
        super().write(b"" if is_head else data)


class Channel(HTTPChannel):
    parser_class = Parser
    error_task_class = RefusalTask

    def writable(self) -> bool:
        """Not while a thread is writing an answer, unless it needs help with a large one.

        waitress would poll again and again meanwhile, and fight that thread for the GIL. The
        thread wakes the loop when it has finished, and is itself woken only below the mark.
        """
        if self.requests and self.total_outbufs_len < self.adj.outbuf_high_watermark:
            return bool(self.will_close)
        return super().writable()
