import re
from urllib.parse import urlsplit

import pytest
from django.http import QueryDict
from django.test import Client
from django.utils import timezone

from cards import limits
from cards.models import Room
from cards.site.play.seats import Seat
from cards.site.tactics.links import read_tactics, tactics_url
from cards.site.tactics.scene import tactics_scene
from cards.site.tactics.table import TacticsTable
from cards.tactics import OPPONENTS, Tactics
from tests.pages import HTMX, cards_in, filled_in, links_in, markup_of, text_of
from tests.rooms.guests import Guest, started

pytestmark = pytest.mark.django_db


def duel_of(client):
    return TacticsTable.restore(client.session["tactics"])


def sit_down(client, opponent="captain", **deal):
    session = client.session
    seats = [Seat(""), Seat(opponent.capitalize(), opponent)]
    session["tactics"] = TacticsTable("x", Tactics(**deal), seats).save()
    session.save()


def play(client, card=None, turn=None):
    duel = duel_of(client)
    card = card or duel.game.view(duel.game.to_move).hand[0]
    return client.post("/tactics/play/", {"turn": turn or duel.turn, "card": card}, headers=HTMX)


def play_out(client):
    while not duel_of(client).is_over:
        reply = play(client)
    return reply


def may_see(game, player):
    view = game.view(player or 1)
    return set(map(str, (*(view.hand if player else ()), *view.shown)))


@pytest.mark.slow
def test_the_choice_leads_to_the_table_and_the_first_lead_alternates(client):
    assert all(name.capitalize() in text_of(client.get("/tactics/")) for name in OPPONENTS)
    leaders = []
    for _ in range(3):
        page = client.post("/tactics/choose/", {"opponent": "recruit"}, follow=True)
        leaders.append(re.search("Your turn to go first|Recruit plays", text_of(page))[0])
        ending = play_out(client)
    assert leaders == ["Your turn to go first", "Recruit plays", "Your turn to go first"]
    results = re.search(r"Your record Recruit (.*?) Captain", text_of(ending))[1]
    assert sum(map(int, re.findall(r"(\d) (?:won|drawn|lost)", results))) == 3


def test_the_hand_is_sorted_and_no_hidden_card_or_seed_is_sent(client):
    sit_down(client, seed=987654321012)
    while not (game := duel_of(client).game).is_over:
        for page in (client.get("/tactics/"), client.post("/tactics/hint/", headers=HTMX)):
            assert cards_in(page) <= may_see(game, 1)
            assert "987654321012" not in page.text
            assert re.findall(r'name="card" value="(\w+)"', markup_of(page)) == [
                str(card) for card in sorted(game.view(1).hand, key=lambda card: card.value)
            ]
        assert cards_in(play(client)) <= may_see(duel_of(client).game, 1)
    assert "987654321012" in client.get("/tactics/").text


def test_a_card_not_in_the_hand_or_a_second_tap_changes_nothing(client):
    sit_down(client, seed=1)
    first = duel_of(client)
    for card in (first.game.view(2).hand[0], "ZZ", "\0"):
        assert play(client, card).status_code == 200
    assert duel_of(client).turn == first.turn
    play(client)
    after = duel_of(client).turn
    play(client, turn=first.turn)
    assert duel_of(client).turn == after != first.turn


@pytest.mark.django_db(transaction=True)
def test_of_two_tabs_that_move_while_the_general_thinks_only_one_counts(client, monkeypatch):
    sit_down(client, "general", seed=1)
    form = filled_in(client.get("/tactics/"))
    first, second, *_ = re.findall(r'name="card" value="(\w+)"', markup_of(client.get("/tactics/")))
    general = OPPONENTS["general"]

    def interrupted(view):
        monkeypatch.setitem(OPPONENTS, "general", general)
        client.post("/tactics/play/", form | {"card": second})
        return general(view)

    monkeypatch.setitem(OPPONENTS, "general", interrupted)
    client.post("/tactics/play/", form | {"card": first})
    moves = TacticsTable.restore(client.session["tactics"]).game.moves
    assert str(moves[0]) == second
    assert first not in map(str, moves)


def test_a_waiting_game_is_not_replaced_unasked(client):
    sit_down(client, seed=1)
    assert client.post("/tactics/choose/", {"opponent": "captain"}).url == "/tactics/"
    play(client)
    assert "You have a game going" in text_of(
        client.post("/tactics/choose/", {"opponent": "captain"})
    )
    assert duel_of(client).id == "x"
    client.post("/tactics/choose/", {"opponent": "general", "give-up": "x"})
    assert duel_of(client).seats[0].face == "general"


def test_the_first_game_teaches_itself_and_the_second_does_not(client):
    sit_down(client, hands=("2H 3H 9H", "4S 9S KS"))
    assert "Tap a card to play it" in text_of(client.get("/tactics/"))
    assert "Two 9s make a war" in text_of(play(client, "2H"))
    assert "A tie is a war" in text_of(play(client, "9H"))
    play_out(client)
    page = client.post("/tactics/choose/", {"opponent": "captain"}, follow=True)
    assert '<p id="lesson"></p>' in page.text


def test_a_first_game_in_a_room_teaches_whoever_is_to_move():
    ann, bob = started("/tactics/choose/")
    taught = ["Tap a card to play it" in text_of(each.page()) for each in (ann, bob)]
    assert taught == [True, False]


def test_a_hint_marks_the_generals_card_and_plays_nothing(client):
    sit_down(client, seed=4)
    choice = OPPONENTS["general"](duel_of(client).game.view(1))
    for headers in (HTMX, {}):
        page = client.post("/tactics/hint/", headers=headers)
        hinted = re.findall(r'class="hinted" name="card" value="(\w+)"', markup_of(page))
        assert hinted == [str(choice)]
        assert "Play the" in text_of(page)
    assert duel_of(client).game.moves == ()


def test_the_ending_gives_the_score_a_nudge_and_the_move_that_cost_most(client):
    sit_down(client, seed=4)
    while not (game := duel_of(client).game).is_over:
        ending = play(client, game.view(1).hand[-1])  # Always the highest, which is wasteful.
    assert f"Captain wins the game, {game.captured[1]} cards to {game.captured[0]}" in text_of(
        ending
    )
    assert "practise on the recruit" in text_of(ending)
    (review,) = links_in(ending, "/tactics/review/")
    for headers in (HTMX, {}):
        assert "Your 4 was better" in text_of(Client().get(review, headers=headers))
    client.post("/tactics/choose/", {"opponent": "recruit"})
    assert "Captain wins" in text_of(client.get(links_in(client.get("/"), "/tactics/ending")[0]))


@pytest.mark.slow
def test_a_replay_link_holds_the_moves_and_needs_no_opponent(client, monkeypatch):
    sit_down(client, "recruit", seed=4)
    (link,) = links_in(play_out(client), "/tactics/replay/")
    game = duel_of(client).game
    monkeypatch.setattr("cards.site.tactics.table.OPPONENTS", {})
    assert read_tactics(QueryDict(urlsplit(link).query))[0].history == game.history
    assert f"{max(game.captured)} cards to" in text_of(Client().get(f"{link}&move=999"))
    shared = tactics_url(game)
    assert "incomplete" not in text_of(Client().get(f"{shared})."))
    for end in range(len("/tactics/replay/?check="), len(shared)):
        assert "incomplete" in text_of(Client().get(shared[:end]))


def test_a_link_with_an_impossible_move_says_which(client):
    game = Tactics(seed=1)
    game.play(game.view(1).hand[0])
    page = client.get(f"/tactics/replay/?seed=1&moves={game.write_moves() * 2}")
    assert page.status_code == 400
    assert "Move 2 is impossible. Player 2 does not hold" in text_of(page)


@pytest.mark.slow
def test_in_a_room_each_sees_only_their_own_hand_and_moves_only_in_turn():
    ann, bob = started("/tactics/choose/")
    guests = {1: ann, 2: bob, None: Guest(ann.path, "Cy")}
    while not (game := ann.party.table.game).is_over:
        for number, guest in guests.items():
            assert cards_in(guest.page()) <= may_see(game, number)
            if number != game.to_move:
                guest.move("play", card=game.view(game.to_move).hand[0])
        assert ann.party.table.game.moves == game.moves
        guests[game.to_move].move("play", card=game.view(game.to_move).hand[0])
    assert links_in(bob.page(), "/tactics/review/")[0].endswith("you=2")
    bob.rematch()
    assert [seat.name for seat in ann.party.seats] == ["Bob", "Ann"]
    assert links_in(ann.rematch(), "/tactics/replay/") == [tactics_url(game)]


def test_in_a_room_the_computer_answers_for_a_friend_who_has_gone():
    ann, _ = started("/tactics/choose/")
    ann.move("play", card=ann.party.table.game.view(1).hand[0])
    Room.objects.update(changed=timezone.now() - limits.STAND_IN_AFTER)
    ann.move("stand-in", name="Bob")
    assert ann.party.table.game.moves[1:] == ()  # A choice takes longer than a flip.
    Room.objects.update(changed=timezone.now() - limits.STAND_IN_AFTER_THOUGHT)
    ann.move("stand-in", name="Bob")
    assert ann.party.table.game.to_move == 1


def test_a_stand_in_tells_no_battle_twice_and_leaves_none_out():
    seats = [Seat("Ann", owner="a"), Seat("Bob", owner="b")]
    table = TacticsTable.begin(seats, Tactics(seed=1))
    for player, pick in [(1, min), (2, max)]:
        table.play(player, str(pick(table.game.view(player).hand, key=lambda card: card.value)))
    assert "Bob takes 2 cards" in tactics_scene(table, 1).said
    seats[1].has_stand_in = True
    table.let_computers_move()
    assert re.fullmatch(r"Bob plays the \w+\. Your turn\.", tactics_scene(table, 1).said)
    while not table.is_over:
        table.play(1, str(table.game.view(1).hand[0]))
        assert re.search("beats|War!|tie", tactics_scene(table, 1).said)


def test_nobody_is_blamed_for_a_stand_ins_moves():
    ann, bob = started("/tactics/choose/")
    ann.move("play", card=ann.party.table.game.view(1).hand[0])
    Room.objects.update(changed=timezone.now() - limits.STAND_IN_AFTER_THOUGHT)
    ann.move("stand-in", name="Bob")
    while not (game := ann.party.table.game).is_over:
        ann.move("play", card=game.view(1).hand[0])
    (link,) = links_in(bob.page(), "/tactics/review/")
    bobs = [str(number) for number, move in enumerate(game.history, 1) if move.player == 2]
    assert QueryDict(urlsplit(link).query).getlist("skip") == bobs
    assert "The move that cost most" not in text_of(Client().get(link))


def test_a_review_skips_the_moves_that_it_is_told_to(client):
    link = "/tactics/review/?seed=65&moves=rqVYjpzFceDGuHbnithvyNdoEKfCALsQaBkRgJOPXZWMTU&you=1"
    advised = re.findall(r"advice=(\d+)", client.get(link).text)[-1]
    assert f"advice={advised}&" not in client.get(f"{link}&skip={advised}").text
    assert "A move to skip" in text_of(client.get(f"{link}&skip=47"))


def test_the_cards_of_a_lost_war_are_shown_beside_the_next_lead(client):
    moves = "ipawyEszlDfNcdWmexFJnGgjtHvAbKRQYZTqO"
    page = client.get(f"/tactics/replay/?seed=2&moves={moves}&you=1&move=37")
    taken = Tactics.replay(moves, seed=2).history[-2].taken
    assert len(taken) == 10
    assert cards_in(page) >= set(map(str, taken))
    assert re.search(r"takes 10 cards\. Opponent plays the \w+", text_of(page))


def test_a_review_is_exact_where_it_can_be_and_never_flatters(client):
    drawn = "seed=65&moves=rqVYjpzFceDGuHbnithvyNdoEKfCALsQaBkRgJOPXZWMTU&you=1"
    page = client.get(f"/tactics/review/?{drawn}")
    assert "Your king was better. It makes sure of a draw" in text_of(page)
    before = client.get(links_in(page, "/tactics/replay/")[-1])
    assert before.context["scene"].is_your_move
    routed = "seed=5&moves=DEnArGQOgHNyvqkcFxBwKColiWZYzRmPMVSJXI&you=1"
    page = client.get(f"/tactics/review/?{routed}", headers=HTMX)
    assert page.status_code == 200
    assert "Your best move" not in text_of(page)


def test_a_last_tie_is_explained(client):
    sit_down(client, hands=("9H", "9S"))
    assert "The last cards tie, so nobody takes them. The game is a draw" in text_of(play(client))


def test_an_untouched_game_gives_way_and_keeps_the_first_lead(client):
    client.post("/tactics/choose/", {"opponent": "general"})
    page = client.post("/tactics/choose/", {"opponent": "recruit"}, follow=True)
    assert all(words in text_of(page) for words in ("Recruit", "Your turn to go first"))
