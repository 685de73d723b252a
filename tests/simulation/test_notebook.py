"""The library as a notebook uses it."""

import csv
import io

import numpy as np
import pytest

from cards.engine import Deck, Game, Rules, Setup, WarError
from cards.simulation import Simulation
from cards.simulation.execution.chunk import Chunk, play_on_engine
from cards.simulation.reporting import exports
from cards.tactics import Tactics

MIXED = Setup(rules=Rules(pickup="player1-first", deck=32, short="draw"), seed=2)


def test_each_row_is_the_game_of_that_number():
    columns = Simulation(30, MIXED).games()
    assert set(columns["outcome"]) == {"win", "draw", "endless"}
    for number, row in enumerate(zip(*columns.values(), strict=True), 1):
        game = Game(Setup(rules=MIXED.rules, seed=2, game=number)).play()
        winner, hand = game.winner and game.winner.number, [card.value for card in game.deal[0]]
        counts = (game.battles, game.wars, game.double_wars, game.flips)
        assert row == (number, game.outcome, winner, *counts, hand.count(14), sum(hand))


def test_the_columns_are_those_of_the_csv_file():
    played = play_on_engine(Chunk(MIXED, 1, 30, keep_rows=True))
    text = exports.games_header(extra=True) + exports.games_csv(played, extra=True)
    in_file = list(zip(*csv.reader(io.StringIO(text)), strict=True))
    assert in_file == [
        (name, *("" if value is None else str(value) for value in values))
        for name, values in Simulation(30, MIXED).games().items()
    ]


@pytest.mark.slow
def test_games_are_whole_and_counted_once_after_the_statistics(kernel):
    simulation = Simulation(50_000, Setup(seed=2), threads=2)
    found, columns = simulation.calculate(), simulation.games()
    assert columns["game"] == list(range(1, 50_001))
    assert sum(columns["battles"]) / 50_000 == found["battles"]["mean"]
    assert simulation.calculate() == found


def test_more_games_than_memory_holds_are_refused_at_once():
    with pytest.raises(WarError, match="--per-game"):
        Simulation(1e9).games()


def test_objects_show_what_they_hold():
    deck, simulation = Deck(Rules(deck=32), seed=1), Simulation(1e4, Setup(seed=7))
    assert repr(deck).startswith("<Deck of 32: 7H 7S 7C 7D 8H ")
    assert repr(simulation) == "<Simulation of seed 7, Classic rules: 0 of 10,000 played>"
    assert repr(Game(Setup(seed=7))) == (
        "<Game 1 of seed 7, Classic rules: in play; battles=0, wars=0, held=(26, 26)>"
    )
    assert repr(Tactics(seed=3)) == "<Tactics: player 1 to move; battles=0, captured=(0, 0)>"


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        (lambda: Simulation(100, Rules()), "Setup is needed here, not Rules: write Simulation"),
        (lambda: Simulation(100, 0), "Setup is needed here, not int"),
        (lambda: Game(Rules()), "Setup is needed here, not Rules: write Game"),
        (lambda: Game(["Ann", "Bob"]), "Setup is needed here, not list"),
        (lambda: Setup(rules="quick"), "Rules is needed here, not str"),
        (lambda: Deck(7), "Rules is needed here, not int"),
    ],
)
def test_the_wrong_kind_of_argument_is_told_what_was_wanted(mistake, said):
    with pytest.raises(WarError, match=said):
        mistake()


@pytest.mark.parametrize("ten", [1e1, np.int64(10), np.float64(10)])
def test_a_whole_number_may_be_of_any_type(ten):
    setup = Setup(seed=ten, game=ten)
    found = [setup.seed, setup.game, Simulation(ten, threads=ten).n]
    assert [(type(each), each) for each in found] == [(int, 10)] * 3


@pytest.mark.parametrize("count", [1.5, float("nan"), float("inf"), 1e13, 1j])
def test_a_count_that_is_not_whole_or_too_large_is_refused(count):
    with pytest.raises(WarError, match="must be a whole number"):
        Simulation(count)
