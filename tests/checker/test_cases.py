import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, count, product

import pytest

from cards.checker.cases import cases_for
from cards.checker.counting import result_of
from cards.checker.questions import FIXED_PICKUPS
from cards.engine import Game, Rules
from cards.engine.options import OPTION_NAMED, PRESETS
from cards.engine.rules import RANDOM_PICKUPS, cards_dealt, new_cards
from scripts.support.student import Program

SHORTS = [choice.value for choice in OPTION_NAMED["short"].choices]
PICKUPS = [*RANDOM_PICKUPS, *FIXED_PICKUPS]


def failed_by(program, rules):
    def score(case):
        hands = ([card.value for card in hand] for hand in case.setup.hands)
        return program.play(*hands, random.Random(1))

    return [case.tests for case in cases_for(rules) if score(case) != case.result()]


@pytest.mark.parametrize(("face_down", "short"), list(product(range(6), SHORTS)))
def test_a_right_program_passes_whatever_its_pickup(face_down, short):
    rules = Rules(face_down=face_down, short=short)
    assert len(cases_for(rules)) >= 12
    for pickup in PICKUPS:
        assert failed_by(Program(face_down, short, pickup), rules) == []


@pytest.mark.parametrize("face_down", [1, 3])
def test_every_way_of_running_short_is_told_from_every_other(face_down):
    for right, wrong in combinations(SHORTS, 2):
        assert failed_by(Program(face_down, wrong), Rules(face_down=face_down, short=right))


@pytest.mark.parametrize("right", FIXED_PICKUPS)
def test_with_a_fixed_pickup_only_that_one_passes(right):
    failures = {
        each: failed_by(Program(pickup=each), Rules(pickup=right)) for each in FIXED_PICKUPS
    }
    assert [each for each, failed in failures.items() if not failed] == [right]
    assert all("right order" in tests for failed in failures.values() for tests in failed)


def random_rules(seed):
    luck = random.Random(seed)
    return Rules.preset(
        luck.choice(list(PRESETS)),
        players=luck.choice([2, 2, 3, 4]),
        face_down=luck.randrange(6),
        short=luck.choice(SHORTS),
        jokers=luck.random() < 0.3,
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_deals_are_whole_decks_that_hold_under_every_pickup(seed):
    rules = random_rules(seed)
    cases = cases_for(rules, seed=seed)
    assert len(cases) >= 12
    for case in cases:
        cards = Counter(card for hand in case.setup.hands for card in hand)
        assert cards <= Counter(new_cards(rules)) and cards.total() == cards_dealt(rules)
        for pickup in PICKUPS:
            setup = replace(case.setup, rules=replace(rules, pickup=pickup), seed=seed)
            assert result_of(Game(setup)) == case.result()


def test_a_seed_changes_the_answers_and_keeps_what_is_tested():
    drawn = [cases_for(Rules(), seed=seed) for seed in range(20)]
    assert len({tuple(case.result() for case in cases) for cases in drawn}) == 20
    assert len({tuple(case.tests for case in cases) for cases in drawn}) == 1


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("change", [-1, 1])
@pytest.mark.parametrize(("wars", "nth"), [(0, 1), (1, 1), (1, 2), (2, 1)])
def test_one_card_lost_or_doubled_changes_the_battles(seed, seat, change, wars, nth):
    def battles(case):
        seen = count(1)

        class Careless(Program):
            def picked_up(self, flips, taker, luck):
                cards = super().picked_up(flips, taker, luck)
                if taker != seat or len(flips) != wars + 1 or next(seen) != nth:
                    return cards
                return [*cards, flips[0][0][0]] if change > 0 else cards[1:]

        hands = ([card.value for card in hand] for hand in case.setup.hands)
        return Careless(pickup="player1-first").play(*hands, random.Random(1)).battles

    cases = cases_for(Rules(), seed=seed)
    assert any(battles(case) == case.result().battles + change for case in cases)


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        (Rules(goal=40), "reaches the goal."),
        (Rules(max_battles=25), "its last battle"),
        (Rules(jokers=True), "Two jokers tie"),
        (Rules(players=3), "Three who tie"),
    ],
)
def test_a_house_rule_brings_its_own_deal(rules, named):
    assert any(named in case.tests for case in cases_for(rules))


@pytest.mark.parametrize("rules", [Rules(), Rules(face_down=5), Rules(goal=40)])
def test_a_player_is_said_to_lose_their_cards_only_if_they_do(rules):
    for case in cases_for(rules):
        if "takes all the cards" in case.tests:
            taker = Game(case.setup).play().players[int(case.tests.split()[1]) - 1]
            assert case.tests.endswith("loses them one by one.") == (taker.held == 0)
