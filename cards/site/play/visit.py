"""One browser's visit to a table, wherever that is kept. The views know nothing more."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh

from cards.site.http import Request
from cards.site.sharing import public_link

from .scene import Scene
from .table import Table

T = TypeVar("T", bound=Table)


class Visit(ABC, Generic[T]):
    template: ClassVar[str]  # The page, which holds the parts that this way of playing adds.

    set_up_at: ClassVar[str]  # The name of the page that starts another kind of game.

    request: Request
    path: str  # The table's address.

    @property
    @abstractmethod
    def table(self) -> T | None: ...

    @property
    @abstractmethod
    def you(self) -> int | None:
        """The player whom the page calls "you", if any."""

    @property
    def mover(self) -> int | None:
        """The player whom this request may move for."""
        return self.you

    @property
    def may_finish(self) -> bool:
        return True

    @property
    def scene(self) -> Scene | None:
        return self.table.scene(self.you) if self.table else None

    @property
    def revision(self) -> int:
        """Answers may overtake each other, and a page shows only the latest."""
        return self.table.progress if self.table else 0

    @abstractmethod
    def play_again(self) -> None:
        """Leave the ending that is on the screen, for the next game."""

    @abstractmethod
    def change(self, act: Callable[[T], T | None]) -> None:
        """Keep the table that `act` returns, if any. It is called again if another got in first."""

    @abstractmethod
    def page_with_no_table(self) -> HttpResponse: ...

    def page(self, **more: Any) -> HttpResponse:
        if not self.table:
            return self.page_with_no_table()
        return render(self.request, self.template, self._context(self.table) | more)

    def redraw(self, **more: Any) -> HttpResponse:
        """The answer to a move: for htmx, only the parts of the page that a move can change."""
        if not self.request.htmx:
            return redirect(self.path)
        if self._is_another_page():
            return HttpResponseClientRefresh()
        response = self._fragment(**more)
        response["War-Revision"] = self.revision
        return response

    def _is_another_page(self) -> bool:
        """Whether the asking page was made for another game, with its own rules and players."""
        return not self.table or self.game_on_screen not in ("", self.table.id)

    def _fragment(self, **more: Any) -> HttpResponse:
        assert self.table
        return render(self.request, "play/table.html#move", self._context(self.table) | more)

    def sent(self, name: str) -> str:
        return (self.request.POST or self.request.GET).get(name, "")

    @property
    def game_on_screen(self) -> str:
        return self.sent("turn").partition(".")[0]

    def is_stale(self, table: Table) -> bool:
        """A tap plays the turn that was on the screen, or nothing."""
        return self.sent("turn") != table.turn

    def _context(self, table: T) -> dict[str, Any]:
        you = self.you
        context = {"visit": self, "table": table, "scene": self.scene, "you": you}
        if table.is_over:
            context["share"] = public_link(self.request, table.replay_url)
            context["review_url"] = table.review_url(you)
            context["retry_url"] = table.retry_url(you) if you else ""
        return context
