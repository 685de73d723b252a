"""No test here has the database, so a replay that touched it would fail."""

import csv
import re
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from django.http import QueryDict
from hypothesis import given, settings
from hypothesis import strategies as st

from cards import limits, links
from cards.engine import Game, Rules, Setup, WarError
from cards.engine.options import OPTIONS
from tests.pages import HTMX, cards_in, text_of
from tests.strategies import setups

LOOP = {"hand_1": "2c, 4c", "hand_2": "5 3", "pickup": "player1-first"}
LONG_LOOP = "/replay/?seed=1&game=469&pickup=player1-first"  # 182,155 battles.


def watch(client, **data):
    return client.post("/watch/", data, follow=True)


def test_watching_leads_to_the_replay_with_the_result_in_view(client):
    page = watch(client, name_1="Ann", name_2="Bob & Co", seed="217")
    assert "Bob & Co wins the game! 24 battles , 4 wars" in text_of(page)
    assert "Battles 24 Classic rules Wars 4" in text_of(page)


def test_a_typed_deal_that_loops_gives_the_loops_length(client):
    assert "a loop of 4 battles repeats after battle 2" in text_of(watch(client, **LOOP))


def test_both_hands_can_be_pasted_into_the_first_box_with_their_names(client):
    page = watch(client, hand_1="Ann: A K\r\nBob: 2 3\r\n")
    assert "Ann wins the game! 2 battles" in text_of(page)


def test_a_card_that_stands_twice_is_played_with_a_warning(client):
    text = text_of(watch(client, hand_1="AS AS", hand_2="2C"))
    assert "Player 1 wins" in text
    assert "AS stands" in text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"hand_1": "AS ZZ", "hand_2": "2C"}, "ZZ"),
        ({"hand_1": "", "hand_2": "2C"}, "empty"),
        ({"hand_1": "AS", "hand_2": "2C", "deck": "36"}, "2C"),
        ({"hand_1": "A " * 40_000, "hand_2": "2C"}, "64 KB"),
        ({"seed": "-1"}, "The seed must be a whole number"),
    ],
)
def test_a_mistake_is_named_and_the_form_is_kept(client, data, message):
    page = watch(client, name_1="Ann", **data)
    assert page.redirect_chain == []
    errors = re.findall(r'(?s)role="alert">\s*<p>(.*?)</p>|class="error"[^>]*>(.*?)</p>', page.text)
    assert message in str(errors)
    assert b'value="Ann"' in page.content


@pytest.mark.parametrize(
    ("query", "flip"),
    [
        ("flip=5&go=forward", 6),
        ("flip=5&go=back", 4),
        ("flip=0&go=back", 0),
        ("flip=5&go=start", 0),
        ("flip=5&go=war", 12),
        ("flip=5&go=battle&battle=13", 14),
        ("flip=5&go=battle&battle=", 5),
        ("flip=5&go=end", 67),
        ("flip=67&go=forward", 67),
        ("flip=9999", 67),
        ("battle=64", 67),
    ],
)
def test_a_step_leads_to_the_address_of_its_flip(client, query, flip):
    assert client.get(f"/replay/step/?seed=3&{query}").url.endswith(f"&flip={flip}")
    partial = client.get(f"/replay/step/?seed=3&{query}", headers=HTMX)
    assert f'name="flip" value="{flip}"' in partial.content.decode()


def test_both_stacks_can_be_shown_face_up(client):
    assert len(cards_in(client.get("/replay/?seed=3&flip=1"))) == 2
    assert len(cards_in(client.get("/replay/?seed=3&flip=1&stacks=on"))) == 52


def test_a_long_loop_opens_and_then_steps_while_others_are_refused(client):
    assert "a loop of 181,440 battles" in text_of(client.get(LONG_LOOP))
    with limits.LONG_GAMES.enter():
        assert "Battles 100,000" in text_of(client.get(f"{LONG_LOOP}&battle=100000"))
        assert client.get("/replay/?seed=1234&pickup=winner-first").status_code == 200
        refused = client.get("/replay/?seed=1&game=177&pickup=player1-first")
    assert (refused.status_code, refused["Retry-After"]) == (503, "3")


def test_the_trace_downloads_as_text_and_as_csv(client):
    text = client.get("/replay/trace.txt?seed=3&name=Ann&name==1%2B1").getvalue().decode()
    assert "Battle 2     JH v 9H   Ann wins. Jack beats 9. 26 to 26." in text
    table = client.get("/replay/trace.csv?seed=3&name=Ann&name==1%2B1").getvalue().decode()
    rows = list(csv.DictReader(table.splitlines()))
    assert len(rows) == Game(Setup(seed=3)).play().flips
    assert (rows[12]["war_depth"], rows[12]["face_down_1"], rows[12]["held_1"]) == (
        "1",
        "KD JC 9C",
        "28",
    )
    assert "=" not in table


def test_a_download_gives_its_place_back_and_is_refused_when_there_is_none(client):
    for _ in range(6):
        assert client.get("/replay/trace.csv?seed=3").getvalue()
    with ExitStack() as places:
        places.enter_context(limits.EXPORTS.enter())
        places.enter_context(limits.EXPORTS.enter())
        assert client.get("/replay/trace.csv?seed=3").status_code == 503


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("seed=x", "The seed must be"),
        ("seed=1&game=0", "The game number must be"),
        ("seed=1&pickup=<b>", 'not "<b>"'),
        ("seed=1&v=2", 'version "2"'),
        ("hand=AS", "hand"),
        ("game=4", "needs a seed"),
        ("seed=3&battle=65", "from 0 to 64."),
        ("seed=1&go=up", "go must be"),
    ],
)
def test_a_wrong_address_says_what_is_wrong(client, query, message):
    page = client.get(f"/replay/?{query}")
    assert page.status_code == 400
    assert message in text_of(page)


def test_unknown_options_are_ignored_and_links_never_name_a_preset():
    setup = links.read_setup(QueryDict("seed=1&preset=one-down&utm_source=chat"))
    assert setup == Setup(seed=1, rules=Rules(face_down=1, short="lose"))
    assert links.replay_url(setup) == "/replay/?seed=1&game=1&face-down=1&short=lose&v=1"


@settings(derandomize=True, max_examples=100, deadline=None)
@given(setups)
def test_the_address_is_the_game(setup):
    assert links.read_setup(QueryDict(urlsplit(links.replay_url(setup)).query)) == setup


NAMES = ["seed", "game", "hand", "v", "preset", "swapped", "name", *(o.name for o in OPTIONS)]
VALUES = st.sampled_from(["1", "on", "40", "AS 2C", "lose", "quick", "9" * 5000]) | st.text()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(NAMES), VALUES), max_size=5))
def test_any_query_gives_a_game_or_a_clear_refusal(pairs):
    query = QueryDict("seed=1", mutable=True)
    for name, value in pairs:
        query.appendlist(name, value)
    try:
        game = Game(links.read_setup(query), names=links.read_names(query))
    except WarError as error:
        assert str(error).isprintable()
    else:
        assert all(game.deal)
