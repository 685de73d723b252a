import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from cards import limits
from cards.engine import Rules, Setup
from cards.models import Room
from cards.site.background import tidy
from cards.site.play.seats import Seat
from cards.site.play.table import WarTable
from cards.site.rooms import store as rooms
from cards.site.rooms.news import NEWS
from cards.site.rooms.party import Party
from scripts.support.server import wait_until
from tests.pages import cards_in, filled_in, links_in, sit_down, table_of, text_of
from tests.rooms.guests import Guest, started
from tests.strategies import examples

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def wrong_codes_are_forgotten():
    yield
    cache.clear()


def names(guest):
    return [seat.name for seat in guest.party.seats]


def keep_waiting():
    Room.objects.update(changed=timezone.now() - limits.STAND_IN_AFTER)


def test_the_invitation_has_a_link_a_qr_code_a_code_and_advice_for_a_private_site():
    ann = Guest.host()
    page, code = ann.client.get(ann.path, headers={"Host": "localhost"}), ann.path.split("/")[2]
    assert f'value="http://localhost{ann.path}"' in page.text
    assert all(
        part in page.text for part in ("QR code", f"{code[:3]} {code[3:]}", "--host 0.0.0.0")
    )
    for typed in (f" {code[:3]}-{code[3:]}. ".lower(), f"https://war.test{ann.path}?x=1"):
        assert Client().get("/room/", {"code": typed}).url == ann.path
    assert Client().get(ann.path.lower()).status_code == 200


@pytest.mark.parametrize("path", ["/room/WAR/", "/room/?code=war"])
def test_a_wrong_code_or_a_link_cut_short_can_be_corrected_on_the_spot(client, path):
    page = client.get(path, follow=True)
    assert (page.status_code, filled_in(page)["code"]) == (404, "WAR")


@pytest.mark.slow
@examples(200)
@given(st.text())
def test_any_typed_code_is_plain_letters_and_digits(text):
    assert re.fullmatch("[A-Z0-9]{0,600}", rooms.read_code(text))


def test_a_second_tap_on_invite_leads_to_the_same_room():
    ann = Guest.host()
    Guest(ann.path, "Bob")
    assert ann.client.post("/together/invite/", {"name": "Ann"}).url == ann.path


def test_the_host_alone_removes_adds_computers_and_starts():
    ann = Guest.host(preset="quick", deck=32)
    bob, _ = Guest(ann.path, "Bob"), Guest(ann.path, "<Cy>")
    assert "&lt;Cy&gt;" in ann.page().text
    for guest in (bob, Guest(ann.path), ann, ann):
        guest.post("remove", name="<Cy>")
        guest.post("add-computer", seats=2)
        assert names(ann) == ["Ann", "Bob", "Robo" if guest is ann else "<Cy>"]
    bob.post("start")
    assert ann.party.table is None
    ann.post("start")
    assert ann.party.table.game.setup.rules == Rules(players=3, deck=32, goal=24)


def test_what_cannot_be_done_in_the_lobby_is_said():
    ann = Guest.host(goal=52)
    assert "It takes two" in text_of(ann.post("start"))
    assert "has that name already" in text_of(Guest(ann.path, "ann").joined)
    assert "choose another name" in text_of(Guest(ann.path, "You").joined)
    Guest(ann.path, "Bob"), Guest(ann.path, "")
    assert "With 51 cards in play" in text_of(ann.post("start"))
    ann.post("add-computer", seats=3)
    assert "stay and watch" in text_of(Guest(ann.path, "Late").joined)
    assert names(ann) == ["Ann", "Bob", "Player 3", "Robo"]


def test_a_flip_is_decided_when_all_have_turned_and_nobody_gets_a_card_early():
    ann, bob = started()
    watcher, deal = Guest(ann.path), ann.party.table.game.deal
    for guest in (bob, bob, watcher):
        guest.move(seat=1)
    pages = [guest.page() for guest in (ann, bob, watcher)]
    assert [cards_in(page) for page in pages] == [{str(deal[1][0])}] * 3
    assert [re.search(r"Waiting for (\w+)\.", page.text)[1] for page in pages] == [
        *("you", "Ann", "Ann")
    ]
    assert not any(str(ann.party.table.game.setup.seed) in page.text for page in pages)
    assert ">Flip<" not in pages[2].text
    assert cards_in(ann.move()) == {str(hand[0]) for hand in deal}


def test_nobody_can_skip_ahead_or_deal_again_in_mid_game():
    ann, _ = started()
    turn = ann.party.table.turn
    assert ann.post("next-war", turn=turn).status_code == 404
    ann.post("finish", turn=turn)
    ann.post("start")
    ann.post("remove", name="Bob")
    assert (ann.party.table.turn, names(ann)) == (turn, ["Ann", "Bob"])


def test_the_computer_plays_for_someone_who_is_late_until_they_are_back():
    ann, bob = started(**{"face-down": 0})
    ann.move()
    for guest, is_late in [(ann, False), (bob, True), (Guest(ann.path), True)]:
        if is_late:
            keep_waiting()
        guest.move("stand-in", name="Bob")
        assert ann.party.table.game.flips == 0
    assert not re.search('id="stand-in"[^>]* hidden', ann.page().text)
    ann.move("stand-in", name="Bob")
    ann.move()
    assert ann.party.table.game.flips == 2
    assert "The computer has your seat" in text_of(bob.page())
    bob.move(turn="stale")
    ann.move()
    assert (ann.party.table.game.flips, ann.party.table.waiting_for) == (2, [2])


def test_a_rematch_keeps_the_seats_and_the_score_and_a_second_tap_deals_no_third():
    ann, bob = started(**{"max-battles": 1})
    while not ann.party.table.is_over:
        ann.move(), bob.move()
    assert re.search("The score Ann (1 win Bob 0|0 wins Bob 1)", text_of(bob.page()))
    stage = filled_in(ann.page())["stage"]
    ended = ann.party.table.turn
    bob.rematch()
    turn = ann.party.table.turn
    ann.post("again", turn=ended)
    assert turn != ended
    assert (ann.party.table.turn, sum(seat.wins for seat in ann.party.seats)) == (turn, 1)
    assert ann.news(0, stage)["HX-Refresh"] == "true"


def test_a_room_leaves_the_game_against_the_computer_alone_and_is_linked_from_home():
    ann = Guest.host()
    sit_down(ann.client, Setup(seed=34))
    ann.post("add-computer", seats=1), ann.post("start"), ann.move()
    assert table_of(ann.client).game.flips == 0
    assert links_in(ann.client.get("/"), "/room/") == [ann.path]


def test_a_new_room_does_not_hide_a_game_that_is_going_on_in_another():
    ann, _ = started()
    second = ann.client.post("/together/invite/").url
    assert links_in(ann.client.get("/"), "/room/") == [second, ann.path]


def test_a_guest_who_is_removed_is_told():
    ann = Guest.host()
    bob, refused = Guest(ann.path, "Bob"), Guest(ann.path, "Ann")
    ann.post("remove", name="Bob")
    told = ["no longer have a seat" in text_of(each.page()) for each in (ann, bob, refused)]
    assert told == [False, True, False]


def test_rooms_are_limited_by_address_and_idle_ones_go(monkeypatch):
    monkeypatch.setattr(limits, "ROOMS_PER_ADDRESS", 2)
    old, form = Guest.host(), {"name": "Kept"}
    Guest.host()
    refused = Client().post("/together/invite/", form)
    assert (refused.status_code, 'value="Kept"' in refused.text) == (429, True)
    assert Client(REMOTE_ADDR="192.0.2.1").post("/together/invite/", form).status_code == 302
    Room.objects.filter(code=old.path.split("/")[2]).update(expires=timezone.now())
    assert "closes 24 hours after" in text_of(old.page())
    tidy()
    assert Room.objects.count() == 2
    assert Room.objects.first().expires < timezone.now() + timedelta(hours=3)


def open_and_start(host, **extra):
    """A room whose game has begun, so that the next invitation does not lead back to it."""
    reply = host.client.post("/together/invite/", {}, **extra)
    if reply.status_code == 302:
        host.path = reply.url
        host.post("add-computer", seats=1)
        host.post("start")
    return reply.status_code


def test_one_visitor_leaves_rooms_for_the_class_and_loses_no_game():
    greedy, allowed = Guest(""), limits.ROOMS_PER_VISITOR
    assert [open_and_start(greedy) for _ in range(allowed)] == [302] * allowed
    games = dict(Room.objects.values_list("code", "saved"))
    for door in ("/together/", "/tactics/choose/"):
        refused = greedy.client.post(f"{door}invite/")
        assert (refused.status_code, "You have a lot of rooms" in refused.text) == (429, True)
    assert open_and_start(greedy, REMOTE_ADDR="192.0.2.1") == 429
    assert len({Guest.host().path for _ in range(30)}) == 30
    assert dict(Room.objects.filter(code__in=games).values_list("code", "saved")) == games
    greedy.move()
    assert greedy.party.table.game.flips == 1


def test_a_visitor_at_the_limit_may_join_a_friend_and_host_again_once_a_room_closes(monkeypatch):
    monkeypatch.setattr(limits, "ROOMS_PER_VISITOR", 1)
    bob = Guest("")
    assert [open_and_start(bob), open_and_start(bob)] == [302, 429]
    own, bob.path = Room.objects.get(), Guest.host().path
    bob.post("join", name="Bob")
    assert names(bob) == ["Ann", "Bob"]
    Room.objects.filter(code=own.code).update(expires=timezone.now())
    assert open_and_start(bob) == 302


def test_wrong_codes_are_rate_limited_but_never_for_those_who_have_a_seat():
    ann, guesser = Guest.host(), Client()
    guess = partial(guesser.get, "/room/?code=AAAAAA", follow=True)
    tries = [guess() for _ in range(limits.WRONG_CODES_A_MINUTE + 1)]
    assert [reply.status_code for reply in tries[-2:]] == [404, 429]
    assert 'value="AAAAAA"' in tries[0].text
    assert guesser.get(ann.path).status_code == guesser.get(f"{ann.path}news/").status_code == 429
    assert ann.page().status_code == 200
    assert Client(REMOTE_ADDR="192.0.2.1").get(ann.path).status_code == 200


@pytest.mark.django_db(transaction=True)
class TestNews:
    def in_threads(self, *jobs):
        def do(job):
            try:
                return job()
            finally:
                connection.close()

        with ThreadPoolExecutor(len(jobs)) as pool:
            return list(pool.map(do, jobs))

    def once_listened_to(self, job):
        return lambda: wait_until(lambda: NEWS._listeners) and job()

    def test_a_listener_gets_the_others_move(self):
        ann, bob = started()
        seen = Room.objects.get().revision
        news, _ = self.in_threads(lambda: ann.news(seen), self.once_listened_to(bob.move))
        assert (news["War-Revision"], len(cards_in(news))) == (str(seen + 1), 1)

    @pytest.mark.parametrize(("tab", "is_woken"), [("this", False), ("another", True)])
    def test_a_move_is_news_to_every_tab_but_the_one_that_made_it(self, tab, is_woken):
        ann, bob = started()
        seen = Room.objects.get().revision

        def both_move():
            (listener,) = NEWS._listeners
            ann.move(tab=tab)
            was_woken = listener.woken.is_set()
            bob.move()
            return was_woken

        listen = partial(ann.news, seen, tab="this")
        news, was_woken = self.in_threads(listen, self.once_listened_to(both_move))
        assert was_woken == is_woken
        assert is_woken or news["War-Revision"] == str(seen + 2)

    def test_a_move_made_while_a_listener_is_on_its_way_needs_no_waiting_for(self):
        _, bob = started()
        as_read = Room.objects.get()
        bob.move()
        Room.objects.all().delete()  # So that it cannot be found by looking.
        assert NEWS.wait(as_read, seconds=0).revision == as_read.revision + 1

    def test_a_move_that_a_restore_has_undone_is_not_news(self, monkeypatch):
        _, bob = started()
        backup = Room.objects.get()
        bob.move()
        backup.save()
        monkeypatch.setattr("cards.site.rooms.news.RECENT_SECONDS", 0)
        assert NEWS.wait(backup, seconds=0) is backup

    def test_a_listener_gets_a_change_that_another_process_made(self):
        ann, _ = started()
        seen, change = Room.objects.get().revision, lambda: Room.objects.update(revision=99)
        news, _ = self.in_threads(lambda: ann.news(seen), self.once_listened_to(change))
        assert news["War-Revision"] == "99"

    def test_with_no_news_or_no_place_to_wait_the_browser_is_told_to_ask_again(self, monkeypatch):
        monkeypatch.setattr(limits, "NEWS_SECONDS", 0.01)
        ann, seen = Guest.host(), 1
        assert (ann.news(seen).status_code, "Retry-After" in ann.news(seen)) == (204, False)
        monkeypatch.setattr("cards.site.rooms.views._LISTENERS", threading.Semaphore(0))
        assert (ann.news(seen).status_code, ann.news(seen)["Retry-After"]) == (204, "1")

    def test_cards_turned_at_the_same_moment_all_count(self):
        ann, bob = started()
        for flips in range(1, 11):
            form = filled_in(ann.page())
            self.in_threads(*(partial(guest.post, "flip", **form) for guest in (ann, bob)))
            assert ann.party.table.game.flips == flips


def test_rules_that_need_a_number_of_players_open_a_room_that_works():
    assert Guest.host(players=3, goal=26).page().status_code == 200
    ann = Guest.host(pickup="high-first,shuffled")
    Guest(ann.path, "Bob")
    assert "Every seat is taken" in text_of(Guest(ann.path, "Cy").joined)


def test_a_computer_that_was_ticked_is_seated_and_a_guest_may_leave():
    ann = Guest.host(players=3, computer_3="on")
    named, unnamed = Guest(ann.path, "Player 4"), Guest(ann.path, "")
    assert names(ann) == ["Ann", "Robo", "Player 4", "Player 5"]
    named.post("remove", name="Player 5")
    unnamed.post("remove", name="Player 5")
    assert names(ann) == ["Ann", "Robo", "Player 4"]


def test_a_room_may_be_finished_only_once_every_person_is_out():
    ann, bob = started()
    seats = [*ann.party.seats, Seat("Robo", "robot"), Seat("Hoot", "owl")]
    hands = ("2H", "3H", "AS 4S 5S 6S", "KD 9D 8D 7D")
    table = WarTable.begin(Setup(rules=Rules(players=4), hands=hands), seats)
    Room.objects.update(saved=Party({}, seats, table).save())
    ann.move("finish")
    assert ann.party.table.game.flips == 0
    ann.move()
    assert "Finish game" in text_of(bob.move())
    Guest(ann.path).move("finish")
    assert not ann.party.table.is_over
    bob.move("finish")
    assert ann.party.table.is_over
