"""What a screen reader is given at a table of Tactics."""

import re
from itertools import pairwise

import pytest

from cards.engine.notation import card_name
from cards.site.tactics.lessons import lesson
from tests.pages import markup_of
from tests.rooms.guests import started
from tests.tactics.site.test_table import duel_of, play, sit_down

pytestmark = pytest.mark.django_db


def status_in(reply):
    status = re.search(r'<div id="status".*?</div>', markup_of(reply))[0]
    return " ".join(re.sub(r"<[^>]*>|&nbsp;", " ", status).split())


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_each_move_tells_its_result_then_the_draw_then_the_advice(client, seed):
    sit_down(client, seed=seed)
    while True:
        before = duel_of(client).game.view(1).hand
        reply, table = play(client), duel_of(client)
        status = status_in(reply)
        assert "disabled" not in reply.text
        assert re.match(r"\w+ beats |War! |The last cards tie", status)
        if table.is_over:
            break
        drawn = [card for card in table.game.view(1).hand if card not in before]
        assert ("You draw" in status) == bool(drawn)
        assert all(card_name(card) in status for card in drawn)
        assert status.endswith("" if table.is_settled else lesson(table.game.view(1)))


def test_two_battles_with_the_same_words_are_both_announced(client):
    sit_down(client, hands=["KS KH KD KC", "2S 2H 2D 2C"])
    announced = [status_in(play(client)) for _ in range(3)]
    assert all(words.startswith("King beats 2") for words in announced)
    assert all(first != second for first, second in pairwise(announced))
    assert "You have 1 card left." in announced[-1]


def test_the_last_battles_cards_are_set_apart_from_a_new_lead(client):
    sit_down(client, hands=["2S 3S", "KH KD"])
    felt = markup_of(play(client)).split('id="status"')[0]
    read = re.findall(
        r'(?:class="hidden">|role="group" aria-label=")([^<"]+)|role="img" aria-label="(\w+) of',
        felt,
    )
    assert [label or rank for label, rank in read] == [
        *("In the battle before", "2"),
        *("Now plays:", "King", "In the battle before", "King"),
    ]


def test_that_the_game_is_decided_is_told_once(client):
    sit_down(client, seed=3)
    told = []
    while not duel_of(client).is_over:
        told.append(status_in(play(client)))
    assert sum("is decided" in words for words in told) == 1


def test_in_a_room_a_lead_does_not_repeat_the_battle_before():
    guests = started("/tactics/choose/")
    for number in range(8):
        game = guests[0].party.table.game
        guests[game.to_move - 1].move("play", card=game.view(game.to_move).hand[0])
        for guest in guests:
            told = status_in(guest.page())
            is_answer = number % 2 == 1
            assert bool(re.search("beats|War!", told)) == is_answer
            assert is_answer or "You draw" not in told
