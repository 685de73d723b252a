"""Changes to waitress: room for a log, no body in a reply to HEAD, and no spinning loop."""

import logging
from copy import copy

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from cards.limits import MAX_LOG_BODY
from cards.site.jobs.middleware import LOG_PATH, LOG_TOO_LARGE

logger = logging.getLogger(__name__)


class Parser(HTTPRequestParser):
    """waitress's own limit on a body is the same for every address."""

    path = ""  # Until the header is read.

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.path == LOG_PATH:
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = MAX_LOG_BODY

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if isinstance(self.error, RequestEntityTooLarge):
            if self.path == LOG_PATH:
                self.error.body = LOG_TOO_LARGE
            logger.warning("Refused %.100r: %s", self.path, self.error.body)
        return consumed


class RefusalTask(ErrorTask):
    """waitress's own answer to a request that never reaches the site."""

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
