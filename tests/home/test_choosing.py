"""The front door: what it remembers, the faces, the score, and names that can be told apart."""

import itertools
import re

import pytest
from django.contrib.sessions.models import Session

from cards.engine import Rules, Setup
from cards.engine.options import PRESETS
from cards.limits import MAX_NAME
from cards.site.home.forms import LENGTHS
from cards.site.play.seats import AVATARS, COMPUTERS, Seat, look_alike, visible_part
from cards.site.play.table import WarTable
from cards.site.tactics.links import Challenge
from cards.site.tactics.table import TacticsTable
from cards.tactics import OPPONENTS, Tactics
from tests.pages import filled_in, links_in, markup_of, table_of, text_of
from tests.rooms.guests import Guest

pytestmark = pytest.mark.django_db

POSTS_TO = {"/": "/play/start/", "/together/": "/together/"}
SLOTS = {"/": "game", "/together/": "together"}
SMALL_CHILD = {"preset": "sprint", "ranking": "numbers", "name": "Mia", "avatar": "frog"}
CYRILLIC_YOU = "Y\N{CYRILLIC SMALL LETTER O}u"


def play(client, page="/", query="", **changes):
    """Send the page's form as it stands but for the changes, giving up any waiting game."""
    form = filled_in(client.get(page + query)) | changes
    form["give-up"] = client.session.get(SLOTS[page], {}).get("id", "")
    assert client.post(POSTS_TO[page], form).status_code == 302
    return WarTable.restore(client.session[SLOTS[page]])


def unusual_in(response):
    return re.findall(
        "<span>(.*?)</span>", re.search('id="unusual".*?</p>', markup_of(response))[0]
    )


def keep(client, key, value):
    session = client.session
    session[key] = value
    session.save()


@pytest.mark.parametrize("page", POSTS_TO)
class TestRemembering:
    def test_a_newcomer_plays_classic(self, client, page):
        assert play(client, page).game.setup.rules == Rules()

    def test_the_last_choices_are_offered_again(self, client, page):
        chosen = SMALL_CHILD | {"players": "3", "face-down": "1"}
        first = play(client, page, **chosen)
        assert chosen.items() <= filled_in(client.get(page)).items()
        assert play(client, page).choices == first.choices
        assert client.session["choices"]["version"] == 1

    def test_a_choice_can_be_taken_back(self, client, page):
        play(client, page, **SMALL_CHILD)
        play(client, page, preset="classic", ranking="", name="")
        assert filled_in(client.get(page))["name"] == ""
        assert play(client, page).game.setup.rules == Rules()

    def test_a_links_rules_replace_all_the_remembered_ones(self, client, page):
        play(client, page, **SMALL_CHILD, players="3")
        table = play(client, page, "?jokers=on")
        assert table.game.setup.rules == Rules(jokers=True)
        assert (table.seats[0].name, table.seats[0].avatar) == ("Mia", "frog")

    def test_a_link_with_no_rules_replaces_none(self, client, page):
        play(client, page, **SMALL_CHILD)
        assert filled_in(client.get(f"{page}?utm_source=chat"))["preset"] == "sprint"

    @pytest.mark.parametrize("saved", [None, "junk", {"version": 9}, {"version": 1, "pages": 3}])
    def test_choices_that_cannot_be_read_are_forgotten(self, client, page, saved):
        keep(client, "choices", saved)
        assert play(client, page).game.setup.rules == Rules()


@pytest.mark.parametrize("page", POSTS_TO)
@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_has_the_same_name_before_and_at_the_table(client, page, preset):
    label = PRESETS[preset].label
    form = client.get(f"{page}?preset={preset}")
    if preset in LENGTHS:
        assert (filled_in(form)["preset"], unusual_in(form)) == (preset, [])
        assert f"{label} about" in text_of(form)
    else:
        assert unusual_in(form) == [f"{label} rules"]
    assert play(client, page, f"?preset={preset}").game.setup.rules == Rules.preset(preset)
    table = client.get("/play/" if page == "/" else "/together/table/")
    assert f"{label} rules" in text_of(table)


@pytest.mark.parametrize(
    ("chosen", "length", "named"),
    [
        ({"preset": "sprint", "max-battles": "100"}, None, ["Most battles: 100 battles"]),
        ({"preset": "classic", "goal": "30"}, None, ["Goal: 30 cards"]),
        ({"preset": "quick", "max-battles": "9"}, "quick", ["Most battles: 9 battles"]),
        ({"preset": "quick", "jokers": "on", "players": "3"}, "quick", ["Two jokers", "3 players"]),
        ({"preset": "sprint", "face-down": "3"}, "sprint", []),
    ],
)
def test_remembered_choices_that_are_unusual_are_named_beside_play(client, chosen, length, named):
    first = play(client, **chosen)
    page = client.get("/")
    assert (filled_in(page).get("preset"), unusual_in(page)) == (length, named)
    assert play(client).choices == first.choices


def test_folded_rules_show_their_real_values(client):
    page = markup_of(client.get("/?preset=pyanitsa"))
    shown = re.findall(r"selected ?> ?([^<]*?) ?<", page)
    assert shown[:3] == ["1 card", "Lay the war again", "Lay what is left"]
    assert "36 cards, from 6" in shown


def test_a_company_outlasts_a_game_that_one_of_them_plays_alone(client):
    play(client, "/together/", name="Ann", name_2="Bob")
    seats = [Seat("Ann", wins=2), Seat("Bob", wins=1)]
    keep(client, "together", WarTable.begin(Setup(seed=1), seats).save())
    play(client, name="Bob")
    table = play(client, "/together/", preset="quick")
    assert [(seat.name, seat.wins) for seat in table.seats] == [("Ann", 2), ("Bob", 1)]


def test_one_list_holds_every_unfinished_game(client):
    play(client)
    play(client, "/together/")
    client.post("/tactics/choose/", {"opponent": "recruit"})
    client.post("/tactics/today/begin/")
    client.post(Challenge(Tactics(seed=1), "recruit", 1).url)
    rooms = [client.post("/together/invite/", {"face-down": n}).url for n in range(5)]
    page = markup_of(client.get("/"))
    listed = re.findall(r'href="(.*?)"', re.search('<nav class="unfinished".*?</nav>', page)[0])
    tables = ["/play/", "/together/table/", "/tactics/", "/tactics/today/", "/tactics/practice/"]
    assert [path for path in listed if "static" not in path] == tables + rooms[::-1]


def test_the_company_is_remembered_and_an_invitation_counts(client):
    company = {"players": "3", "name_2": "Bob", "avatar_2": "bear", "computer_3": "on"}
    client.post("/together/invite/", company)
    assert company.items() <= filled_in(client.get("/together/")).items()


def test_the_rules_page_leads_to_classic_whatever_is_remembered(client):
    play(client, **SMALL_CHILD)
    classic, *_ = links_in(client.get("/rules/"), "/?")
    assert play(client, "/", classic[1:]).game.setup.rules == Rules()


def test_playing_a_runs_rules_changes_nothing_that_is_remembered(client):
    old = play(client, **SMALL_CHILD)
    remembered = client.session["choices"]
    client.post("/play/start/", {"jokers": "on", "give-up": old.id})
    table = table_of(client)
    assert table.game.setup.rules == Rules(jokers=True)
    assert (table.seats[0].name, table.seats[0].avatar) == ("Mia", "frog")
    assert client.session["choices"] == remembered


def test_reading_stores_nothing(client):
    for page in ("/", "/?preset=quick", "/together/?players=3", "/tactics/"):
        assert client.get(page).status_code == 200
    assert not Session.objects.exists()


def test_every_face_is_drawn_and_none_is_a_computers(settings):
    drawn = (settings.BASE_DIR / "static" / "faces.svg").read_text()
    assert all(f'id="{avatar}"' in drawn for avatar in AVATARS)
    assert not AVATARS.keys() & {*COMPUTERS, *OPPONENTS}


def test_a_new_face_reaches_a_table_that_was_only_dealt(client):
    client.post("/play/start/", {"name": "", "avatar": "frog"})
    page = client.post("/play/start/", {"name": "", "avatar": "bear"}, follow=True)
    assert "#bear" in page.text
    assert table_of(client).seats[0].avatar == "bear"


def test_a_face_that_is_not_offered_is_refused(client):
    assert "pick one of these faces" in text_of(client.post("/play/start/", {"avatar": "robot"}))


def test_people_on_one_device_are_offered_different_faces(client):
    play(client, avatar="bear")
    faces = [seat.avatar for seat in play(client, "/together/", players="4").seats]
    assert faces[0] == "bear"
    assert len(set(faces) & AVATARS.keys()) == 4


@pytest.mark.parametrize("door", ["/together/", "/tactics/choose/"])
def test_a_guest_who_picks_no_face_gets_a_free_one(door):
    ann = Guest.host(door, avatar="cat")
    Guest(ann.path, "Bob")
    assert [seat.avatar for seat in ann.party.seats] == ["cat", "frog"]


def test_a_guest_keeps_the_face_that_they_picked():
    ann = Guest.host(avatar="bear")
    bob = Guest(ann.path)
    bob.post("join", name="Bob", avatar="rabbit")
    ann.post("start")
    assert [seat.avatar for seat in ann.party.table.seats] == ["bear", "rabbit"]
    assert filled_in(bob.client.get("/"))["avatar"] == "rabbit"


def test_a_face_is_kept_at_tactics(client):
    client.post("/tactics/choose/", {"opponent": "recruit", "avatar": "rabbit"})
    assert TacticsTable.restore(client.session["tactics"]).seats[0].avatar == "rabbit"
    assert filled_in(client.get("/tactics/choose/"))["avatar"] == "rabbit"


@pytest.mark.parametrize(
    ("changes", "wins"),
    [
        ({"preset": "quick"}, [2, 1]),
        ({"name": "bob", "name_2": "Ann"}, [1, 2]),
        ({"players": "3", "name_2": "Cy", "name_3": "Bob"}, [2, 0, 1]),
        ({"name": "Cy", "name_2": "Di"}, [0, 0]),
    ],
)
def test_whoever_plays_on_keeps_their_wins(client, changes, wins):
    seats = [Seat("Ann", wins=2), Seat("Bob", wins=1)]
    keep(client, "together", WarTable.begin(Setup(seed=1), seats).save())
    form = {"name": "Ann", "name_2": "Bob"} | changes
    assert [seat.wins for seat in play(client, "/together/", **form).seats] == wins


@pytest.mark.parametrize(("name", "wins"), [("Mia", [1, 3]), ("Tom", [0, 0])])
def test_a_computer_keeps_its_wins_only_against_the_same_person(client, name, wins):
    seats = [Seat("Mia", wins=1), Seat("Robo", "robot", wins=3)]
    keep(client, "game", WarTable.begin(Setup(seed=1), seats).save())
    assert [seat.wins for seat in play(client, name=name, preset="quick").seats] == wins


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("/", {"computer": "Hoot"}),
        ("/", {"name": "Ann", "computer": "ann"}),
        ("/", {"name": "Hoot", "computer": "Hoot the owl"}),
        ("/", {"name": "\u200b", "computer": "\u3164"}),
        ("/together/", {"name": "Ann", "name_2": "An\u200bn", "name_3": "Ann 2"}),
        ("/together/", {"name": "Ann 3", "name_2": "Ann", "name_3": "Ann"}),
        ("/together/", {"name": "Player 2", "name_3": "\u2800"}),
        ("/together/", {"name": "Robo", "name_3": "Robo", "computer_3": "on", "computer_4": "on"}),
        ("/together/", {"name": "a" * MAX_NAME, "name_2": "a" * MAX_NAME}),
    ],
)
def test_no_two_seats_have_names_that_look_the_same(client, page, names):
    seated = [seat.label for seat in play(client, page, players="4", **names).seats]
    assert all(visible_part(name) and len(name) <= MAX_NAME for name in seated)
    assert not any(look_alike(*pair) for pair in itertools.combinations(seated, 2))


@pytest.mark.parametrize("name", [CYRILLIC_YOU, "Yo\u200bu"])
def test_nobody_else_can_look_like_you(client, name):
    replies = [
        client.post("/play/start/", {"computer": name}),
        client.post("/together/", {"name_2": name}),
        client.post("/tactics/choose/invite/", {"name": name}),
        Guest(Guest.host().path, name).joined,
    ]
    assert all("choose another name" in text_of(reply) for reply in replies)
