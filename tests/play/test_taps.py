"""A tap plays the turn on the screen or nothing, and nothing is skipped without a question."""

import pytest

from cards.engine import Rules, Setup
from tests.pages import HTMX, filled_in, move, sit_down, table_of, text_of, turn_in

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("action", ["flip", "next-war", "finish"])
def test_a_page_made_for_another_game_plays_nothing_and_loads_again(client, action):
    sit_down(client, Setup(seed=1))
    old_turn = table_of(client).turn
    sit_down(client, Setup(seed=1, rules=Rules(players=3)))
    reply = move(client, action, old_turn)
    assert (reply["HX-Refresh"], reply.text, table_of(client).game.flips) == ("true", "", 0)


def test_each_card_turned_on_one_device_is_a_later_revision(client):
    page = client.post("/together/", {"players": 3}, follow=True)
    revisions = []
    for seat in (1, 2, 3, 1):
        form = {"turn": turn_in(page), "seat": seat}
        page = client.post("/together/table/flip/", form, headers=HTMX)
        revisions.append(int(page["War-Revision"]))
    assert revisions == sorted(revisions) and revisions[:3] == [1, 2, 3]


def test_finishing_asks_first_and_finishes_only_what_it_asked_about(client):
    sit_down(client, Setup(seed=1))
    question = client.get("/play/finish/")
    assert "You cannot take that back" in text_of(question)
    sit_down(client, Setup(seed=1))
    client.post("/play/finish/", filled_in(question))
    assert table_of(client).game.flips == 0
    question = client.get("/play/finish/")
    move(client)  # In another tab.
    client.post("/play/finish/", filled_in(question))
    assert table_of(client).is_over
    assert client.get("/play/finish/").url == "/play/"


def test_the_default_name_is_never_said_to_be_out_in_the_third_person(client):
    sit_down(client, Setup(rules=Rules(players=3), hands=("2H", "AS 4S", "KD 9D")))
    words = text_of(move(client))
    assert "You are out" in words and "You is" not in words
