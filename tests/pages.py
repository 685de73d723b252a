"""Small helpers for tests that read the site's pages through Django's test client."""

import html
import re
from html.parser import HTMLParser

from cards.engine import Setup
from cards.models import Run, pack
from cards.simulation import Simulation
from cards.site.play.seats import COMPUTERS, Seat
from cards.site.play.table import WarTable

HTMX = {"HX-Request": "true"}


def text_of(response):
    """The words of a page, without its tags."""
    page = response.content.decode()
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def markup_of(response):
    """A page's HTML on one line, so that it does not matter where a template breaks its lines."""
    return " ".join(response.text.split())


def links_in(response, start):
    hrefs = re.findall(r'href="([^"]*)"', response.content.decode())
    return [html.unescape(href) for href in hrefs if href.startswith(start)]


def story_of(client, ending):
    """What a table's ending asks for as soon as it is shown."""
    (address,) = links_in(ending, "/replay/story/")
    return client.get(address, headers=HTMX)


def cards_in(response):
    return set(re.findall(r'cards\.svg[^#"]*#(\w+)"', response.content.decode())) - {"back"}


def turn_in(response):
    return re.search(r'name="turn" value="([^"]*)"', markup_of(response))[1]


def seats_for(setup, names=("", "Robo", "Hoot", "Foxy")):
    """One person, and computers."""
    return [*map(Seat, names, ("", *COMPUTERS))][: setup.rules.players]


def sit_down(client, setup, *names):
    """Put a known game in the client's session, which no visitor can do."""
    session = client.session
    session["game"] = WarTable.begin(setup, seats_for(setup, *names)).save()
    session.save()


def table_of(client):
    return WarTable.restore(client.session["game"])


def move(client, name="flip", turn=None):
    return client.post(f"/play/{name}/", {"turn": turn or table_of(client).turn}, headers=HTMX)


def stored_run(games, setup=None, /, **fields):
    """A run that has ended, put straight into the database."""
    simulation = Simulation(games, setup or Setup(seed=7)).simulate()
    played = {"games": simulation.n, "games_played": simulation.n, "state": Run.State.DONE}
    return Run.objects.create(
        saved_setup=simulation.setup.save(), packed_tally=pack(simulation.tally), **played | fields
    )


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._name, self._in_textarea = {}, None, False

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self._in_textarea = tag == "textarea"
        self._name = given.get("name", self._name)
        is_sent = "checked" in given or given.get("type") not in ("radio", "checkbox")
        if tag == "input" and "name" in given and is_sent:
            self.values[self._name] = given.get("value", "on" if "checked" in given else "")
        elif tag == "option" and "selected" in given:
            self.values[self._name] = given["value"]

    def handle_data(self, text):
        if self._in_textarea:
            self.values[self._name], self._in_textarea = text.strip(), False


def filled_in(response):
    """What a page's form would send as it stands."""
    fields = _Fields()
    fields.feed(response.text)
    return fields.values
