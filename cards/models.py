"""A run's row is its request, its checkpoint and its result. A room's holds its table."""

import json
import secrets
import zlib
from typing import Self

from django.contrib.sessions.backends.base import SessionBase
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from cards import limits
from cards.engine import Setup, WarError
from cards.engine.describing import rules_in_brief
from cards.engine.reader.notes import Notes
from cards.simulation.execution.batch import TYPICAL_WORK
from cards.simulation.reporting import wording
from cards.simulation.results import Results
from cards.simulation.tally import Tally
from cards.site.refusals import Refusal
from cards.text import counted

# No look-alikes, for a link copied from a projector. Twelve of these make 59 bits.
ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
ID_LENGTH = 12
ID_PATTERN = f"[{ID_LETTERS}]{{{ID_LENGTH}}}"


def new_run_id() -> str:
    return "".join(secrets.choice(ID_LETTERS) for _ in range(ID_LENGTH))


def pack(tally: Tally) -> bytes:
    return zlib.compress(json.dumps(tally.save(), separators=(",", ":")).encode(), 4)


def unpack(packed: bytes) -> Tally:
    return Tally.restore(json.loads(zlib.decompress(packed)))


class Damaged(Refusal):
    status, title = 410, "These results are damaged"


class RunQuerySet(models.QuerySet["Run"]):
    def running(self) -> Self:
        return self.filter(state=Run.State.RUNNING)

    def long(self) -> Self:
        work = models.F("games") * models.F("work_per_game")
        return self.alias(work=work).filter(work__gt=limits.LONG_RUN_WORK)


class Run(models.Model):
    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"
        CAPPED = "capped"  # It reached the limit on battles.
        FAILED = "failed"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_run_id)
    created = models.DateTimeField(auto_now_add=True)
    saved_setup = models.JSONField()
    saved_notes = models.JSONField(default=dict)  # What a typed deal held besides its cards.
    saved_form = models.JSONField(null=True)  # As it was typed. Runs from before 3.0 have none.
    games = models.BigIntegerField()

    state = models.CharField(max_length=8, choices=State, default=State.RUNNING, db_index=True)
    games_played = models.BigIntegerField(default=0)  # The tally covers games 1 to this.
    packed_tally = models.BinaryField(default=b"")
    work_per_game = models.FloatField(default=TYPICAL_WORK)  # As last measured.
    games_per_second = models.FloatField(default=0)  # Lately, for the time left.
    failure = models.TextField(blank=True)

    visitor = models.CharField(max_length=32, db_index=True)  # A token in the starter's session.
    address = models.CharField(max_length=32, blank=True)  # A keyed hash, erased after a day.

    leased_to = models.CharField(max_length=32, blank=True)
    leased_until = models.DateTimeField(null=True)

    objects = RunQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["address", "created"])]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("results", args=[self.id])

    @cached_property
    def setup(self) -> Setup:
        return Setup.restore(self.saved_setup)

    @property
    def notes(self) -> Notes:
        return Notes.restore(self.saved_notes)

    @property
    def title(self) -> str:
        if self.is_running:
            return f"{counted(self.games, 'game')} of War under way, {self.about}"
        return f"{counted(self.games_played, 'game')} of War, {self.about}"

    @property
    def work(self) -> float:
        return self.games * self.work_per_game

    @property
    def about(self) -> str:
        try:
            deal = ", from a typed deal" if self.setup.hands else ""
            return rules_in_brief(self.setup.rules) + deal
        except WarError:  # One damaged row must not break the lists that it stands in.
            return "Unreadable"

    @property
    def is_running(self) -> bool:
        return self.state == Run.State.RUNNING

    def belongs_to(self, session: SessionBase) -> bool:
        return self.visitor == session.get("visitor")

    def tally(self) -> Tally:
        try:
            tally = unpack(bytes(self.packed_tally)) if self.packed_tally else Tally()
        except WarError:
            raise
        except (zlib.error, AttributeError, LookupError, TypeError, ValueError) as error:
            raise self._damage() from error
        if tally.games != self.games_played:
            raise self._damage()
        return tally

    def _damage(self) -> Damaged:
        command = wording.command_line(self.setup, self.games_played)
        return Damaged("They cannot be read, but the seed still gives them.", command=command)

    def results(self) -> Results:
        return Results(self.setup, self.tally())

    def stop(self) -> bool:
        """End the run at the games tallied so far. False if it had already ended."""
        stopped = Run.objects.running().filter(id=self.id).update(state=Run.State.STOPPED)
        self.refresh_from_db()
        return bool(stopped)


class Room(models.Model):
    code = models.CharField(primary_key=True, max_length=6)
    saved = models.JSONField()  # A `cards.site.rooms.party.Party`.
    revision = models.IntegerField(default=1)  # Goes up with each change, for those who listen.
    changed = models.DateTimeField()
    host_seen = models.DateTimeField(null=True)  # In the lobby.
    expires = models.DateTimeField(db_index=True)
    address = models.CharField(max_length=32, db_index=True)  # The host's, as a keyed hash.
    visitor = models.CharField(max_length=32, db_default="")  # A token in the host's session.

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])
