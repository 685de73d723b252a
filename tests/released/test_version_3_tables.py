"""Today's deal, practice, challenges and a room's endings. 3/tables.json must never be edited."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.test import Client
from django.utils import timezone

from cards.models import Room
from cards.site.rooms.party import Party
from tests.pages import filled_in, text_of
from tests.tactics.site.games import play_to_the_end

pytestmark = pytest.mark.django_db

STORED = json.loads((Path(__file__).with_name("3") / "tables.json").read_text())


@pytest.fixture(autouse=True)
def stored(client):
    session, now = client.session, timezone.now()
    session.update(STORED["session"])
    session.save()
    for code, saved in STORED["rooms"].items():
        Room.objects.create(code=code, saved=saved, changed=now, expires=now + timedelta(hours=1))


def test_a_days_deal_goes_on_to_the_same_result(client):
    ending = text_of(play_to_the_end(client, "/tactics/today/"))
    assert "War Tactics, 29 December 2026 I lost 24 to 28. The general won 30 to 22." in ending


def test_a_friends_deal_goes_on_to_both_scores(client):
    ending = text_of(play_to_the_end(client, "/tactics/practice/"))
    assert "You 30 to 22 Your friend 20 to 32" in ending


def test_a_challenge_link_deals_the_same_game():
    friend = Client()
    friend.post(STORED["challenge"])
    ending = text_of(play_to_the_end(friend, "/tactics/practice/"))
    assert "You 30 to 22 Your friend 20 to 32" in ending


def test_a_game_that_was_given_up_stays_lost(client):
    assert "You gave up. Captain wins the game." in text_of(client.get("/tactics/"))


def test_a_player_is_still_at_their_ending_after_the_others_rematch(client):
    text = text_of(client.get("/room/WAR345/"))
    assert "You hold the most cards: 27." in text
    assert "Bob wants a rematch!" in text


def test_a_room_keeps_its_host_its_faces_and_whoever_was_removed():
    party = Party.restore(STORED["rooms"]["WAR345"])
    assert (party.host_seat.name, [seat.name for seat in party.removed]) == ("Bob", ["Cy"])
    assert [seat.avatar for seat in party.seats] == ["frog", "cat"]


def test_the_last_choices_are_offered_again(client):
    form = filled_in(client.get("/together/"))
    assert (form["name"], form["avatar"]) == ("Ann", "frog")
