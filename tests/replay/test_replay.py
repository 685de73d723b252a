"""No test here has the database, so a replay that touched it would fail."""

import csv
import html
import re

import pytest

from cards.engine import Game, Rules, Setup
from cards.engine.options import OPTIONS, PRESETS
from cards.site import links
from tests.pages import HTMX, cards_in, filled_in, links_in, markup_of, text_of

LOOP = {"hand_1": "2c, 4c", "hand_2": "5 3", "pickup": "player1-first"}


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
        ("flip=12&go=war", 13),
        ("flip=5&go=battle&battle=13", 14),
        ("flip=5&go=battle&battle=", 5),
        ("flip=5&go=end", 67),
        ("flip=67&go=forward", 67),
        ("flip=9999", 67),
        ("battle=64", 67),
        ("battle=9999", 67),
    ],
)
def test_a_step_leads_to_the_address_of_its_flip(client, query, flip):
    assert client.get(f"/replay/step/?seed=3&{query}").url.endswith(f"&flip={flip}")
    partial = client.get(f"/replay/step/?seed=3&{query}", headers=HTMX)
    assert f'name="flip" value="{flip}"' in markup_of(partial)


def test_both_stacks_can_be_shown_face_up(client):
    assert len(cards_in(client.get("/replay/?seed=3&flip=1"))) == 2
    assert len(cards_in(client.get("/replay/?seed=3&flip=1&stacks=on"))) == 52


def test_the_trace_downloads_as_text_and_as_csv(client):
    text = client.get("/replay/trace.txt?seed=3&name=Ann&name==1%2B1").getvalue().decode()
    assert "Battle 2     JH v 9H   Ann takes the cards. Jack beats 9. Held: 26, 26." in text
    table = client.get("/replay/trace.csv?seed=3&name=Ann&name==1%2B1").getvalue().decode()
    rows = list(csv.DictReader(table.splitlines()))
    assert len(rows) == Game(Setup(seed=3)).play().flips
    assert (rows[12]["war_depth"], rows[12]["face_down_1"], rows[12]["held_1"]) == (
        "1",
        "KD JC 9C",
        "28",
    )
    assert "=" not in table


def test_a_shared_replay_keeps_its_result_until_it_is_asked_for(client):
    def heading(query):
        return re.search("<h1>(.*)</h1>", client.get(f"/replay/?seed=3{query}").text)[1]

    assert (heading(""), heading("&flip=end")) == ("A game of War", "Player 1 wins the game!")


def test_a_replay_of_four_shows_who_fights_who_is_out_and_everyones_cards(client):
    game = "/replay/?seed=3&players=4&preset=numbers&name=A&name=B&name=C&name=D"
    war = client.get(f"{game}&flip=2")
    assert "War! Three 10s. B, C and D fight. 16 cards at stake." in text_of(war)
    assert re.findall(r'class="side [^"]*seat-(\d) beaten', war.text) == ["1"]
    assert "C is out" in text_of(client.get(f"{game}&battle=11"))
    assert war.text.count("<polygon") == 3
    assert all(f"{name} went from 10 cards" in text_of(war) for name in "ABCD")
    trace = client.get(game.replace("/?", "/trace.csv?")).getvalue().decode().splitlines()
    assert trace[0].startswith("flip,battle,war_depth,card_1,card_2,card_3,card_4,face_down_1")
    assert trace[3] == "3,2,1,,2D,7S,9C,,2C 4H AH,3D 8C 8H,6D 7D 10C,4,8,4,8,20"


def test_a_skipped_line_is_told_on_the_replay(client):
    text = text_of(watch(client, hand_1="Try with QH\nA K\n2 3"))
    assert 'Not played: "Try with QH"' in text


def test_the_stacks_agree_with_the_table_when_a_war_needs_the_won_pile(client):
    page = client.get("/replay/?seed=2&pickup=won-pile&flip=42&stacks=on").text
    panels = page.partition('id="stacks"')[2].partition("</section>")[0].split("<h2>")[1:]
    on_table = [int(count) for count in re.findall(r"<b>(\d+)</b> <span", page)]
    assert [panel.count('class="card"') for panel in panels] == on_table
    assert sum(on_table) == 52 - 8


def test_the_page_explains_why_the_trace_counts_otherwise_in_a_war(client):
    assert "still counts them as held" in text_of(client.get("/replay/?seed=3"))


@pytest.mark.parametrize("preset", PRESETS)
def test_the_form_of_a_replay_ticks_its_preset_and_hides_no_rule(client, preset):
    form, _ = links_in(client.get(f"/replay/?seed=3&preset={preset}"), "/watch/?")
    shown = filled_in(client.get(form))
    assert shown["preset"] == preset
    assert [o.name for o in OPTIONS if shown[o.name]] == ["players"]


def test_a_form_for_four_with_a_pickup_each_plays_the_same_game(client):
    rules = Rules(players=4, pickup="high-first,shuffled,high-first,won-pile", max_battles=30)
    link = links.replay_url(Setup(rules=rules, seed=2), ["Ann", "", "Cy", "Di"], flip="end")
    form, _ = links_in(client.get(link), "/watch/?")
    assert client.post("/watch/", filled_in(client.get(form))).url == link


@pytest.mark.parametrize(
    ("data", "field", "message"),
    [
        ({"players": 3, "hand_1": "A", "hand_2": "K"}, "hand_1", "needs 3 hands, not 2"),
        ({"players": 2, "hand_1": "A", "hand_2": "K", "hand_3": "Q"}, "hand_1", "2 hands, not 3"),
        ({"hand_1": "A", "hand_2": "K", "hand_3": "Q ZZ"}, "hand_3", "ZZ"),
        ({"players": 3, "pickup": "shuffled,won-pile"}, "pickup", "2 orders for 3 players"),
        ({"players": 3, "goal": 52}, "goal", "With 51 cards in play"),
        ({"max-battles": 0}, "max-battles", "from 1 to 100,000"),
    ],
)
def test_a_mistake_stands_at_its_box_and_the_page_opens_there(client, data, field, message):
    page = watch(client, **data).text
    assert message in re.search(rf'id="id_{field}_error">([^<]*)', page)[1]
    assert re.search(rf'name="{field}"[^>]* autofocus', page)


def test_a_replay_leads_to_a_form_that_plays_the_same_game(client):
    setup = Setup(
        rules=Rules(goal=4, jokers=True),
        seed=5,
        game=9,
        hands=("AS 2C JOKER", "KH 3D"),
        shuffle_hands=True,
        swapped=True,
    )
    page = client.get(links.replay_url(setup, ["Ann", "Bob"]))
    form, _ = links_in(page, "/watch/?")
    again = client.post("/watch/", filled_in(client.get(form)))
    assert again.url == links.replay_url(setup, ["Ann", "Bob"], flip="end")


def shared_link(page):
    return html.unescape(re.search(r'id="link" hidden readonly value="([^"]*)', markup_of(page))[1])


def test_a_replay_at_its_end_leads_to_its_start_which_is_also_what_it_shares(client):
    page = client.get("/replay/?seed=3&flip=end")
    start = re.search(r'href="([^"]*)">\s*Watch from the start', page.text)[1]
    assert client.get(f"/replay/{html.unescape(start)}").context["flip_number"] == 0
    assert client.get(shared_link(page)).context["flip_number"] == 0


def test_a_loops_link_opens_at_the_loop_and_a_chat_is_told_of_it(client):
    opened = client.get(shared_link(watch(client, **LOOP)))
    assert "<h1>The game is endless.</h1>" in opened.text
    assert re.search(r'og:description" content="[^"]*a loop of 4 battles', opened.text)


@pytest.mark.parametrize(
    "query", ["", "&players=3&preset=wild&swapped=on", "&hand=A+2+9&hand=K+3+3&shuffle-hands=on"]
)
def test_the_hands_of_any_replay_can_be_copied_or_changed(client, query):
    page = client.get(f"/replay/?seed=3&game=2{query}")
    game = page.context["ended"]
    copied = re.search(r'(?s)<textarea id="dealt"[^>]*>(.*?)<', page.text)[1]
    _, form = links_in(page, "/watch/?")
    typed = filled_in(client.get(form))
    assert [typed[f"hand_{each.number}"] for each in game.players] == copied.splitlines()
    again = watch(client, **typed).context["ended"]
    assert (again.deal, again.battles, again.wars) == (game.deal, game.battles, game.wars)
