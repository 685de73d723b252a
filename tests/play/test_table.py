import json
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cards.engine import Game, Rules, Setup, WarError
from cards.site.play.scene import sides, war_scene
from cards.site.play.seats import Seat
from cards.site.play.table import WarTable
from cards.site.play.timeline import STRIDE, Timeline
from cards.site.rooms.party import Party
from tests.pages import seats_for
from tests.strategies import setups

NAMES = ("Ann", "Bob")
quick = settings(derandomize=True, max_examples=60, deadline=None)


def people(setup):
    return WarTable.begin(setup, [*map(Seat, "ABCD")][: setup.rules.players])


def turn_any_card(table, order):
    table.play(order.choice(table.waiting_for))


def test_a_timeline_gives_every_flip_that_the_game_does():
    setup = Setup(seed=1, game=302)
    flips, timeline = list(Game(setup)), Timeline(setup)
    for number in (1, 2, STRIDE - 1, STRIDE, STRIDE + 1, 2 * STRIDE, len(flips)):
        assert timeline.at(number, NAMES)[1] == flips[number - 1]
    assert timeline.at(0, NAMES)[1] is None
    assert [*zip(*timeline.held(), strict=True)][1:] == [f.held for f in flips if not f.next_war]


@pytest.mark.slow
@quick
@given(setups, st.randoms())
def test_the_table_accounts_for_every_card_and_shows_none_early(setup, order):
    table, flips = people(setup), iter(Game(setup))
    for coming in islice(flips, 40):
        lying = table.game.table
        while table.game.flips < coming.number:
            shown = sides(table.game, table.last, table.turned)
            if table.turned or lying:
                given_up = sum(map(len, table.last.given_up)) if lying else 0
                laid = sum(bool(s.card) + sum(map(len, s.wars)) for s in shown)
                assert sum(side.held for side in shown) + laid + given_up == setup.cards_in_play
                for seat, side in enumerate(shown):
                    layers = coming.table if side.number in table.turned else lying
                    seen = [*(card for row in side.wars for card in row if card), side.card]
                    assert [*filter(None, seen)] == [x[seat][-1] for x in layers if x[seat]]
            assert min(side.stack for side in shown) >= 0
            assert war_scene(table, order.choice([None, 1, 2])).said.endswith((".", "!"))
            turn_any_card(table, order)
        assert table.last == coming


@quick
@given(setups, st.integers(0, 80), st.randoms())
def test_a_table_comes_back_from_json_as_it_was(setup, cards, order):
    table = people(setup)
    for _ in range(cards):
        if not table.is_over:
            turn_any_card(table, order)
    again = WarTable.restore(json.loads(json.dumps(table.save())))
    assert (again.turn, again.last, again.waiting_for) == (
        table.turn,
        table.last,
        table.waiting_for,
    )
    assert war_scene(again, 2) == war_scene(table, 2)


def test_a_flip_of_computers_alone_is_anyones_to_set_off():
    setup = Setup(rules=Rules(players=3, face_down=0), hands=("2H 3H", "9H 4H 4C", "9S 5S 5C"))
    table = WarTable.begin(setup, seats_for(setup))
    table.play(1)
    assert (table.last.fighters, table.waiting_for) == ((2, 3), [])
    table.play(1)
    assert table.last.taker == 3


@pytest.mark.parametrize(
    ("hands", "remark"),
    [
        (("9H 2H", "9S 3S"), "Beep! War!"),
        (("9H 2H KH", "9S AS 3S 4S"), "My ace! Error!"),
        (("AH", "2S"), "Well played!"),
        (("2H", "AS"), "Beep beep, I won!"),
        (("3H 3S", "2S 2H"), ""),
    ],
)
def test_a_computer_reacts_to_a_war_a_lost_ace_and_the_end(hands, remark):
    setup = Setup(rules=Rules(face_down=1), hands=hands)
    table = WarTable.begin(setup, seats_for(setup))
    for _ in range(2 if "ace" in remark else 1):
        table.flip()
    assert [place.remark for place in war_scene(table, 1).places] == ["", remark]


JUNK = st.recursive(
    st.none() | st.integers(-1, 9) | st.sampled_from(["", "AS", "AS KH", "x"]),
    st.lists,
    max_leaves=5,
)


@pytest.mark.slow
@settings(quick, max_examples=400)
@given(st.integers(1, 8), st.sampled_from(["cards", "table", "taker", "power", "given_up"]), JUNK)
def test_a_damaged_table_is_refused_or_can_be_played(flips, key, junk):
    table = WarTable.begin(Setup(seed=112, rules=Rules()), [*map(Seat, NAMES)])
    for _ in range(flips):
        table.flip()
    saved = table.save()
    saved["last"][key] = junk
    try:
        restored = WarTable.restore(saved)
    except WarError as error:
        assert "damaged" in str(error) or "not a card" in str(error)
    else:
        assert war_scene(restored).caption.banner
        restored.flip()
        assert restored.game.flips == flips + 1


@pytest.mark.parametrize(("rules", "face"), [({"preset": 3}, ""), (None, "robot")])
def test_a_damaged_room_is_refused(rules, face):
    with pytest.raises(WarError, match="damaged"):
        Party.restore(Party(rules, [Seat("Ann"), Seat("Bob", face)]).save())
