import re
import threading
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.utils import timezone

from cards.engine import Game, Rules, Setup
from cards.site.links import replay_url
from cards.site.play.table import WarTable
from tests.pages import (
    HTMX,
    cards_in,
    filled_in,
    links_in,
    move,
    sit_down,
    story_of,
    table_of,
    text_of,
    turn_in,
)
from tests.released.test_version_1 import stored

pytestmark = pytest.mark.django_db

SHORT_WIN = Setup(seed=34)  # Player 1 wins in 33 battles, with 4 wars.
TRIPLE_WAR = Setup(seed=112)  # Flip 6 starts a triple war.
LOOPS = Setup(seed=23, rules=Rules(pickup="player1-first"))  # From battle 71, every 52.


def test_a_game_starts_with_names_in_any_script(client):
    page = client.post("/play/start/", {"name": "山田 🌸", "computer": "روبوت"}, follow=True)
    assert "山田 🌸 26 cards" in text_of(page)
    assert "روبوت 26 cards" in text_of(page)


def test_a_name_is_text_and_never_markup(client):
    client.post("/play/start/", {"name": "<b>x</b>", "computer": '"><img src=x>'})
    for page in (client.get("/play/"), move(client), client.get("/"), move(client, "finish")):
        assert b"<b>x" not in page.content
        assert b"<img src=x" not in page.content


def test_a_name_that_is_too_long_is_refused_and_the_form_is_kept(client):
    page = client.post("/play/start/", {"name": "é" * 31, "computer": "Hal", "preset": "wild"})
    assert "up to 30 characters, not 31" in text_of(page)
    assert b'value="Hal"' in page.content
    assert filled_in(page)["jokers"] == "on"
    assert not Session.objects.exists()


@pytest.mark.parametrize(
    ("data", "rules"),
    [
        ({"preset": "quick", "players": 3}, Rules(goal=40, players=3)),
        ({"preset": "sprint", "ranking": "numbers"}, Rules.preset("numbers")),
        ({"preset": "quick", "deck": "36"}, Rules(deck=36, goal=28)),
        ({"preset": "quick", "goal": "all"}, Rules()),
        ({"preset": "wild", "jokers": "off", "repeat-tie": "again"}, Rules(giant_killer=True)),
        ({"face-down": "0"}, Rules(face_down=0)),
    ],
)
def test_an_option_overrides_the_preset(client, data, rules):
    client.post("/play/start/", data)
    assert table_of(client).game.setup.rules == rules


def test_a_goal_that_the_deck_cannot_have_is_refused(client):
    assert "from 27 to 52" in text_of(client.post("/play/start/", {"goal": "26"}))


def test_the_table_plays_the_engines_game_and_shows_no_card_early(client):
    setup = Setup(seed=112, game=1)
    sit_down(client, setup)
    assert cards_in(client.get("/play/")) == set()
    game = Game(setup)
    for _ in range(12):
        flip, reply = game.flip(), move(client)
        laid = [cards for layer in flip.table for cards in layer]
        shown = {str(c) for cards in laid for c in (cards[-1:] if flip.next_war else cards)}
        assert cards_in(reply) == cards_in(client.get("/play/")) == shown
        assert b"<html" not in reply.content


def test_the_seed_comes_only_at_the_end(client):
    sit_down(client, Setup(seed=987654321012))
    pages = [client.get("/"), client.get("/play/"), move(client), move(client, "next-war")]
    assert not any(b"987654321012" in page.content for page in pages)
    assert b"987654321012" in move(client, "finish").content


def test_a_war_shows_its_stake_and_takes_a_flip_of_its_own(client):
    sit_down(client, TRIPLE_WAR)
    reply = move(client, "next-war")
    assert "War! 10 cards at stake" in text_of(reply)
    assert reply.content.count(b'#back"/>') >= 6
    assert "Double war! 18 cards at stake" in text_of(move(client))
    assert "Triple war! 26 cards at stake" in text_of(move(client))


@pytest.mark.parametrize(
    ("setup", "flips", "said"),
    [
        (Setup(seed=3), 2, "You take the cards. Jack beats 9."),
        (Setup(seed=2, rules=Rules(jokers=True)), 2, "A joker beats everything."),
        (Setup(seed=85, rules=Rules(giant_killer=True)), 1, "Giant-killer! 2 beats ace."),
    ],
)
def test_each_flip_is_announced(client, setup, flips, said):
    sit_down(client, setup)
    replies = [move(client) for _ in range(flips)]
    assert said in text_of(replies[-1])
    assert said in text_of(client.get("/play/"))


@pytest.mark.parametrize("name", ["flip", "next-war"])
def test_a_stale_move_only_redraws_the_table(client, name):
    sit_down(client, SHORT_WIN)
    stale = table_of(client).turn
    first = move(client)
    assert turn_in(move(client, name, stale)) == turn_in(first)
    assert table_of(client).game.flips == 1


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_flips_at_the_same_moment_are_each_played_exactly_once(client):
    sit_down(client, Setup(seed=1))
    seen = []

    def tab():
        own = Client()
        own.cookies.update(client.cookies)
        turn = turn_in(own.get("/play/"))
        for _ in range(20):
            turn = turn_in(move(own, turn=turn))
            seen.append(int(turn.split(".")[1]))
            own.post("/simulate/", {"games": "1"})  # Another writer of the same session.
        connection.close()

    tabs = [threading.Thread(target=tab) for _ in range(4)]
    for each in tabs:
        each.start()
    for each in tabs:
        each.join()
    table, game = table_of(client), Game(Setup(seed=1))
    assert len(seen) == 80
    assert set(seen) == set(range(1, table.game.flips + 1))
    assert table.game.flips >= 20
    assert table.last == [game.flip() for _ in range(table.game.flips)][-1]


def test_each_flip_keeps_the_game_for_another_year(client):
    sit_down(client, SHORT_WIN)
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    reply = move(client)
    assert reply.cookies[settings.SESSION_COOKIE_NAME]["max-age"] >= 365 * 24 * 3600
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=365)


def test_a_game_in_progress_is_offered_and_not_replaced_without_asking(client):
    sit_down(client, SHORT_WIN)
    move(client)
    old = table_of(client)
    assert "Continue your game Against the computer" in text_of(client.get("/"))
    question = client.post("/play/start/", {"name": "Ann", "preset": "wild"})
    assert "You have a game going" in text_of(question)
    assert b'value="wild"' in question.content
    assert table_of(client).turn == old.turn
    client.post("/play/start/", {"name": "Ann", "preset": "wild", "give-up": old.id})
    assert table_of(client).game.setup.rules.jokers


def test_the_ending_has_a_recap_a_record_and_a_link_with_no_names(client):
    sit_down(client, SHORT_WIN, ("Mia", "Robo"))
    reply = move(client, "finish")
    for words in ("You win the game!", "33 battles and 4 wars"):
        assert words in text_of(reply)
    for words in ("The biggest war", "Aces dealt", "Mia"):
        assert words in text_of(story_of(client, reply))
    assert "Played 1 Won 1 Longest game 33" in text_of(reply)
    assert links_in(reply, "/replay/?") == [replay_url(SHORT_WIN)]
    assert "Played 1 Won 1" in text_of(move(client, "finish"))


def test_a_rematch_swaps_the_hands_and_its_link_replays_it(client):
    sit_down(client, SHORT_WIN)
    ended = turn_in(move(client, "finish"))
    client.post("/play/rematch/", {"turn": ended})
    assert table_of(client).game.deal == SHORT_WIN.deal()[::-1]
    move(client)
    client.post("/play/rematch/", {"turn": ended})  # From a tab that still shows the old ending.
    assert table_of(client).game.flips == 1
    (link,) = links_in(move(client, "finish"), "/replay/?")
    assert f"{table_of(client).game.battles} battles" in text_of(Client().get(link))
    assert "Rematch" not in text_of(client.get("/play/"))


@pytest.mark.parametrize(
    ("name", "banner"), [("W" * 30, "WWWWWWWWW… takes"), ("שרה!", "\u2068שרה!\u2069 takes")]
)
def test_any_name_leaves_the_banner_readable(client, name, banner):
    sit_down(client, Setup(seed=3), ("You", name))
    assert banner in text_of(move(client))


def test_a_player_in_an_endless_game_is_told_and_can_end_it(client):
    sit_down(client, LOOPS)
    while table_of(client).game.battles <= 71:
        assert "endless" not in text_of(client.get("/play/"))
        reply = move(client)
    assert "endless: a loop of 52 battles repeats after battle 71" in text_of(reply)
    assert "This game is endless." in text_of(reply)
    assert "The game is endless." in text_of(move(client, "finish"))
    assert table_of(client).game.battles == 71 + 52
    assert client.session["record"] == {"version": 1, "played": 1, "won": 0, "longest": 0}


@pytest.mark.parametrize("saved", [None, "junk", {"version": 99}, {"version": 1, "game": {}}])
def test_a_damaged_game_gets_a_friendly_new_start(client, saved):
    session = client.session
    session["game"] = session["record"] = saved
    session.save()
    assert client.post("/play/flip/", headers=HTMX)["HX-Refresh"] == "true"
    assert "Start a new one below" in text_of(client.get("/play/", follow=True))
    assert "26 cards each" in text_of(client.post("/play/start/", follow=True))


def test_an_expired_game_gets_a_friendly_new_start_under_a_new_key(client):
    sit_down(client, SHORT_WIN)
    old_key = client.session.session_key
    Session.objects.update(expire_date=timezone.now())
    assert "26 cards each" in text_of(client.post("/play/start/", follow=True))
    assert client.session.session_key != old_key


def test_nobody_else_can_see_or_move_a_game(client):
    sit_down(client, SHORT_WIN)
    move(Client(), turn=table_of(client).turn)
    assert table_of(client).game.flips == 0
    assert "There is no game" in text_of(Client().get("/play/", follow=True))


def test_a_game_that_is_only_dealt_is_kept_for_a_second_tap_and_asked_about_for_other_rules(client):
    client.post("/play/start/")
    dealt = table_of(client).turn
    assert client.post("/play/start/").url == "/play/"
    assert "You have a game going" in text_of(client.post("/play/start/", {"preset": "wild"}))
    assert table_of(client).turn == dealt


def test_the_last_ending_stays_in_reach_when_a_new_game_has_begun(client):
    sit_down(client, SHORT_WIN)
    client.post("/play/again/", {"turn": turn_in(move(client, "finish"))})
    assert table_of(client).game.flips == 0
    (link,) = links_in(client.get("/"), "/play/ending/")
    assert "33 battles and 4 wars" in text_of(client.get(link))
    assert "Played 1 Won 1" in text_of(client.get(link))


def test_in_a_war_next_war_shows_how_it_goes(client):
    sit_down(client, SHORT_WIN)
    move(client, "next-war")
    before = table_of(client).game.flips
    assert "the war and 10 cards" in text_of(move(client, "next-war"))
    assert table_of(client).game.flips == before + 1


def test_in_a_war_a_question_counts_the_cards_as_the_table_does(client):
    sit_down(client, TRIPLE_WAR)
    counts = re.findall(r"(\w+ \d+) cards", text_of(move(client, "next-war")))[:2]
    assert re.findall(r"(\w+ \d+) cards", text_of(client.get("/play/finish/")))[:2] == counts


def test_no_computer_can_be_called_you(client):
    assert "choose another name" in text_of(client.post("/play/start/", {"computer": " you"}))
    session, saved = client.session, stored("session.json")["game"]
    session["game"] = saved | {"game": saved["game"] | {"names": ["Mia", "You"]}}
    session.save()
    assert [seat.name for seat in table_of(client).seats] == ["Mia", "Computer"]


def test_three_computers_have_three_faces_and_the_rules_open_by_themselves(client):
    page = client.post("/play/start/", {"players": 4, "jokers": "on", "goal": 40}, follow=True)
    assert re.findall(r"faces.svg[^#]*#(robot|owl|fox)", page.text) == ["robot", "owl", "fox"]
    rules = re.search(r'(?s)<details id="rules".*?</details>', page.text)[0]
    assert all(words in rules for words in ("Two jokers join", "40 cards or more", "Close"))
    assert "Finish game" not in rules
    assert page.text.count('class="finish"') == 2


def test_a_deck_of_numbers_draws_and_speaks_the_ace_as_a_1(client):
    sit_down(client, Setup(rules=Rules.preset("numbers"), hands=("AH 3H", "2S 4S")))
    reply = move(client)
    assert cards_in(reply) == {"1H", "2S"}
    assert "Battles 1 of 25" in text_of(reply)
    assert "2 beats 1." in text_of(reply)
    assert 'aria-label="1 of hearts"' in reply.text


class TestOnOneDevice:
    def turn(self, client, seat, name="flip"):
        data = {"turn": WarTable.restore(client.session["together"]).turn, "seat": seat}
        return client.post(f"/together/table/{name}/", data, headers=HTMX)

    def test_each_turns_their_own_card_and_computers_follow(self, client):
        people = {"name": "Ann", "name_2": "Ann", "players": 3, "computer_3": "on"}
        page = client.post("/together/", people, follow=True)
        assert re.findall(r'"Flip for ([^"]*)"', page.text) == ["Ann", "Ann 2"]
        for seat in (2, 2, 3):
            reply = self.turn(client, seat)
            assert (len(cards_in(reply)), "Waiting for Ann." in text_of(reply)) == (1, True)
        assert len(cards_in(self.turn(client, 1))) == 3

    def test_the_score_is_kept_across_rematches_and_the_other_game_is_left_alone(self, client):
        sit_down(client, SHORT_WIN)
        client.post("/together/", {"name": "Ann", "name_2": "Bob", "preset": "quick"})
        for _ in range(3):
            ending = self.turn(client, 1, "finish")
            client.post("/together/table/again/", {"turn": turn_in(ending)})
        wins = re.search(r"The score Ann (\d) wins? Bob (\d) win", text_of(ending))
        assert int(wins[1]) + int(wins[2]) == 3
        assert "You " not in text_of(ending)
        assert (table_of(client).game.setup, "record" in client.session) == (SHORT_WIN, False)
        assert 'value="Bob"' in client.get("/together/").text


@pytest.mark.slow
@pytest.mark.usefixtures("kernel")
class TestOdds:
    def test_the_chance_is_rounded_and_the_same_after_a_reload(self, client):
        sit_down(client, SHORT_WIN)
        said = {text_of(client.get("/play/chance/")) for _ in range(3)}
        assert len(said) == 1
        assert said.pop().endswith(("0%", "5%"))

    @pytest.mark.parametrize(
        ("hands", "chance"), [(("AS AH KS", "2S 3S"), "over 95%"), (("2S", "5S 6S"), "under 5%")]
    )
    def test_the_chance_follows_the_cards(self, client, hands, chance):
        sit_down(client, Setup(hands=hands))
        assert chance in text_of(client.get("/play/chance/"))

    def test_the_chance_tells_nothing_of_the_next_card(self, client):
        # Whichever of player 1's cards is on top decides the game, under this goal.
        said = set()
        for hand in ("AS 2S", "2S AS"):
            sit_down(client, Setup(hands=(hand, "7H 8H"), rules=Rules(goal=3)))
            session = client.session
            session["game"] = session["game"] | {"id": "same"}
            session.save()
            said.add(text_of(client.get("/play/chance/")))
        assert said == {"Chance of winning: about 50%"}

    @pytest.mark.parametrize(
        ("hands", "rules", "chance"),
        [
            (("AS AH", "2S", "3S 4S"), Rules(players=3), "over 95%"),
            (("2S", "AS 3S", "4S 5S"), Rules(players=3), "There is nothing to work out."),
            (("4S 2H 2S 2C 2D 3H 3C", "3S AH AS"), Rules(max_battles=2), "over 95%"),
        ],
    )
    def test_the_chance_knows_who_is_out_and_how_long_is_left(self, client, hands, rules, chance):
        sit_down(client, Setup(rules=rules, hands=hands))
        move(client)
        said = text_of(client.get("/play/chance/")).removeprefix("Chance of winning: ")
        assert said == chance

    def test_a_fixed_pickup_has_no_chance(self, client):
        sit_down(client, LOOPS)
        assert b"/play/chance/" not in client.get("/play/").content
        assert text_of(client.get("/play/chance/")) == "There is nothing to work out."

    def test_the_story_comes_only_with_the_ending(self, client):
        sit_down(client, SHORT_WIN)
        assert links_in(client.get("/play/"), "/replay/story/") == []
        assert "The biggest war" in text_of(story_of(client, move(client, "finish")))
