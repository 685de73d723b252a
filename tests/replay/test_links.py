"""Links as they arrive: whole, cut short, mistyped, or with the end of a sentence on them."""

from urllib.parse import urlsplit

import pytest
from django.http import QueryDict
from hypothesis import given
from hypothesis import strategies as st

from cards.engine import Game, Rules, Setup, WarError
from cards.site import links
from cards.site.envelope import mended
from cards.site.links import GAME_NAMES, VIEW_NAMES, read_link
from tests.pages import HTMX, filled_in, links_in, text_of
from tests.strategies import examples, setups

TYPED = Setup(
    rules=Rules(face_down=1, pickup="winner-first"), seed=412, hands=("AS 10H 2C", "KH 10D 3D 4D")
)
LINK = links.replay_url(TYPED, ["Zoë", "Bob"], flip="end")


def read(address):
    return read_link(mended(urlsplit(address).query.encode()))


def test_a_link_has_its_check_in_front_and_never_names_a_preset():
    setup = read("?seed=1&preset=one-down").setup
    assert setup == Setup(seed=1, rules=Rules(face_down=1, short="lose"))
    # Links that have been sent hold this very check.
    query = "check=4b192b&seed=1&game=1&face-down=1&short=lose&v=1"
    assert links.replay_url(setup) == f"/replay/?{query}"


@pytest.mark.slow
@examples(100)
@given(setups)
def test_the_address_is_the_game(setup):
    for address in (links.replay_url(setup), links.GameLinks(setup).to(setup.game)):
        assert (read(address).setup, read(address).envelope.notes) == (setup, [])


@pytest.mark.slow
def test_every_cut_of_a_link_is_the_same_game_or_says_that_it_is_incomplete(client):
    shown = 0
    for end in range(len("/replay/?check"), len(LINK)):
        page = client.get(LINK[:end])
        if end >= LINK.index("&flip"):
            assert (page.status_code, read(LINK[:end]).setup) == (200, TYPED)
        assert ("incomplete" in text_of(page)) == (end < LINK.index("&flip")), LINK[:end]
        shown += page.status_code == 200
    assert shown > len(LINK) / 2


def test_the_doubt_stays_with_a_cut_link_as_it_is_stepped_through_and_shared(client):
    page = client.get(LINK[: LINK.index("+4D")])
    stepped = client.get("/replay/step/", filled_in(page) | {"hand": ["AS", "KH"], "go": "end"})
    shared = page.context["share"].path
    for address in (stepped.url, shared):
        assert "looks incomplete" in text_of(client.get(address))
    assert client.get(shared.replace("/?", "/trace.txt?")).status_code == 400
    assert links_in(page, "/replay/trace") == []


def test_the_note_of_a_near_miss_stays_as_the_link_is_stepped_through(client):
    assert "face_down" in text_of(client.get("/replay/step/?seed=1&face_down=1", follow=True))


def test_a_name_keeps_its_own_full_stop():
    assert read("?seed=1&name=Ann&name=Bob+Jr.").names == ["Ann", "Bob Jr."]


def test_a_hand_keeps_its_own_brackets():
    assert read("?hand=[A,K]&hand=[2,3]).").setup == read("?hand=[A,K]&hand=[2,3]&v=1").setup


@pytest.mark.parametrize(
    ("name", "meant"),
    [("face_down", "face-down"), ("Pickup", "pickup"), ("joker", "jokers")],
)
def test_a_near_miss_is_ignored_as_ever_but_gets_a_note(client, name, meant):
    assert read(f"?seed=3&{name}=2").setup == Setup(seed=3)
    assert f'"{name}", which is ignored. Did it mean "{meant}"?' in text_of(
        client.get(f"/replay/?seed=3&{name}=2")
    )


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("seed=x", "The seed must be"),
        ("seed=1&game=0", "The game number must be"),
        ("seed=1&pickup=<b>", 'not "<b>"'),
        ("seed=1&v=2", 'version "2"'),
        ("hand=AS", "2 hands"),
        ("game=4", "needs a seed"),
        ("game=4&Seed=1", 'Did it mean "seed"?'),
        ("seed=3&battle=x", "The battle must be"),
        ("seed=1&go=up", "go must be"),
    ],
)
def test_a_wrong_address_tells_its_reader_what_to_do_and_its_writer_why(client, query, message):
    page = client.get(f"/replay/?{query}")
    assert page.status_code == 400
    assert "Ask whoever sent it" in text_of(page)
    assert message in text_of(page)
    assert message in client.get(f"/replay/step/?{query}", headers=HTMX).text


VALUES = st.sampled_from(["1", "3", "on", "40", "AS 2C", "lose", "quick", "9" * 5000]) | st.text()


@examples(300)
@given(
    st.lists(st.tuples(st.sampled_from([*GAME_NAMES, *VIEW_NAMES, "check"]), VALUES), max_size=5)
)
def test_any_query_gives_a_game_or_a_clear_refusal(pairs):
    query = QueryDict("seed=1", mutable=True)
    for name, value in pairs:
        query.appendlist(name, value)
    try:
        link = read_link(query)
    except WarError as error:
        assert (str(error) + error.details).isprintable()
    else:
        assert all(Game(link.setup, names=link.names).deal)


def test_a_link_is_told_how_to_mend_its_deal_in_a_links_words(client):
    page = text_of(client.get("/replay/?hand=1&hand=2"))
    assert "add notation=" in page
    assert "--" not in page


@pytest.mark.django_db
def test_mending_an_address_keeps_its_query(client):
    assert client.get("/check/cases.json.?face-down=1").url == "/check/cases.json?face-down=1"


def test_two_swapped_letters_in_a_short_name_are_a_near_miss(client):
    assert 'Did it mean "game"?' in text_of(client.get("/replay/?seed=3&gmae=2"))
