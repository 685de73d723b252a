"""A flip's cost to the server, against an empty view that saves the session, and late in a game.

It calls Django's WSGI handler directly, with the site's middleware, database and gzip, and counts
processor time. Each htmx flip of whole games alternates with a POST to a view that only changes the
session; the figure is the ratio of the means. Battles 2 and 2,000 of one game are played by turns,
and their medians compared.
"""

import argparse
import sys
from importlib import import_module
from statistics import mean, median

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import path

from cards.engine import Setup
from cards.site.play.seats import Seat
from cards.site.play.slots import SOLO_SLOT
from cards.site.play.table import WarTable

from .harness import check_ratio, count, scratch_folder
from .inside import Caller, set_up_django

LONG_GAME = Setup(seed=1, game=61498)  # Neither battle 2 nor battle 2,000 of it has a war.


def empty(request: HttpRequest) -> HttpResponse:
    request.session["count"] = request.session.get("count", 0) + 1
    return HttpResponse()


class Player:
    """A visitor whose session we can also reach directly, to deal a chosen game."""

    def __init__(self) -> None:
        self._session = import_module(settings.SESSION_ENGINE).SessionStore()
        self._session.create()
        self.caller = Caller(self._session.session_key)

    def put(self, table: WarTable) -> None:
        with self._session.locked():
            self._session[SOLO_SLOT.key] = table.save()

    def flip(self, turn: str) -> float:
        return self.caller.post("/play/flip/", turn).seconds

    def flips_stored(self) -> int:
        table = SOLO_SLOT.load(self._session.load())
        assert table
        return table.game.flips


def against_empty_view(games: int) -> bool:
    """Whole games, so that the mean has its share of wars and of endings."""
    player, other = Player(), Player()
    flips, empties, endings = [], [], []
    for number in range(games + 1):
        table = WarTable.begin(Setup(seed=1, game=number + 1), [Seat(""), Seat("Robo", "robot")])
        player.put(table)
        while not table.game.is_over:
            flips.append(player.flip(table.turn))
            empties.append(other.caller.post("/empty/", table.turn).seconds)
            table.flip()
        assert player.flips_stored() == table.game.flips
        endings.append(flips[-1])
        if number == 0:  # The first game only loads the templates.
            flips, empties, endings = [], [], []
    print(
        f"{len(flips):,} flips: mean {mean(flips) * 1000:.2f} ms, a game's last "
        f"{mean(endings) * 1000:.1f} ms; empty view {mean(empties) * 1000:.2f} ms"
    )
    return check_ratio("flip / empty view", mean(flips) / mean(empties), 3)


def just_before(battle: int) -> WarTable:
    table = WarTable.begin(LONG_GAME, [Seat(""), Seat("Robo", "robot")])
    while table.game.battles < battle - 1 or table.game.table:
        table.flip()
    return table


def late_against_early(rounds: int) -> bool:
    player = Player()
    early: list[float] = []
    late: list[float] = []
    positions = [(just_before(2), early), (just_before(2000), late)]
    for table, times in positions * rounds:
        player.put(table)
        times.append(player.flip(table.turn))
        assert player.flips_stored() == table.game.flips + 1
    print(f"battle 2: {median(early) * 1000:.2f} ms; battle 2,000: {median(late) * 1000:.2f} ms")
    return check_ratio("battle 2,000 / battle 2", median(late) / median(early), 1.1)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=count, default=10)
    parser.add_argument("--rounds", type=count, default=1000)
    options = parser.parse_args()
    with scratch_folder() as folder:
        set_up_django(folder)
        import_module(settings.ROOT_URLCONF).urlpatterns.insert(0, path("empty/", empty))
        return all([against_empty_view(options.games), late_against_early(options.rounds)])


if __name__ == "__main__":
    sys.exit(not main())
