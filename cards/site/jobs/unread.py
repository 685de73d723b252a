"""Large answers that wait in memory until a slow browser has read them."""

import io
from collections.abc import Callable
from functools import partial

from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase

from cards import limits
from cards.site.refusals import Busy

from .places import Places, Visitor


class UnreadAnswers:
    def __init__(self) -> None:
        self._bytes = Places(limits.UNREAD_BYTES)

    def hold(self, visitor: Visitor, response: HttpResponse) -> HttpResponseBase:
        """As a file, which the server sends with no thread, and closes once it is read."""
        size = len(response.content)
        if size <= limits.SMALL_ANSWER_BYTES:
            return response
        if not self._bytes.take(visitor, size):
            raise Busy("Other large downloads are still going. Please try again in a moment.")
        file = _Unread(response.content, partial(self._bytes.give_back, visitor, size))
        held = FileResponse(file, status=response.status_code)
        held.headers, held.cookies = response.headers, response.cookies
        return held


class _Unread(io.BytesIO):
    def __init__(self, content: bytes, when_closed: Callable[[], None]) -> None:
        super().__init__(content)
        self._when_closed = when_closed

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._when_closed()
