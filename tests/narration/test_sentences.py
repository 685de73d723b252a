import pytest

from cards.engine import Ending, Game, Rules, Setup
from cards.narration.sentences import Narrator
from cards.site.play.scene import war_scene
from cards.site.play.seats import Seat
from cards.site.play.table import WarTable
from tests.commands.running import output
from tests.pages import text_of


@pytest.mark.parametrize(
    ("hands", "short", "who"),
    [
        (("A 9 2 2", "3 9", "4"), "last-card", "Player 2 has"),  # Player 3 was out already.
        (("9 2", "9", "4"), "last-card", "Player 2 has"),  # Player 3 lost with a lower card.
        (("9 2", "9", "9"), "last-card", "Player 2 and Player 3 have"),
        (("9", "9", "4 5"), "last-card", "Player 1 and Player 2 have"),
        (("9", "9", "4 5 6", "3 7"), "lose", "Player 1, Player 2 and Player 4 have"),
    ],
)
def test_only_those_who_ran_short_are_said_to_have(hands, short, who):
    game = Game(
        Setup(rules=Rules(players=len(hands), short=short, pickup="low-first"), hands=hands)
    )
    *_, last = game
    assert game.ending is Ending.RAN_SHORT
    assert Narrator(game).reason(last) == f"{who} too few cards for the war."


@pytest.mark.slow
def test_the_command_a_restored_table_and_the_replay_name_the_same_player(client):
    sentence = "Player 1 has too few cards for the war."
    assert f"! {sentence}" in output("game", "--seed", "9", "--players", "4")
    seats = [Seat(f"Player {number}") for number in range(1, 5)]
    table = WarTable.begin(Setup(seed=9, rules=Rules(players=4)), seats)
    table.finish()
    assert f"! {sentence}" in war_scene(WarTable.restore(table.save())).said
    assert f". {sentence}" in text_of(client.get("/replay/?seed=9&players=4"))
