"""Today's deal."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from cards.engine.notation import card_name
from cards.site.tactics.links import Challenge
from cards.tactics.opponents import general
from tests.pages import cards_in, filled_in, links_in, text_of
from tests.tactics.site.games import attribute, play, play_to_the_end, sit_down, table_at

pytestmark = pytest.mark.django_db

TODAY = "/tactics/today/"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [datetime(2031, 3, 7, 19, 0, tzinfo=UTC)]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    return now


def begin(client):
    return client.post(f"{TODAY}begin/", follow=True)


def deal_of(client):
    game = table_at(client, TODAY).game
    return game.seed, game.game


@pytest.mark.slow
def test_everyone_gets_the_same_cards_and_the_same_answers():
    games = []
    for client in (Client(), Client()):
        assert "in 5 hours, at midnight UTC" in text_of(client.get(TODAY))
        begin(client)
        play_to_the_end(client, TODAY)
        games.append(table_at(client, TODAY).game.save())
    assert games[0] == games[1]


@pytest.mark.slow
def test_each_days_deal_is_won_by_the_general_and_not_by_thrifty_play(clock):
    for _ in range(3):
        clock[0] += timedelta(days=1)
        thrifty_player, copycat = Client(), Client()
        begin(thrifty_player), begin(copycat)
        ending = play_to_the_end(thrifty_player, TODAY)
        play_to_the_end(copycat, TODAY, general)
        best = table_at(copycat, TODAY)
        assert (table_at(thrifty_player, TODAY).winner != 1, best.winner) == (True, 1)
        assert "The general {} to {}".format(*best.game.captured) in text_of(ending)


def test_another_sites_key_gives_other_cards(client, settings):
    begin(client)
    ours = deal_of(client)
    settings.SECRET_KEY = "another site's"
    begin(other := Client())
    assert deal_of(other)[0] != ours[0]


@pytest.mark.slow
def test_no_hidden_card_seed_or_hint_reaches_a_first_try(client):
    pages = [client.get(TODAY), begin(client)]
    while not (game := table_at(client, TODAY).game).is_over:
        view = game.view(1)
        known = {*view.hand, *view.shown}
        for page in (*pages, client.get("/"), client.get(f"{TODAY}give-up/")):
            assert str(game.seed) not in page.text
        for page in pages:
            assert cards_in(page) <= set(map(str, known))
            assert not any(card_name(card) in page.text for card in game.view(2).hand)
        pages = [play(client, TODAY), client.get(TODAY)]
    assert client.post(f"{TODAY}hint/").status_code == 404


def test_the_first_try_is_the_result_and_later_ones_are_practice(client):
    begin(client)
    ending = play_to_the_end(client, TODAY)
    first = table_at(client, TODAY).save()
    begin(client)
    client.post(attribute(ending, r'action="(/tactics/retry/[^"]*)"'))
    play_to_the_end(client, "/tactics/practice/", general)
    assert table_at(client, TODAY).save() == first
    assert table_at(client, "/tactics/practice/").game.seed == deal_of(client)[0]


def test_the_result_has_the_date_the_score_and_a_mark_for_each_battle(client):
    begin(client)
    ending = play_to_the_end(client, TODAY)
    game = table_at(client, TODAY).game
    title, score, marks, link = re.search(r'(?s)id="result"[^>]*>(.*?)<', ending.text)[
        1
    ].splitlines()
    assert (title, link) == ("War Tactics, 7 March 2031", f"http://testserver{TODAY}")
    assert re.fullmatch(
        r"I (lost|drew) {} to {}\. The general won .*".format(*game.captured), score
    )
    assert (len(marks), set(marks) <= set("✅❌➖")) == (game.battles, True)


def test_a_game_begun_before_midnight_can_be_finished_and_then_the_new_deal_comes(client, clock):
    begin(client)
    play(client, TODAY)
    yesterdays = deal_of(client)
    clock[0] += timedelta(hours=6)
    assert "You have a game going" in text_of(begin(client))
    assert deal_of(client) == yesterdays
    assert "7 March 2031" in play_to_the_end(client, TODAY).text
    assert "Today’s deal not played yet" in text_of(client.get("/"))
    begin(client)
    assert deal_of(client) != yesterdays
    assert "7 March 2031" in client.get(f"{TODAY}ending/").text


def test_it_displaces_no_waiting_game_and_the_home_page_says_how_it_stands(client):
    sit_down(client, seed=1)
    play(client, "/tactics/")
    waiting = table_at(client, "/tactics/").save()
    begin(client)
    play(client, TODAY)
    assert "Today’s deal not finished yet" in text_of(client.get("/"))
    client.post(f"{TODAY}give-up/", filled_in(client.get(f"{TODAY}give-up/")))
    assert "Today’s deal played, gave up at" in text_of(client.get("/"))
    assert table_at(client, "/tactics/").save() == waiting


def test_a_challenge_to_todays_deal_is_the_friends_first_try(client):
    begin(client)
    ending = play_to_the_end(client, TODAY)
    link, friend = attribute(ending, r'id="challenge"[^>]*value="([^"]*)"'), Client()
    assert friend.post(link).url == TODAY
    text = text_of(play_to_the_end(friend, TODAY, general))
    assert "Your friend {} to {}".format(*table_at(client, TODAY).game.captured) in text
    assert "more than your friend. Well done! You took as many cards as the general." in text
    assert friend.post(link).url == "/tactics/practice/"


def test_a_game_given_up_after_midnight_shows_its_ending(client, clock):
    begin(client)
    play(client, TODAY)
    clock[0] += timedelta(days=1)
    form = filled_in(client.get(f"{TODAY}give-up/"))
    assert "You gave up." in text_of(client.post(f"{TODAY}give-up/", form, follow=True))


def test_a_challenge_opens_todays_deal_though_yesterdays_is_unfinished(client, clock):
    begin(client)
    play(client, TODAY)
    yesterdays = table_at(client, TODAY).save()
    clock[0] += timedelta(days=1)
    begin(friend := Client())
    play_to_the_end(friend, TODAY)
    link = Challenge(table_at(friend, TODAY).game, "captain", 1).url
    assert "You have a game going" in text_of(client.post(link))
    page = client.get(link)
    assert "you give up your game of 7 March" in text_of(page)
    assert table_at(client, TODAY).save() == yesterdays
    for _ in range(2):
        client.post(link, filled_in(page))
    assert deal_of(client) == deal_of(friend) and links_in(client.get("/"), f"{TODAY}ending/")
    ending = text_of(client.get(f"{TODAY}ending/"))
    assert "You gave up." in ending and "7 March" in ending
    score = "Your friend {} to {}".format(*table_at(friend, TODAY).game.captured)
    assert score in text_of(play_to_the_end(client, TODAY))
