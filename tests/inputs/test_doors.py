"""The ways of writing a deal reach the commands, the forms and the addresses."""

import subprocess
import sys

import pytest

from tests.commands.running import as_json, output, refusal
from tests.pages import text_of
from tests.server import ROOT, manage

DECK = "1 2 12 13"
STYLE = {"notation": "1-13", "top-last": "on", "split": "alternate"}
FLAGS = ("--hands", DECK, "--notation", "1-13", "--top-last", "--split", "alternate")
AS_READ = [["Ace of hearts", "3 of hearts"], ["King of hearts", "2 of hearts"]]


def hands_shown(page):
    panel = page.content.decode().split("typed-hands")[1].split("</section>")[0]
    assert panel.count("<b>Top</b>") == panel.count("<ol>")
    hands = panel.split("<ol>")[1:]
    return [[card.split('"')[0] for card in hand.split('aria-label="')[1:]] for hand in hands]


def test_the_flags_reach_game():
    assert as_json("game", *FLAGS)["deal"] == [["AH", "3H"], ["KH", "2H"]]
    assert "one deck" in refusal(manage("game", "--hands", "2", "3", "--split", "halves"))


def test_the_flags_need_nothing_installed():
    command = [sys.executable, "-S", "-m", "cards.simulation", "3", *FLAGS, "--format", "csv"]
    assert b"wins.0,3" in subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout


def test_the_flags_reach_a_replays_address(client):
    assert hands_shown(client.get("/replay/", STYLE | {"hand": DECK})) == AS_READ
    page = client.get("/replay/", {"hand": "2 3 4", "split": "halves"})
    assert "2 of the 3 cards are dealt" in text_of(page)


@pytest.mark.django_db
@pytest.mark.parametrize("address", ["/watch/", "/simulate/"])
def test_the_flags_are_fields(client, address):
    form = client.get(address, STYLE).context["form"]
    assert form.deal_in_use()
    filled = {name: form[name].value() for name in ("notation", "top_last", "split")}
    page = client.post(address, filled | {"hand_1": DECK, "games": "5"}, follow=True)
    assert hands_shown(page) == AS_READ


def test_a_refusal_on_a_page_names_the_field(client):
    assert "--notation is the field “Notation”" in text_of(
        client.post("/watch/", {"hand_1": "1", "hand_2": "2"})
    )


def test_rows_that_may_have_been_columns_are_pointed_out(client):
    page = client.post("/watch/", {"hand_1": "2C\t4C\r\n5C\t3C"}, follow=True)
    assert "could be two hands or two columns" in text_of(page)


@pytest.mark.parametrize(("hands", "is_said"), [(["A 2", "K 3"], True), (["A K", "2 3"], False)])
def test_game_and_the_replay_say_when_chance_has_a_say(client, hands, is_said):
    note = "may change with the seed"
    assert (note in output("game", "--hands", *hands)) == is_said
    assert (note in text_of(client.get("/replay/", {"hand": hands}))) == is_said
    assert as_json("game", "--hands", *hands)["depends_on_random_pickup"] == is_said
