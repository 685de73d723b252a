"""Playing Tactics through Django's test client, at any of its three tables."""

import re
from html import unescape

from cards.site.play.seats import Seat
from cards.site.tactics.table import TacticsTable, computer_seat
from cards.tactics import Tactics
from cards.tactics.opponents import thrifty
from tests.pages import HTMX, markup_of

KEYS = {
    "/tactics/": "tactics",
    "/tactics/today/": "tactics-today",
    "/tactics/practice/": "tactics-practice",
}


def table_at(client, path):
    return TacticsTable.restore(client.session[KEYS[path]])


def sit_down(client, seed, opponent="captain", moves=""):
    table = TacticsTable(
        "known", Tactics.replay(moves, seed=seed), [Seat(""), computer_seat(opponent)]
    )
    session = client.session
    session["tactics"] = table.save()
    session.save()


def play(client, path, choose=thrifty):
    table = table_at(client, path)
    card = choose(table.game.view(table.people[0]))
    return client.post(f"{path}play/", {"turn": table.turn, "card": card}, headers=HTMX)


def play_to_the_end(client, path, choose=thrifty):
    while not table_at(client, path).is_over:
        page = play(client, path, choose)
    return page


def attribute(page, pattern):
    return unescape(re.search(pattern, markup_of(page))[1])
