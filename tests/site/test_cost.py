"""Costly requests are refused before their work is done."""

import threading
import unicodedata
from unittest.mock import Mock

import pytest

from cards import limits
from cards.engine import Game, Rules, Setup, game
from cards.simulation.execution.engines import KERNEL
from scripts.support import costly
from tests.no_kernel import unload_kernel
from tests.pages import text_of

pytestmark = pytest.mark.usefixtures("kernel")


def test_one_games_proof_holds_up_no_other_game(monkeypatch):
    begun, others_done, prove = threading.Event(), threading.Event(), game.find_loop

    def stuck_proof(*arguments):
        if not begun.is_set():
            begun.set()
            waits.append(others_done.wait(60))
        return prove(*arguments)

    waits, fixed = [], Setup(seed=23, rules=Rules(pickup="player1-first"))
    monkeypatch.setattr(game, "find_loop", stuck_proof)
    slow = threading.Thread(target=Game(fixed).play)
    slow.start()
    begun.wait()
    assert Game(Setup(seed=1)).play().is_over and Game(fixed).play().loop
    others_done.set()
    slow.join()
    assert waits == [True]


@pytest.mark.parametrize("path", ["/replay/", "/replay/step/", "/replay/trace.csv"])
def test_a_game_of_too_many_flips_is_refused_unplayed(client, monkeypatch, path):
    monkeypatch.setattr(Game, "__init__", Mock(side_effect=AssertionError))
    page = client.get(path, costly.QUERY)
    assert page.status_code == 422
    assert "over 500,000 flips" in text_of(page)
    assert "war game --game 1 --seed 1 --face-down 0 --pickup high-first --hands" in text_of(page)


def test_without_the_kernel_the_limit_is_still_in_flips(client, monkeypatch):
    unload_kernel(monkeypatch)
    monkeypatch.setattr(KERNEL, "failure", "no numba")
    monkeypatch.setattr(limits, "GAME_FLIPS", 5_000)
    assert client.get("/replay/", [*costly.QUERY, ("game", 2)]).status_code == 422


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("path", "field", "message"),
    [
        ("/play/start/", "name", "up to 30 characters"),
        ("/watch/", "name_2", "up to 30 characters"),
        ("/simulate/", "games", "is too long"),
        ("/replay/?seed=1", "name", "up to 30 characters"),
        ("/watch/", "hand_1", "wins the game"),
    ],
)
def test_a_huge_text_is_never_normalised(client, monkeypatch, path, field, message):
    normalize = Mock(side_effect=unicodedata.normalize)
    monkeypatch.setattr(unicodedata, "normalize", normalize)
    text = "a" + "\u0301\u0316" * 15_000
    if "?" in path:
        page = client.get(f"{path}&{field}={text}")
    else:
        text += ": AS\nBob: 2C" * (field == "hand_1")
        page = client.post(path, {field: text}, follow=True)
    assert message in text_of(page)
    assert sum(len(call.args[1]) for call in normalize.call_args_list) < 2000


@pytest.mark.slow
def test_a_very_long_game_opens_anywhere(client):
    huge = f"/replay/?{costly.LONG_LOOP}"
    assert "a loop of 181,440 battles" in text_of(client.get(huge))
    assert "Battles 100,000" in text_of(client.get(f"{huge}&battle=100000"))
