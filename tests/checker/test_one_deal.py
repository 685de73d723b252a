import random
from dataclasses import replace

import pytest

from cards import limits
from cards.checker.questions import FIXED_PICKUPS, PARTS
from cards.engine import Game, Rules, Setup, WarError
from cards.engine.game import cut_short
from cards.engine.notation import write_cards
from scripts.support import costly
from scripts.support.student import Program
from tests.checker.asking import explained, searched, truth_about, written


def played(program, seed):
    """A shuffled deal that this program finishes, and its score."""
    luck = random.Random(seed)
    while True:
        deck = luck.sample(program.new_deck(), 52)
        if score := program.play(deck[:26], deck[26:], luck):
            return written([deck[:26], deck[26:]]), score


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(14))
def test_an_independent_program_is_found_from_one_deal(seed):
    luck = random.Random(seed)
    program = Program(*(luck.choice(values) for values in PARTS.values()))
    program = replace(program, pickup=FIXED_PICKUPS[seed % 7], face_down=1 + seed % 5)
    hands, score = played(program, seed)
    search = searched(hands, *score[1:], winner=score.winner)
    fits = [fit.explanation for fit in search.fits if not fit.changes]
    assert truth_about(program) in fits
    assert {Program(*each).play(*_values(hands), luck) for each in fits} == {score}


def _values(hands):
    return [[int(card) for card in hand.split()] for hand in hands]


@pytest.mark.slow
@pytest.mark.parametrize("short", PARTS["short"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_way_of_running_short_is_found_for_any_number_of_players(players, short):
    rules = Rules(players=players, short=short, pickup="high-first")
    deals = ([hand[:5] for hand in Setup(rules=rules, seed=seed).deal()] for seed in range(40))
    games = (cut_short(Setup(rules=rules, hands=deal), 60).play() for deal in deals)
    for game in [game for game in games if game.winner][:12]:
        known = {"pickup": "high-first", "face_down": 3, "repeat_tie": "again"}
        hands = list(map(write_cards, game.deal))
        search = searched(hands, game.battles, game.wars, winner=game.winner.number, **known)
        assert rules in [fit.setup.rules for fit in search.fits]


@pytest.mark.slow
def test_known_rules_that_no_table_covers_are_played():
    rules = Rules.preset("wild", players=3, pickup="loser-first", face_down=2)
    game = Game(Setup(rules=rules, seed=5)).play()
    hands = list(map(write_cards, game.deal))
    search = searched(hands, game.battles, game.wars, winner=game.winner.number, preset="wild")
    assert rules in [fit.setup.rules for fit in search.fits]


@pytest.mark.slow
def test_with_no_exact_fit_the_nearest_comes_first_with_its_game():
    program = Program(pickup="winner-first")
    hands, score = played(program, 3)
    figures = score.battles + 1, score.wars, score.double_wars
    assert "some fit by chance" in explained(hands, *figures).remarks[0]
    answer = explained(hands, *figures, repeat_tie="again", goal=52)
    assert (answer.fits, answer.nearest[0]) == ([], truth_about(program))
    assert Game(answer.findings[0].game).play().battles == score.battles


def test_an_ace_that_loses_is_low_or_meets_a_giant_killer():
    answer = explained(["AH", "2S"], 1, winner=2)
    assert answer.findings[0].words == "“Ranking” is “Ace low”."
    rules = {(rules.ranking, rules.giant_killer) for _, rules in answer.fits}
    assert rules == {("ace-low", False), ("numbers", False), ("ace-high", True)}
    assert not searched(["AH", "2S"], 1, winner=2, ranking="ace-high", giant_killer="off").fits


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        *({"ranking": "ace-low"}, {"giant_killer": True}, {"repeat_tie": "sudden-death"}),
        *({"ranking": "ace-low", "giant_killer": True}, {"goal": 40}, {"max_battles": 25}),
        {"deck": 36, "giant_killer": True},
    ],
    ids=str,
)
def test_a_whole_deck_is_tried_under_the_rules_that_were_not_named(changes):
    def needs(game):
        """Whether each change makes a difference to this game."""
        fewer = (replace(rules, **{name: getattr(Rules(), name)}) for name in changes)
        others = (cut_short(Setup(rules=each, hands=game.deal), 121).play() for each in fewer)
        return all(other.battles != game.battles for other in others)

    rules = Rules(pickup="loser-first", **changes)
    games = (cut_short(Setup(rules=rules, seed=seed), 120).play() for seed in range(200))
    game = next(game for game in games if game.winner and game.double_wars and needs(game))
    hands, counts = list(map(write_cards, game.deal)), (game.battles, game.wars, game.double_wars)
    answer = explained(hands, *counts, winner=game.winner.number, face_down=3)
    assert rules in [each.rules(others) for each, others in answer.fits]
    assert not answer.is_good


def test_rules_that_there_were_no_steps_for_are_owned_up_to():
    answer = explained(["AH", "2S"], 1, winner=2, steps=1000)
    assert "no time to try every house rule" in answer.remarks[-1]


def test_a_wrong_winner_is_no_fit():
    assert searched(["A K", "2 3"], 2, winner=1).fits
    assert not searched(["A K", "2 3"], 2, winner=2).fits


def test_a_deal_that_ends_at_once_says_nothing_of_the_pickup():
    answer = explained(["7H AC", "7S 3C 4C 5C 6C"], 1, 0, winner=2, face_down=3)
    assert answer.findings[0].words == "“Running short” is “The short player loses”."


def test_nor_does_the_nearest_game_if_every_pickup_gives_it():
    assert explained(["A K", "2 3"], 7, winner=2).findings[0].words == "The rules as they are."


def test_a_random_pickup_is_explained_only_where_it_has_no_say():
    search = searched(["7H AC", "7S 3C 4C 5C 6C"], 1, 0, winner=2, pickup="shuffled")
    assert search.fits[0].explanation[:3] == (3, "lose", "shuffled")
    assert (
        "random pickup" in explained(["7H AC", "7S 3C 4C 5C 6C"], 1, pickup="shuffled").remarks[-1]
    )
    with pytest.raises(WarError, match="goes differently each time"):
        searched(["A 2", "3 K"], 9, pickup="won-pile")


def test_an_endless_deal_has_no_fit_and_none_near():
    answer = explained(["2 4", "5 3"], 100, pickup="player1-first", steps=2000)
    assert not answer.fits and "never ends" in answer.remarks[0]


def test_a_very_long_game_stops_when_the_work_runs_out_and_says_so():
    remarks = " ".join(explained(costly.HANDS, limits.MAX_FIGURE, steps=20_000).remarks)
    assert "only to battle 10,000" in remarks and "no time" in remarks


def test_a_deal_that_nothing_fits_guesses_no_cause():
    answer = explained(["10H", "9S"], 1, winner=2)
    assert answer.headline == "No rules that we tried give exactly these."
    assert "bug" not in " ".join(answer.remarks)
