"""A browser in a room, through Django's test client."""

from django.test import Client

from cards.models import Room
from cards.site.rooms.party import Party
from tests.pages import HTMX, filled_in


class Guest:
    def __init__(self, path, name=None):
        self.path, self.client = path, Client()
        if name is not None:
            self.joined = self.post("join", name=name)

    @classmethod
    def host(cls, at="/together/", **form):
        guest = cls("")
        guest.path = guest.client.post(f"{at}invite/", {"name": "Ann"} | form).url
        return guest

    @property
    def party(self):
        return Party.restore(Room.objects.get(code=self.path.split("/")[2]).saved)

    def page(self):
        return self.client.get(self.path)

    def post(self, action, **data):
        return self.client.post(f"{self.path}{action}/", data, follow=True)

    def move(self, action="flip", **data):
        """As htmx sends it, with the form as it stands."""
        form = filled_in(self.page()) | data
        return self.client.post(f"{self.path}{action}/", form, headers=HTMX)

    def rematch(self):
        return self.post("again", turn=filled_in(self.page())["turn"])

    def news(self, seen, stage=None, tab=""):
        query = {"seen": seen, "stage": stage or filled_in(self.page())["stage"], "tab": tab}
        return self.client.get(f"{self.path}news/", query, headers=HTMX)


def started(at="/together/", **form):
    ann = Guest.host(at, **form)
    bob = Guest(ann.path, "Bob")
    ann.post("start")
    return ann, bob
