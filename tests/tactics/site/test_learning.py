"""Challenges, reviews, decided games and giving up."""

import re

import pytest
from django.test import Client

from cards.models import Room
from cards.site.tactics.lessons import advice_on, lesson
from cards.tactics import OPPONENTS, Tactics
from cards.tactics.advice import best_move, certain_winner, hint
from cards.tactics.matches import play_out
from cards.tactics.opponents import captain, general, recruit, thrifty
from tests.pages import HTMX, cards_in, filled_in, links_in, text_of
from tests.rooms.guests import started
from tests.tactics.site.games import attribute, play, play_to_the_end, sit_down, table_at

pytestmark = pytest.mark.django_db

TACTICS, PRACTICE = "/tactics/", "/tactics/practice/"


def score(client, path):
    table = table_at(client, path)
    own, other = table.game.captured if table.people == [1] else table.game.captured[::-1]
    return f"{own} to {other}"


def challenge_in(ending):
    return attribute(ending, r'id="challenge"[^>]*value="http://testserver([^"]*)"')


@pytest.mark.parametrize("opponent", OPPONENTS)
@pytest.mark.parametrize("goes_first", [True, False])
def test_a_friend_plays_the_same_deal_and_sees_both_scores(client, opponent, goes_first):
    client.post("/tactics/choose/", {"opponent": opponent})
    if not goes_first:
        play_to_the_end(client, TACTICS)
        client.post("/tactics/again/", {"turn": table_at(client, TACTICS).turn})
    link, friend = challenge_in(play_to_the_end(client, TACTICS)), Client()
    assert cards_in(friend.get(link)) == set()
    friend.post(link), friend.post(link)
    ending = play_to_the_end(friend, PRACTICE, general)
    ours, theirs = table_at(client, TACTICS), table_at(friend, PRACTICE)
    assert (theirs.game.seed, theirs.people) == (ours.game.seed, ours.people)
    assert theirs.opponent == opponent
    assert f"You {score(friend, PRACTICE)} Your friend {score(client, TACTICS)}" in text_of(ending)
    assert "tactics-record" not in friend.session


def test_a_challenge_that_was_cut_or_changed_is_refused(client):
    sit_down(client, seed=3)
    link = challenge_in(play_to_the_end(client, TACTICS))
    assert client.get(f"{link}.").status_code == 200
    for broken in (link[:70], link.replace("captain", "recruit"), "/tactics/challenge/"):
        assert client.get(broken).status_code == 400


def test_trying_again_asks_before_it_replaces_a_practice_game(client):
    sit_down(client, seed=3)
    retry = attribute(play_to_the_end(client, TACTICS), r'action="(/tactics/retry/[^"]*)"')
    client.post(retry)
    play(client, PRACTICE)
    question = client.post(retry)
    assert "You have a game going" in text_of(question)
    old = table_at(client, PRACTICE).id
    client.post(attribute(question, r'<form[^>]*action="([^"]*)"'), {"give-up": old})
    assert not table_at(client, PRACTICE).has_begun


def test_a_review_opens_on_the_choice_with_advice_and_play_goes_on_off_the_record(client):
    sit_down(client, seed=3)
    ending = play_to_the_end(client, TACTICS, recruit)
    record = client.session["tactics-record"]
    review = client.get(links_in(ending, "/tactics/review/")[0], headers=HTMX)
    assert "in 100" not in text_of(review)
    page = client.get(attribute(review, r'href="([^"]*)">\s*See that move'))
    number = int(re.search(r"advice=(\d+)", page.wsgi_request.get_full_path())[1])
    played = table_at(client, TACTICS).game
    view = Tactics.replay(played.write_moves()[: number - 1], seed=3).view(1)
    advice = page.context["advice"]
    assert (advice.played, advice.better) == (played.moves[number - 1], hint(view).card)
    assert all(words in text_of(page) for words in ("Captain", "You played", "Better"))
    on_the_table = {card for pair in view.table for card in (pair.led, pair.answer) if card}
    assert cards_in(page) == set(map(str, {*view.hand, *on_the_table}))
    client.post(attribute(page, r'action="(/tactics/retry/[^"]*)"'))
    assert table_at(client, PRACTICE).game.moves == played.moves[: number - 1]
    assert "Your last try" in text_of(play_to_the_end(client, PRACTICE))
    assert client.session["tactics-record"] == record


def test_a_best_move_is_named_only_where_one_stands_out():
    assert best_move(play_out(Tactics(seed=1), thrifty, captain), 1) is None
    games = (play_out(Tactics(seed=seed), general, captain) for seed in range(10))
    assert any(best_move(game, 1) for game in games)


def test_the_coach_never_says_which_card_to_play():
    for seed in range(20):
        game = Tactics(seed=seed)
        while game.to_move:
            view = game.view(game.to_move)
            assert not re.search(
                r"(?i)\b(beat it|throw|save|lowest|highest|lead|answer)", lesson(view)
            )
            game.play(recruit(view))


def test_a_decided_game_says_so_and_can_be_skipped_and_no_other_can(client):
    sit_down(client, seed=3)
    while not certain_winner((table := table_at(client, TACTICS)).game):
        assert "decided" not in text_of(client.get(TACTICS))
        client.post("/tactics/finish/", {"turn": table.turn})
        play(client, TACTICS, recruit)
    assert not table.is_over
    assert re.search("The game is decided: .* Skip to the end", text_of(client.get(TACTICS)))
    client.post("/tactics/finish/", filled_in(client.get("/tactics/finish/")))
    assert table_at(client, TACTICS).winner == certain_winner(table.game)
    assert sum(client.session["tactics-record"]["captain"].values()) == 1


def test_giving_up_asks_first_and_counts_as_one_loss(client):
    sit_down(client, seed=3)
    form = filled_in(client.get("/tactics/give-up/"))
    assert not table_at(client, TACTICS).is_over
    for _ in range(2):
        ending = client.post("/tactics/give-up/", form, follow=True)
    assert "You gave up. Captain wins the game." in text_of(ending)
    assert client.session["tactics-record"]["captain"] == {"won": 0, "drawn": 0, "lost": 1}
    assert client.get(links_in(ending, "/tactics/review/")[0]).status_code == 200
    assert links_in(client.get("/"), "/tactics/choose/")


def test_in_a_room_either_may_give_up_even_if_the_other_has_moved_meanwhile():
    ann, bob = started("/tactics/choose/")
    form = filled_in(bob.client.get(f"{bob.path}give-up/"))
    ann.move("play", card=ann.party.table.game.view(1).hand[0])
    bob.post("give-up", **form)
    assert "Bob gave up. You win the game." in text_of(ann.page())
    assert [seat.wins for seat in ann.party.seats] == [1, 0]
    ann.client.post(attribute(ann.page(), r'action="(/tactics/retry/[^"]*)"'))
    assert table_at(ann.client, PRACTICE).game.seed == ann.party.table.game.seed


def test_the_cards_that_are_gone_are_counted(client):
    sit_down(client, seed=3)
    for _ in range(6):
        page = play(client, TACTICS)
    counts = re.findall(r"\b(?:\d+|[AKQJ]) (\d) gone", text_of(page))
    assert len(counts) == 13
    assert sum(map(int, counts)) == len(table_at(client, TACTICS).game.view(1).shown)


def test_in_a_room_skipping_holds_even_if_the_other_has_moved_meanwhile():
    guests = started("/tactics/choose/")
    room = Room.objects.get()
    party, decided = guests[0].party, play_out(Tactics(seed=3), recruit, captain)
    moves = next(n for n in range(52) if certain_winner(decided.after(n)))
    party.table.game = game = decided.after(moves)
    room.saved = party.save()
    room.save()
    mover, asker = guests if game.to_move == 1 else guests[::-1]
    form = filled_in(asker.client.get(f"{asker.path}finish/"))
    mover.move("play", card=decided.moves[moves])
    assert not asker.party.table.is_over
    asker.post("finish", **form)
    assert asker.party.table.is_over


@pytest.mark.parametrize("seed", range(6))
def test_advice_gives_the_hint_of_that_moment_and_its_reason(seed):
    game = play_out(Tactics(seed=seed), recruit, captain)
    for move in game.history:
        played, better, words = advice_on(game, move.number)
        given = hint(game.after(move.number - 1).view(move.player))
        assert (better or played).value == given.card.value and given.reason in words
        assert ("still won" in words) == bool(better and game.winner == move.player)


def test_leaving_a_game_for_another_counts_as_giving_up_does(client):
    sit_down(client, seed=3)
    play(client, TACTICS)
    question = client.post("/tactics/choose/", {"opponent": "recruit"})
    assert "You would give it up" in text_of(question) and "tactics-record" not in client.session
    for _ in range(2):
        client.post("/tactics/choose/", {"opponent": "recruit", "give-up": "known"})
    assert table_at(client, TACTICS).opponent == "recruit"
    assert client.session["tactics-record"]["captain"] == {"won": 0, "drawn": 0, "lost": 1}
    ending = client.get("/tactics/ending/")
    assert "You gave up. Captain wins the game." in text_of(ending)
    replay = links_in(ending, "/tactics/replay/")[0]
    assert "Player 1 gave up" in text_of(Client().get(replay))
    assert "Player 1 gave up. Player 2 wins" in text_of(Client().get(f"{replay}&move=99"))
    assert "was changed" in text_of(Client().get(replay.replace("gave-up=1", "gave-up=2")))
    review = client.get(links_in(ending, "/tactics/review/")[0])
    assert "You gave up" in text_of(client.get(links_in(review, "/tactics/replay/")[-1]))
