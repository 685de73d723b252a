"""Tables, rooms and checked links as users have them. The files in 2/ must never be edited."""

import json
from datetime import timedelta
from html import escape
from pathlib import Path

import pytest
from django.utils import timezone

from cards.models import Room
from tests.pages import HTMX, cards_in, move, text_of, turn_in

pytestmark = pytest.mark.django_db

STORED = json.loads((Path(__file__).with_name("2") / "tables.json").read_text())


@pytest.fixture(autouse=True)
def stored(client):
    session, now = client.session, timezone.now()
    session.update(STORED["session"])
    session.save()
    for code, saved in STORED["rooms"].items():
        Room.objects.create(code=code, saved=saved, changed=now, expires=now + timedelta(hours=1))


def test_a_game_for_four_saved_with_cards_given_up_goes_on_to_the_same_end(client):
    assert "26 cards at stake" in text_of(client.get("/play/"))
    ending = text_of(move(client, "finish"))
    assert "Robo wins the game!" in ending
    assert "It took 55 battles and 5 wars." in ending


def test_a_game_on_one_device_saved_between_two_cards_goes_on(client):
    page = client.get("/together/table/")
    assert "Waiting for Ann" in text_of(page)
    ending = text_of(client.post("/together/table/finish/", {"turn": turn_in(page)}, headers=HTMX))
    assert "Bob holds the most cards: 21." in ending
    assert "Ann 2 wins Bob 2 wins" in ending


@pytest.mark.parametrize("path", ["/tactics/", "/room/WAR999/"])
def test_a_game_of_tactics_has_the_same_hand(client, path):
    assert cards_in(client.get(path)) >= {"9H", "10H", "JD", "AD", "AS"}


@pytest.mark.parametrize(
    ("path", "result"),
    [
        ("/play/", "Robo wins the game!"),
        ("/together/table/", "Bob holds the most cards: 21."),
        ("/tactics/", "You win the game, 30 cards to 22."),
    ],
)
def test_each_last_ending_opens(client, path, result):
    assert result in text_of(client.get(f"{path}ending/"))


def test_the_home_page_leads_back_to_each_room_and_a_room_to_its_last_game(client):
    assert text_of(client.get("/")).count("Room WAR") == 3
    link = STORED["rooms"]["WAR999"]["last_replay"]
    assert escape(link) in client.get("/room/WAR999/").text
    assert "wins the game, 30 cards to 22." in text_of(client.get(f"{link}&move=99"))


def test_the_record_at_tactics_is_kept(client):
    assert "2 won, 1 lost" in text_of(client.get("/tactics/choose/"))


def test_rooms_open_with_their_seats(client):
    assert "Remove Robo" in client.get("/room/WAR567/").text
    turn = turn_in(client.get("/room/WAR234/"))
    page = client.post("/room/WAR234/flip/", {"turn": turn}, follow=True)
    assert turn_in(page).endswith(".5")
    assert "(away)" in text_of(page)


@pytest.mark.parametrize(("link", "result"), STORED["links"].items())
def test_a_checked_link_opens_the_same_game_with_no_note(client, link, result):
    text = text_of(client.get(link))
    assert result in text
    assert "incomplete" not in text
