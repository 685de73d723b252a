"""One browser's visit to a room: who it is, what it may do, and the page that it gets."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.functional import cached_property
from django_htmx.http import HttpResponseClientRefresh, reswap

from cards import limits
from cards.narration.sentences import Speaker
from cards.site.home.forms import PersonForm
from cards.site.home.sitting_down import last_name_and_avatar
from cards.site.http import Request, address_of, browser_token
from cards.site.play.seats import Seat
from cards.site.play.table import WarTable
from cards.site.play.views import game_on_screen, is_stale, sent, war_context
from cards.site.sharing import public_link
from cards.site.tactics.views import tactics_context

from . import store
from .party import EitherTable, Party


class Visit:
    """There can be two tables: `table` is the one shown, and `party.table` the one played.

    They differ while this visitor is still at an `old_ending`, which nothing changes.
    """

    template = "rooms/table.html"  # play/table.html reads this as `way.template`.

    def __init__(self, request: Request, code: str) -> None:
        self.request = request
        # If the reply to a newcomer's Join was lost, so was their session, but not their seat.
        self.browser: str | None = request.session.get("visitor") or browser_token(request)
        self.room = store.find(code.upper(), address_of(request), self.browser)
        self.path = self.room.get_absolute_url()

    @property
    def set_up_at(self) -> str:
        return "tactics-choose" if self.party.is_tactics else "together"

    @cached_property
    def party(self) -> Party:
        """Restored when first needed, which for a request that only waits is never."""
        return Party.restore(self.room.saved)

    @property
    def seat(self) -> Seat | None:
        return self.party.seat_of(self.browser)

    @property
    def table(self) -> EitherTable | None:
        return self.old_ending or self.party.table

    @property
    def old_ending(self) -> EitherTable | None:
        """An earlier game that this visitor has not left. For a watcher, only the page knows."""
        table_id = self.seat.at_ending if self.seat else game_on_screen(self.request)
        return self.party.ending(table_id)

    @property
    def you(self) -> int | None:
        seats = self.table.seats if self.table else self.party.seats
        owners = [seat.owner for seat in seats]
        return owners.index(self.browser) + 1 if self.seat and self.browser else None

    def sent(self, name: str) -> str:
        return sent(self.request, name)

    @property
    def is_host(self) -> bool:
        return self.seat is self.party.host_seat

    @property
    def seconds_until_host_is_gone(self) -> float:
        seen = self.room.host_seen or self.room.changed
        return max(0, (seen + limits.HOST_GONE_AFTER - timezone.now()).total_seconds())

    @property
    def host_is_gone(self) -> bool:
        return not self.is_host and not self.seconds_until_host_is_gone

    @property
    def may_start(self) -> bool:
        return self.is_host or (self.seat is not None and self.host_is_gone)

    @property
    def was_removed(self) -> bool:
        return self.party.has_removed(self.browser)

    @property
    def rematch_news(self) -> str:
        """What a visitor at an old ending is told of the game that the room has gone on to."""
        old, new = self.old_ending, self.party.table
        if not old or not new:
            return ""
        if new.is_over:
            return "The next game is over already."
        if self.seat and self.seat.has_stand_in:
            return "They have started without you."
        if new.has_begun and not self.seat:
            return "The next game has started."
        seats = self.party.seats
        keen = [number for number in new.people if not seats[number - 1].at_ending]
        speaker = Speaker([seat.name for seat in seats], you=None)
        return f"{speaker.do(keen, 'want')} a rematch!" if keen else ""

    @property
    def may_finish(self) -> bool:
        return bool(self.you and self.table and self.table.is_settled)

    @property
    def late(self) -> Seat | None:
        """The first player whom this visitor waits for: to press Rematch, or else to move."""
        if not self.table or self.table.is_over or not self.you:
            return None
        late = [seat for seat in self.party.people if seat.at_ending and not seat.has_stand_in]
        if self.you not in self.table.waiting_for:
            late += [self.party.seats[number - 1] for number in self.table.waiting_for]
        return late[0] if late else None

    @property
    def seconds_to_stand_in(self) -> float:
        """Until the late player may be given one. An ending takes longer to read than a flip."""
        wait = limits.STAND_IN_AFTER_THOUGHT if self.party.is_tactics else limits.STAND_IN_AFTER
        if self.late and self.late.at_ending:
            wait = limits.HOST_GONE_AFTER
        return max(0, (self.room.changed + wait - timezone.now()).total_seconds())

    @property
    def stage(self) -> str:
        """While this stays the same, a page is redrawn in place. A change reloads it.

        A reload wipes a half-typed name, and a screen reader starts again from the top. So the
        lobby's holds only what settles whether there is a form to join.
        """
        if self.table:
            return f"{self.table.id}.{self.you}"
        return "seated" if self.seat else f"lobby.{self.party.is_full}.{self.was_removed}"

    def change(self, act: Callable[[Party], object]) -> None:
        def as_this_visitor(party: Party) -> None:
            self.party = party
            if self.seat:  # Whatever they do, even too late, shows that they are here.
                self.seat.has_stand_in = False
            act(party)

        store.change(self.room, as_this_visitor, self.sent("tab"))

    def page(self) -> HttpResponse:
        if self.table:
            return render(self.request, self.template, self.context())
        usual = last_name_and_avatar(self.request.session)
        if usual.get("avatar") in self.party.avatars:
            del usual["avatar"]
        return self.lobby(PersonForm(usual))

    def lobby(self, form: PersonForm) -> HttpResponse:
        context = {"visit": self, "form": form, "share": public_link(self.request, self.path)}
        return render(self.request, "rooms/lobby.html", context)

    def redraw(self) -> HttpResponse:
        """The answer to a change: for htmx, only the parts of the page that it can have changed."""
        if not self.request.htmx:
            return redirect(self.path)
        if self.sent("stage") != self.stage:
            return HttpResponseClientRefresh()
        response = self._fragment()
        response["War-Revision"] = self.room.revision
        return response

    def _fragment(self) -> HttpResponse:
        if not self.table:
            return render(self.request, "rooms/lobby.html#seats", {"visit": self})
        if self.table.is_over and not is_stale(self.request, self.table):
            # The ending is on the screen already, and its reader must not lose their place.
            return reswap(render(self.request, "rooms/table.html#rematch", {"visit": self}), "none")
        return render(self.request, "play/table.html#move", self.context())

    def context(self) -> dict[str, Any]:
        assert self.table
        if isinstance(self.table, WarTable):
            context = war_context(self.request, self.table, self.you)
        else:
            context = tactics_context(self.request, self.table, self.you)
        if self.party.last_replay:  # Whoever has played a game here needs no lesson.
            context.pop("lesson", None)
        context["redrawn_controls"] = "rooms/table.html#redrawn"
        context["revision"] = self.room.revision
        context["may_finish"] = self.may_finish
        return context | {"visit": self, "way": self}
