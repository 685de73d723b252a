"""An ending belongs to its viewer, until that viewer leaves it."""

import pytest
from django.utils import timezone

from cards import limits
from cards.models import Room
from tests.pages import HTMX, filled_in, links_in, text_of, turn_in
from tests.rooms.guests import Guest, started

pytestmark = pytest.mark.django_db


def play_out(*guests):
    while not (party := guests[0].party).table.is_over:
        game = party.table.game
        card = game.view(game.to_move).hand[0] if party.is_tactics else ""
        for guest in guests:
            guest.move(card=card)


@pytest.fixture(params=["War", pytest.param("Tactics", marks=pytest.mark.slow)])
def ended(request):
    guests = (
        started(**{"max-battles": 1}) if request.param == "War" else started("/tactics/choose/")
    )
    play_out(*guests)
    return guests


def news_for(guest, page):
    return guest.client.get(f"{guest.path}news/", filled_in(page) | {"seen": 0}, headers=HTMX)


def test_each_keeps_their_ending_and_its_review_and_joins_when_ready(ended):
    ann, bob = ended
    before = bob.page()
    new_game = ann.rematch()
    assert turn_in(new_game).endswith(".0")
    after = bob.page()
    assert turn_in(after) == turn_in(before)
    assert set(links_in(after, "/")) >= set(links_in(before, "/"))
    assert "Ann wants a rematch!" in text_of(after)
    assert turn_in(bob.rematch()) == turn_in(new_game)
    assert "to press" not in text_of(ann.page())


def test_news_of_a_rematch_leaves_the_ending_on_the_screen_alone(ended):
    ann, bob = ended
    page = bob.page()
    ann.rematch()
    news = news_for(bob, page)
    assert (text_of(news), news["HX-Reswap"]) == ("Ann wants a rematch!", "none")


def test_a_phone_that_slept_through_the_end_still_gets_it():
    ann, bob = started(**{"max-battles": 1})
    watcher = Guest(ann.path)
    pages = {guest: guest.page() for guest in (bob, watcher)}
    play_out(ann, bob)
    ending = turn_in(ann.page())
    assert "for Bob to press Rematch" in text_of(ann.rematch())
    for guest, page in pages.items():
        assert turn_in(news_for(guest, page)) == ending


def ask_for_a_stand_in(guest, name):
    Room.objects.update(changed=timezone.now() - limits.STAND_IN_AFTER_THOUGHT)
    guest.move("stand-in", name=name)


def test_a_guest_whose_host_has_gone_waits_a_minute_for_a_rematch_and_no_longer(ended):
    ann, bob = ended
    assert "for Ann to press Rematch" in text_of(bob.rematch())
    for waited, may_play in [(limits.STAND_IN_AFTER, False), (limits.HOST_GONE_AFTER, True)]:
        Room.objects.update(changed=timezone.now() - waited)
        bob.move("stand-in", name="Ann")
        assert any(seat.has_stand_in for seat in bob.party.seats) == may_play
    assert "to press" not in text_of(bob.page())
    assert "They have started without you." in text_of(ann.page())
    play_out(bob)
    assert "The next game is over already." in text_of(ann.page())


def test_a_stand_in_does_not_stay_for_the_rematch():
    ann, _ = started(**{"max-battles": 1})
    ann.move()
    ask_for_a_stand_in(ann, "Bob")
    play_out(ann)
    ann.rematch()
    ann.move()
    assert (ann.party.table.game.flips, ann.party.table.waiting_for) == (0, [2])


def test_an_ending_outlasts_whole_games_that_two_others_played():
    ann = Guest.host(**{"max-battles": 1})
    bob, cy, watcher = Guest(ann.path, "Bob"), Guest(ann.path, "Cy"), Guest(ann.path)
    ann.post("start")
    play_out(ann, bob, cy)
    first = turn_in(bob.page())
    for _ in range(3):
        watched = watcher.page()
        ann.rematch(), cy.rematch()
        assert "Ann and Cy want a rematch!" in text_of(bob.page())
        ann.move(), cy.move()
        assert "for Bob to press Rematch" in text_of(ann.page())
        assert "The next game has started." in text_of(news_for(watcher, watched))
        ask_for_a_stand_in(ann, "Bob")
        play_out(ann, cy)
        for page in (bob.page(), news_for(watcher, watched)):
            assert "The next game is over already." in text_of(page)
    assert len(ann.party.endings) == 2
    assert turn_in(bob.page()) == first
    assert turn_in(bob.rematch()) == turn_in(ann.page())  # The latest ending, which is new to him.
    assert "(away)" not in text_of(bob.rematch())


def test_a_player_is_told_when_two_others_start_without_them():
    ann = Guest.host(**{"max-battles": 2})
    bob, cy = Guest(ann.path, "Bob"), Guest(ann.path, "Cy")
    ann.post("start")
    play_out(ann, bob, cy)
    ann.rematch(), cy.rematch(), ann.move()
    ask_for_a_stand_in(ann, "Bob")
    assert "They have started without you." in text_of(bob.page())


def test_two_who_press_at_once_or_twice_get_one_new_game(ended):
    ann, bob = ended
    ending = turn_in(ann.page())
    turns = {turn_in(guest.post("again", turn=ending)) for guest in (ann, bob, ann, bob)}
    assert len(turns) == 1 and ending not in turns


def test_a_watcher_deals_no_rematch(ended):
    ann, _ = ended
    Guest(ann.path).rematch()
    assert ann.party.table.is_over
