"""The three tables of Tactics that the session keeps, so that none displaces another."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render

from cards.site.sharing import PublicLink, public_link
from cards.text import duration

from . import coaching, marks, records, today
from .session_visits import SessionVisit
from .slots import PRACTICE_SLOT, TACTICS_SLOT, TODAY_SLOT
from .tactics import TacticsTable


class ComputerTacticsVisit(SessionVisit[TacticsTable]):
    set_up_at = "tactics-choose"
    has_hints = True

    @property
    def you(self) -> int | None:
        return self.table.people[0] if self.table else None

    @property
    def may_finish(self) -> bool:
        return self.table is not None and self.table.is_settled

    @property
    def lesson(self) -> str:
        if self.table and self.you and records.is_new_to_tactics(self.request.session):
            return self.table.lesson(self.you)
        return ""

    @property
    def challenge_link(self) -> PublicLink:
        assert self.table and self.you
        return public_link(self.request, self.table.challenge(self.you).url)

    @property
    def scores(self) -> list[marks.Mark]:
        """The player's own, and then those that they were trying to beat, if any."""
        if not self.table or not self.table.mark or not self.you:
            return []
        own = marks.Mark.of(marks.YOU, self.table.game, self.you)
        return [mark for mark in (own, self.table.friends_mark, self.table.mark) if mark]

    @property
    def comparisons(self) -> list[str]:
        own, *others = self.scores
        return [own.compared_with(mark) for mark in others]


class TacticsVisit(ComputerTacticsVisit):
    """A new deal, which counts in the player's record."""

    template = "play/tactics.html"
    path = "/tactics/"
    slot = TACTICS_SLOT

    @property
    def ladder(self) -> list[coaching.Rung]:
        return coaching.ladder(self.request.session)

    @property
    def next_step(self) -> coaching.NextStep | None:
        return coaching.next_step(self.table) if self.table else None


class PracticeVisit(ComputerTacticsVisit):
    """A deal whose cards somebody has seen, so it is off the record."""

    template = "play/practice.html"
    path = "/tactics/practice/"
    slot = PRACTICE_SLOT


class TodayVisit(ComputerTacticsVisit):
    template = "play/today.html"
    path = "/tactics/today/"
    slot = TODAY_SLOT
    has_hints = False  # Whoever followed them would simply get the general's score.

    @staticmethod
    def is_current(table: TacticsTable) -> bool:
        """A game begun before the day changed can be finished."""
        return table.day == today.today() or table.is_waiting

    @property
    def is_todays(self) -> bool:
        return self.table is not None and self.table.day == today.today()

    @property
    def time_left(self) -> str:
        return duration(today.seconds_left_today())

    @property
    def result_for_a_chat(self) -> str:
        assert self.table
        return today.result_for_a_chat(self.table, public_link(self.request, self.path).url)

    def redraw(self, **more: Any) -> HttpResponse:
        if self.table and not self.is_current(self.table) and not self.request.htmx:
            return redirect(f"{self.path}ending/")  # The table's own address has the new day's.
        return super().redraw(**more)

    def page_with_no_table(self) -> HttpResponse:
        context = {"visit": self, "opponent": today.OPPONENT}
        return render(self.request, "play/today_door.html", context)
