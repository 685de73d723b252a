"""The ways of writing a deal reach the commands, the forms and the addresses."""

import subprocess
import sys

import pytest

from cards.engine import Rules, Setup, WarError
from cards.engine.reader import read_deal, read_hands
from cards.site.forms import DealForm
from scripts.support.server import ROOT, manage
from tests.commands.running import as_json, output, refusal
from tests.pages import text_of

DECK = "1 2 12 13"
STYLE = {"notation": "1-13", "top-last": "on", "split": "alternate"}
FLAGS = ("--hands", DECK, "--notation", "1-13", "--top-last", "--split", "alternate")
AS_READ = [["Ace of hearts", "3 of hearts"], ["King of hearts", "2 of hearts"]]


def hands_shown(page):
    panel = page.content.decode().split("typed-hands")[1].split("</section>")[0]
    assert panel.count("<b>Top</b>") == panel.count("<ol>")
    hands = panel.split("<ol>")[1:]
    return [[card.split('"')[0] for card in hand.split('aria-label="')[1:]] for hand in hands]


@pytest.mark.slow
def test_the_flags_reach_game():
    assert as_json("game", *FLAGS)["deal"] == [["AH", "3H"], ["KH", "2H"]]
    assert "one deck" in refusal(manage("game", "--hands", "2", "3", "--split", "halves"))


@pytest.mark.slow
def test_the_flags_need_nothing_installed():
    command = [sys.executable, "-S", "-m", "cards.simulation", "3", *FLAGS, "--format", "csv"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    assert b"wins.player_1,3" in done.stdout


def test_the_flags_reach_a_replays_address(client):
    assert hands_shown(client.get("/replay/", STYLE | {"hand": DECK})) == AS_READ
    page = client.get("/replay/", {"hand": "2 3 4", "split": "halves"})
    assert 'Not played: "4".' in text_of(page)


@pytest.mark.django_db
@pytest.mark.parametrize("address", ["/watch/", "/simulate/"])
def test_the_flags_are_fields(client, address):
    form = client.get(address, STYLE).context["form"]
    assert form.deal_in_use()
    filled = {name: form[name].value() for name in ("notation", "top_last", "split")}
    page = client.post(address, filled | {"hand_1": DECK, "games": "5"}, follow=True)
    assert hands_shown(page) == AS_READ


@pytest.mark.parametrize(
    ("typed", "field", "advice"),
    [
        ({"hand_1": "2", "hand_2": "1"}, "hand_2", "set “Notation” to “ace-1: "),
        ({"hand_1": "2", "hand_2": "JOKER"}, "hand_2", "set “Jokers” to “Two jokers”"),
        ({"hand_1": "2 3 4 5"}, "hand_1", "set “Split” to “alternate: "),
        ({"hand_1": "2 5\n3 6 7\n4"}, "hand_1", "set “How many players?” to “3 players”"),
        ({"hand_1": "2", "hand_2": "3", "split": "halves"}, "hand_1", "“Split” deals one deck"),
        ({"hand_1": "2\n3 1"}, "hand_1", "hand 2, card 2"),
        ({"hand_1": "2", "hand_2": "3\nhand 1: 4"}, "hand_2", "holds a second hand"),
        ({"hand_1": "rest", "hand_2": "rest"}, "hand_2", "Only one hand"),
    ],
)
def test_a_refusal_on_a_page_stands_at_its_field_and_names_no_flag(typed, field, advice):
    errors = DealForm(typed).errors
    assert list(errors) == [field]
    assert advice in errors[field][0]
    assert "--" not in errors[field][0]


def test_what_was_typed_is_never_taken_for_a_flag():
    (message,) = DealForm({"hand_1": "2 --seed", "hand_2": "3"}).errors["hand_1"]
    assert message.startswith('"--seed" (hand 1, card 2) is not a card: write cards like AS, ')


@pytest.mark.parametrize(
    "hands",
    [("A A A A", "the rest"), ("A K 7", "7 2"), ("Ann: ace of spades, 10h", "Bob: Rest.")],
)
def test_every_door_reads_hands_alike(hands):
    setup = Setup(hands=hands)
    assert read_hands(hands, Rules()).hands == setup.hands
    assert read_deal("\n".join(hands).encode(), Rules()).hands == setup.hands
    assert as_json("game", "--hands", *hands)["hands"] == setup.save()["hands"]
    assert Setup.restore(setup.save()) == setup


def test_a_setup_takes_cards_beside_text():
    aces = Setup(hands=("AS AH", "2")).hands[0]
    assert list(map(len, Setup(hands=(aces, "the rest")).hands)) == [2, 50]


def test_a_saved_setup_is_not_guessed_at():
    with pytest.raises(WarError, match="not a card"):
        Setup.restore(Setup().save() | {"hands": ["A", "the rest"]})


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        ["game", "--seed", "1"],
        ["simulate", "2", "--seed", "1"],
        ["cases"],
        ["explain", "--hands", "A K", "2 3", "--battles", "2"],
    ],
    ids=lambda command: command[0],
)
def test_every_command_takes_a_preset_and_a_format_in_any_case(command):
    expected = output(*command, "--preset", "quick", "--format", "json")
    assert output(*command, "--preset", "Quick", "--format", "JSON") == expected


def test_rows_that_may_have_been_columns_are_pointed_out(client):
    page = client.post("/watch/", {"hand_1": "2C\t4C\r\n5C\t3C"}, follow=True)
    assert "could be rows or columns" in text_of(page)


@pytest.mark.slow
@pytest.mark.parametrize(("hands", "is_said"), [(["A 2", "K 3"], True), (["A K", "2 3"], False)])
def test_game_and_the_replay_say_when_chance_has_a_say(client, hands, is_said):
    note = "may change with the seed"
    assert (note in output("game", "--hands", *hands)) == is_said
    assert (note in text_of(client.get("/replay/", {"hand": hands}))) == is_said
    assert as_json("game", "--hands", *hands)["depends_on_random_pickup"] == is_said
