"""Changes to waitress: room for a log, no body in a reply to HEAD, and no spinning loop."""

from copy import copy

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import ErrorTask, WSGITask
from waitress.utilities import RequestEntityTooLarge

from cards.limits import MAX_LOG_BODY
from cards.site.jobs.bodies import LOG_PATH, LOG_TOO_LARGE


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
        if isinstance(self.error, RequestEntityTooLarge) and self.path == LOG_PATH:
            self.error.body = LOG_TOO_LARGE
        return consumed


class PageTask(WSGITask):
    def finish(self) -> None:
        if self.request.command == "HEAD":  # type: ignore[attr-defined]
            # The site sent no body, but waitress would add the mark that ends a streamed one.
            self.write(b"")
        else:
            super().finish()


class RefusalTask(ErrorTask):
    """waitress's own answer to a request that never reaches the site."""

    def write(self, data: bytes) -> None:
        is_head = getattr(self.request, "command", None) == "HEAD"  # A garbled one has none.
        super().write(b"" if is_head else data)


class Channel(HTTPChannel):
    parser_class = Parser
    task_class = PageTask
    error_task_class = RefusalTask

    def writable(self) -> bool:
        """Not while a thread is writing an answer, unless it needs help with a large one.

        waitress would poll again and again meanwhile, and fight that thread for the GIL. The
        thread wakes the loop when it has finished.
        """
        if self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark:
            return bool(self.will_close)
        return super().writable()
