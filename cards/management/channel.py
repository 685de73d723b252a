"""Two changes to waitress: no body in a reply to HEAD, and a loop that does not spin."""

from waitress.channel import HTTPChannel
from waitress.task import ErrorTask, WSGITask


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
