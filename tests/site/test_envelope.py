"""Every kind of link forgives the same things, and reports the same things."""

import re

import pytest

from cards.engine import Rules, Setup
from cards.site.links import form_url, replay_url
from cards.site.tactics.links import tactics_url
from cards.tactics import Tactics
from tests.pages import filled_in, stored_run, text_of

pytestmark = pytest.mark.django_db

SETUP = Setup(rules=Rules(face_down=1), seed=412, hands=("AS 10H 2C", "KH 10D 3D 4D"))
REPLAY = replay_url(SETUP, ["Zoë", "Bob"])


def finished_tactics():
    game = Tactics(seed=1)
    while not game.is_over:
        game.play(game.view(game.to_move).hand[0])
    return tactics_url(game)


def new_room(client):
    return client.post("/together/invite/", {"name": "Ann"}).url


KINDS = {
    "replay": lambda _: REPLAY,
    "replay at its end": lambda _: f"{REPLAY}&flip=end",
    "replay by hand": lambda _: "/replay/?seed=3&game=2",
    "story": lambda _: REPLAY.replace("/?", "/story/?") + "&you=2",
    "trace": lambda _: REPLAY.replace("/?", "/trace.txt?"),
    "tactics replay": lambda _: f"{finished_tactics()}&move=3",
    "tactics review": lambda _: finished_tactics().replace("replay", "review") + "&you=1",
    "checker": lambda c: c.post("/check/deal/", {"hand_1": "A", "hand_2": "3", "battles": 1}).url,
    "test deals": lambda _: "/check/cases.json?face-down=1&short=lose",
    "watch form": lambda _: form_url("watch", SETUP),
    "simulate form": lambda _: "/simulate/?games=5&jokers=on",
    "home form": lambda _: "/?preset=quick&jokers=on",
    "together form": lambda _: "/together/?preset=quick&players=3",
    "room": new_room,
    "room with no slash": lambda client: new_room(client).rstrip("/"),
    "run": lambda _: f"/results/{stored_run(5).id}/",
    "run's JSON": lambda _: f"/results/{stored_run(5).id}.json",
    "run's games": lambda _: f"/results/{stored_run(5).id}/games.csv?from=2&to=4",
    "comparison": lambda _: f"/compare/{stored_run(5).id}/{stored_run(6).id}/",
}


def as_it_may_arrive(link):
    yield from (link + end for end in (".", ").", "%20", ".%20", "%E2%80%9D"))
    yield link.replace("&", "&amp;")
    yield re.sub(r"(?<=check=)\w+", lambda check: check[0].upper(), link)
    yield link + ("&" if "?" in link else "?") + "utm_source=chat&fbclid=x&si=1"


def shown(client, link):
    page = client.get(link, follow=True)
    assert page.status_code == 200, link
    fields = filled_in(page)
    for random in ("csrfmiddlewaretoken", "ticket", "tab"):
        fields.pop(random, None)
    return text_of(page), fields


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_what_a_chat_or_a_mail_does_to_a_link_is_forgiven(client, kind):
    link = KINDS[kind](client)
    expected = shown(client, link)
    assert "The link says" not in expected[0] and "incomplete" not in expected[0]
    for changed in as_it_may_arrive(link):
        assert shown(client, changed) == expected, changed


@pytest.mark.parametrize(
    "page",
    ["/", "/together/", "/watch/", "/simulate/", "/replay/", "/check/", "/check/cases/"],
)
def test_a_page_notes_a_near_miss(client, page):
    text, _ = shown(client, f"{page}?seed=3&face_down=1")
    assert '"face_down", which is ignored. Did it mean "face-down"?' in text


def test_a_replay_of_tactics_notes_a_near_miss(client):
    assert 'Did it mean "move"?' in shown(client, f"{finished_tactics()}&Move=3")[0]


@pytest.mark.parametrize(
    ("file", "meant"),
    [
        ("/check/cases.json?face_down=1", "face-down"),
        ("/check/cases.txt?joker=on", "jokers"),
        ("/replay/trace.txt?seed=3&face_down=1", "face-down"),
        ("/replay/trace.csv?seed=3&face_down=1", "face-down"),
        ("/results/{}/games.csv?From=2", "from"),
        ("/results/{}/samples.svg?sizes=2", "size"),
    ],
)
def test_a_file_refuses_a_near_miss_and_names_the_spelling(client, file, meant):
    refusal = client.get(file.format(stored_run(5).id))
    assert refusal.status_code == 400
    assert f'Did it mean "{meant}"?' in text_of(refusal)


@pytest.mark.parametrize(
    "page", ["/", "/watch/", "/simulate/", "/replay/", "/replay/trace.txt", "/check/deal/"]
)
def test_a_switch_is_on_or_off_at_every_address(client, page):
    refusal = client.get(f"{page}?hand=A&hand=K&shuffle-hands=true")
    assert refusal.status_code == 400
    assert 'shuffle-hands must be on or off, not "true"' in text_of(refusal)


@pytest.mark.parametrize("name", ["shuffle-hands", "shuffle_hands"])
def test_a_switch_ticks_its_box_only_when_it_is_on(client, name):
    assert "shuffle_hands" in filled_in(client.get(f"/watch/?{name}=ON"))
    assert "shuffle_hands" not in filled_in(client.get(f"/watch/?{name}=off"))


def test_a_form_without_that_switch_says_so(client):
    assert "which this page does not use" in shown(client, "/check/deal/?shuffle-hands=on")[0]
