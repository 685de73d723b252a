"""A lobby does not depend on its host, and nothing that happens in it is lost for good."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from cards import limits
from cards.models import Room
from tests.pages import HTMX, filled_in, text_of
from tests.rooms.guests import Guest

pytestmark = pytest.mark.django_db


@pytest.fixture
def lobby(monkeypatch):
    monkeypatch.setattr(limits, "NEWS_SECONDS", 0)
    ann = Guest.host()
    return ann, Guest(ann.path, "Bob"), Guest(ann.path, "Cy")


def names(guest):
    return [seat.name for seat in guest.party.seats]


def host_was_seen(seconds_ago):
    Room.objects.update(host_seen=timezone.now() - timedelta(seconds=seconds_ago))


def test_the_host_can_hand_over_and_a_guest_cannot(lobby):
    ann, bob, cy = lobby
    bob.post("hand-over", name="Bob")
    assert ann.party.host_seat.name == "Ann"
    ann.post("hand-over", name="Cy")
    ann.post("start")
    assert ann.party.table is None
    assert "begins when Cy starts it" in text_of(ann.page())
    cy.post("start")
    assert names(ann) == ["Ann", "Bob", "Cy"] and ann.party.table


def test_a_host_who_leaves_passes_the_room_on_and_the_last_person_stays(lobby):
    ann, bob, cy = lobby
    ann.post("remove", name="Ann")
    assert bob.party.host_seat.name == "Bob"
    cy.post("remove", name="Cy")
    bob.post("remove", name="Bob")
    assert names(bob) == ["Bob"]


def test_a_guest_may_start_once_the_host_has_been_gone_for_a_minute(lobby):
    ann, bob, _ = lobby
    stage, seen = filled_in(bob.page())["stage"], Room.objects.get().revision
    host_was_seen(50)
    bob.post("start")
    assert (ann.party.table, bob.news(seen, stage).status_code) == (None, 204)
    host_was_seen(61)
    assert "Ann seems to have gone" in text_of(bob.news(seen, stage))
    query = filled_in(bob.page()) | {"seen": seen}
    assert bob.client.get(f"{bob.path}news/", query, headers=HTMX).status_code == 204
    Guest(ann.path).post("start")
    assert ann.party.table is None
    bob.post("start")
    assert ann.party.table


def test_a_host_whose_page_is_open_has_not_gone(lobby):
    ann, bob, _ = lobby
    stage = filled_in(ann.page())["stage"]
    host_was_seen(61)
    ann.news(Room.objects.get().revision, stage)
    bob.post("start")
    assert ann.party.table is None


def test_a_removed_guest_stays_out_until_the_host_lets_them_back(lobby):
    ann, bob, cy = lobby
    ann.post("remove", name="Bob")
    assert "The host can let you back in" in text_of(bob.post("join", name="Robert"))
    cy.post("let-back-in", name="Bob")
    bob.post("join", name="Bob")
    assert names(ann) == ["Ann", "Cy"]
    ann.post("let-back-in", name="Bob")
    assert names(ann) == ["Ann", "Cy", "Bob"]
    assert "Bob you" in text_of(bob.page())


def test_a_guest_who_is_let_back_in_shares_no_name_or_face(lobby):
    ann, *_ = lobby
    ann.post("remove", name="Bob")
    Guest(ann.path, "Bob")
    ann.post("let-back-in", name="Bob")
    assert (names(ann), len(set(ann.party.avatars))) == (["Ann", "Cy", "Bob", "Bob 2"], 4)


def test_a_guest_who_is_let_back_into_a_full_room_may_take_the_next_free_seat(lobby):
    ann, bob, _ = lobby
    ann.post("remove", name="Bob")
    ann.post("add-computer", seats=2), ann.post("add-computer", seats=3)
    ann.post("let-back-in", name="Bob")
    assert names(ann) == ["Ann", "Cy", "Robo", "Hoot"]
    ann.post("remove", name="Hoot")
    bob.post("join", name="Bob")
    assert names(ann) == ["Ann", "Cy", "Robo", "Bob"]


def test_a_guest_who_left_may_come_back(lobby):
    _, bob, _ = lobby
    bob.post("remove", name="Bob")
    bob.post("join", name="Bob")
    assert names(bob) == ["Ann", "Cy", "Bob"]


@pytest.mark.parametrize(
    "twin",
    ["ann", "An\u200bn", "Ann\u2060", "Ann\u3164", "A n n", "\u0410nn", "Ａｎｎ", "Ann\ufe0f"],
)
def test_a_name_that_looks_like_anothers_is_refused(twin):
    ann = Guest.host()
    assert "has that name already" in text_of(Guest(ann.path, twin).joined)
    assert names(ann) == ["Ann"]


@pytest.mark.parametrize(
    ("name", "seated"), [("Anna", "Anna"), ("Änn", "Änn"), ("\u200b", "Player 2")]
)
def test_other_names_are_let_in_and_an_invisible_one_is_no_name(name, seated):
    ann = Guest.host()
    Guest(ann.path, name)
    assert names(ann) == ["Ann", seated]


@pytest.mark.parametrize(
    ("door", "form"),
    [
        ("/tactics/choose/invite/", {}),
        ("/together/invite/", {"name": "Ann", "preset": "sprint"}),
        ("/together/invite/", {"name": "Ann", "players": 3, "computer_3": "on"}),
    ],
)
def test_a_second_invitation_opens_what_was_asked_and_changes_no_waiting_room(door, form):
    ann = Guest.host()
    Guest(ann.path, "Bob")
    waiting = Room.objects.get().saved
    assert ann.client.post(door, form).url != ann.path
    assert ann.party.save() == waiting


def test_the_same_invitation_again_leads_to_the_same_room(lobby):
    ann, *_ = lobby
    assert ann.client.post("/together/invite/", {"name": "Ann"}).url == ann.path


@pytest.mark.parametrize("door", ["/together/", "/tactics/choose/"])
@pytest.mark.parametrize(
    ("asked", "seated"),
    [
        (("Ann", "bear"), ("Ann", "bear")),
        (("Annie", "cat"), ("Annie", "cat")),
        (("", "cat"), ("Ann", "cat")),
        (("Bob", "frog"), ("Ann", "cat")),
    ],
)
def test_a_host_who_goes_back_for_another_face_or_name_keeps_the_room(door, asked, seated):
    ann = Guest.host(door, avatar="cat")
    Guest(ann.path).post("join", name="Bob", avatar="frog")
    form = {"name": asked[0], "avatar": asked[1]}
    assert ann.client.post(f"{door}invite/", form).url == ann.path
    assert [(seat.name, seat.avatar) for seat in ann.party.seats] == [seated, ("Bob", "frog")]


@pytest.mark.parametrize("door", ["/together/", "/tactics/choose/"])
def test_a_game_that_starts_without_its_host_does_not_wait_for_them(door):
    ann = Guest.host(door)
    bob = Guest(ann.path, "Bob")
    host_was_seen(61)
    bob.post("start")
    assert ann.party.table.waiting_for == [2]
    assert "The computer has your seat" in text_of(ann.page())
    ann.post("stand-in")
    assert not ann.party.host_seat.has_stand_in


def test_an_empty_code_leads_back_to_its_box(client):
    assert client.get("/room/?code=").url == "/together/"


def test_the_host_is_called_host_and_tactics_invites_one_friend():
    text = text_of(Guest.host("/tactics/choose/").page())
    assert "Ann you, host" in text and "Invite a friend" in text


def test_a_friend_who_joins_reloads_nobodys_page():
    ann = Guest.host()
    typing = Guest(ann.path)
    stages = {guest: filled_in(guest.page())["stage"] for guest in (ann, typing)}
    Guest(ann.path, "Bob")
    assert ["HX-Refresh" in guest.news(0, stages[guest]) for guest in stages] == [False, False]


def test_no_two_players_get_the_same_face(client):
    ann = Guest.host(avatar="bear")
    Guest(ann.path).post("join", name="Bob", avatar="bear")
    assert ann.party.avatars == ["bear", "cat"]
    faces = {"avatar": "bear", "avatar_2": "bear", "avatar_3": "cat"}
    client.post("/together/", faces | {"players": 3})
    seats = client.session["together"]["seats"]
    assert [seat["avatar"] for seat in seats] == ["bear", "frog", "cat"]


def test_the_latest_name_and_face_are_offered_on_every_page():
    mia = Guest(Guest.host().path)
    pages = ["/", "/tactics/choose/", Guest.host().path]  # /together/ keeps its company.
    for door, name, avatar in [
        ("/play/start/", "Mia", "frog"),
        ("/together/", "Mimi", "bear"),
        ("/tactics/choose/invite/", "Maria", "rabbit"),
        (f"{mia.path}join/", "", "friend"),
    ]:
        mia.client.post(door, {"name": name, "avatar": avatar})
        forms = [filled_in(mia.client.get(page)) for page in pages]
        assert {(form["name"], form["avatar"]) for form in forms} == {(name, avatar)}


def test_looking_at_a_lobby_stores_no_session():
    path = Guest.host().path
    before = Session.objects.count()
    assert Guest(path).page().status_code == 200
    assert Session.objects.count() == before


def test_a_newcomer_keeps_their_seat_though_the_reply_to_join_is_lost():
    ann = Guest.host()
    bob = Guest(ann.path)
    bob.page()
    cookies = deepcopy(bob.client.cookies)
    for _ in range(2):
        bob.post("join", name="Bob")
        bob.client.cookies = deepcopy(cookies)
    ann.post("start")
    bob.move()
    assert ([seat.name for seat in ann.party.seats], ann.party.table.turned) == (
        ["Ann", "Bob"],
        [2],
    )
