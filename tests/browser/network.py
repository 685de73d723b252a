"""A network that carries a page's moves only when the test says so."""

import re

from scripts.support.server import wait_until

MOVES = re.compile(r"/(flip|next-war|tactics/play)/$")


class Move:
    """One request, from the browser to the server and back. It can stall or be lost either way."""

    def __init__(self, route, page):
        self._route, self.page = route, page
        self.turn = route.request.post_data_json["turn"]
        self.reply = None

    def arrive(self):
        self.reply = self.reply or self._route.fetch()

    def answer(self):
        self.arrive()
        self._route.fulfill(response=self.reply)

    def lose(self):
        self._route.abort("aborted")


class Network:
    def __init__(self, *pages):
        self._pages = pages
        self.stalled = []
        for page in pages:
            page.route(MOVES, lambda route, _, page=page: self.stalled.append(Move(route, page)))

    def take(self, count):
        """Waits for that many moves, and hands them over."""

        def have_come():
            self._pages[0].wait_for_timeout(10)  # Playwright hears of requests only during a call.
            return len(self.stalled) >= count

        wait_until(have_come, seconds=30)
        moves, self.stalled = self.stalled, []
        assert len(moves) == count
        return moves

    def expect_silence(self):
        self._pages[0].wait_for_timeout(300)
        assert self.stalled == []
