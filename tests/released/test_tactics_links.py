"""Replays of Tactics that stop early, as users shared them. The samples must never be edited."""

import json
from pathlib import Path

import pytest

from tests.pages import text_of

LINKS = json.loads((Path(__file__).with_name("4") / "tactics-links.json").read_text())

pytestmark = pytest.mark.django_db


def test_a_link_says_who_gave_up(client):
    text = text_of(client.get(f"{LINKS['given up']}&move=2"))
    assert "Player 1 gave up. Player 2 wins the game." in text and "incomplete" not in text


def test_a_link_from_before_that_says_only_that_its_moves_stop(client):
    text = text_of(client.get(f"{LINKS['given up in 2.0']}&move=2"))
    assert "It does not say how the game ended." in text
    assert "gave up" not in text and "incomplete" not in text
