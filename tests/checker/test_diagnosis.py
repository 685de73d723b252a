import random
from dataclasses import replace

import pytest

from cards.checker.bugs import BUGS, play_with_bug
from cards.checker.cases import cases_for
from cards.checker.counting import (
    COUNTINGS,
    OUR_COUNTING,
    WAYS_IN_WORDS,
    Counting,
    Result,
    read_counting,
    result_of,
)
from cards.checker.diagnosis import UNKNOWN, diagnose
from cards.checker.program import NO_BUG
from cards.engine import Game, Rules, Setup, WarError
from scripts.support.student import Program

pytestmark = pytest.mark.slow

HANDFUL = [case for case in cases_for(Rules()) if case.is_essential]


def diagnosis_of(play, cases=HANDFUL):
    return diagnose(Rules(), OUR_COUNTING, [(case, play(case.setup)) for case in cases])


def student(program):
    def play(setup):
        hands = ([card.value for card in hand] for hand in setup.hands)
        return Result(*program.play(*hands, random.Random(1)))

    return play


def under(setup, **rules):
    return replace(setup, rules=Rules(**rules), seed=5)


@pytest.mark.parametrize("short", ["last-card", "last-card-stays", "both-shorten", "lose", "draw"])
def test_the_model_with_no_bug_plays_as_the_engine_does(short):
    for game in range(1, 19):
        rules = Rules(short=short, pickup="winner-first", max_battles=300)
        setup, counting = Setup(rules=rules, seed=1, game=game), COUNTINGS[game - 1]
        assert play_with_bug(setup, NO_BUG, counting) == result_of(Game(setup), counting)


def test_right_results_need_no_diagnosis():
    assert diagnosis_of(student(Program())).sentence is None


@pytest.mark.parametrize("name", [name for name in BUGS if name != "won-cards-on-top"])
def test_each_bug_is_named_from_the_handful(name):
    found = diagnosis_of(lambda setup: play_with_bug(under(setup), BUGS[name]))
    assert found.bugs == (BUGS[name],)
    assert play_with_bug(under(found.case.setup), BUGS[name]) != found.case.result()


@pytest.mark.parametrize(
    "rules",
    [{"face_down": down} for down in (0, 1, 2, 4, 5)]
    + [{"short": short} for short in ("last-card-stays", "both-shorten", "lose", "draw")]
    + [{"ranking": "ace-low"}, {"repeat_tie": "sudden-death"}, {"face_down": 1, "short": "lose"}],
    ids=str,
)
def test_house_rules_are_named_and_are_no_bug(rules):
    found = diagnosis_of(lambda setup: result_of(Game(under(setup, **rules))))
    assert not found.bugs and found.headline.count("the rule for") == len(rules)


@pytest.mark.parametrize("counting", COUNTINGS[1::2], ids="-".join)
def test_each_way_of_counting_is_named(counting):
    found = diagnosis_of(student(Program(**counting._asdict())))
    named = {way for way, words in WAYS_IN_WORDS.items() if words in found.headline}
    assert not found.bugs and named == set(counting) - set(OUR_COUNTING)


def test_won_cards_on_top_are_named_unless_a_shuffle_leaves_every_result_to_luck():
    bug = BUGS["won-cards-on-top"]
    in_order = diagnosis_of(lambda setup: play_with_bug(under(setup, pickup="winner-first"), bug))
    assert in_order.bugs == (bug,)
    shuffled = diagnosis_of(lambda setup: play_with_bug(under(setup), bug))
    assert shuffled.headline == UNKNOWN or shuffled.bugs == (bug,)


def test_a_bug_is_found_beside_a_house_rule_and_a_way_of_counting():
    bug = BUGS["loses-pot-in-double-war"]
    found = diagnosis_of(lambda s: play_with_bug(under(s, short="lose"), bug, Counting("flips")))
    assert found.bugs == (bug,)
    assert "Running short" in found.headline and WAYS_IN_WORDS["flips"] in found.headline


@pytest.mark.parametrize("second", ["wars-counted-twice", "one-battle-too-many", "wrong-winner"])
@pytest.mark.parametrize("first", ["loses-face-down", "ranks-as-text", "pot-not-cleared"])
def test_two_bugs_are_not_put_down_to_anything_else(first, second):
    both = replace(BUGS[first], prints=BUGS[second].prints)
    found = diagnosis_of(lambda setup: play_with_bug(setup, both))
    assert found.headline == UNKNOWN or {bug.name for bug in found.bugs} in ({first}, {second})


def test_an_unknown_bug_is_described_and_not_named():
    found = diagnosis_of(lambda setup: result_of(Game(setup))._replace(double_wars=7))
    assert found.headline == UNKNOWN
    assert "double wars is 7 in place of 0" in found.advice


def test_ways_of_counting_are_read_in_any_order_and_wrong_ones_are_refused():
    assert read_counting("ties, Flips") == Counting("flips", "ties")
    with pytest.raises(WarError, match="rounds"):
        read_counting("rounds")
    with pytest.raises(WarError, match="choose one"):
        read_counting("ties,tied-battles")


@pytest.mark.parametrize("values", [{11: 12, 12: 11}, {12: 13, 13: 12}, {11: 10, 12: 10, 13: 10}])
def test_the_handful_shows_picture_cards_in_the_wrong_order(values):
    def play(setup):
        hands = ([values.get(card.value, card.value) for card in hand] for hand in setup.hands)
        return Result(*Program().play(*hands, random.Random(1)))

    found = diagnosis_of(play)
    assert found.case.tests == "Each rank beats the one below it." and not found.bugs
