"""Sound programs pass, and a program with one bug fails with a hint that is true of it."""

import re

import pytest

from tests.marking.classroom import SOUND, edited, marks, written

pytestmark = pytest.mark.slow

# A sound program, a piece of it, the slip that takes its place, and what the hint must say.
# fmt: off
BUGS = {
    "drops_face_down": (
        "lists", "pot.append(hand.pop(0))", "hand.pop(0)", "face-down cards are lost"),
    "drops_losers_card": (
        "objects", "+= left + right", "+= left if taker is ann else right",
        "loser's cards are lost"),
    "drops_own_card": (
        "objects", "+= left + right", "+= right if taker is ann else left",
        "winner's own cards are lost"),
    "drops_tied_cards": (
        "recursive", "pot + up + down", "pot + down", "two cards of a war are lost"),
    "drops_pot_in_double_war": (
        "recursive", "pot + up + down", "up + down", "lost in a double war"),
    "drops_whole_pot": (
        "lists", "pot += [a, b]", "pot = [a, b]", "gets only two cards"),
    "doubles_tied_cards": (
        "lists", "depth += 1", "depth += 1; pot += [a, b] * (depth == 1)",
        "two cards of a war are given to the winner twice"),
    "doubles_pot_in_double_war": (
        "recursive", "pot + up + down", "pot + pot + up + down", "twice in a double war"),
    "keeps_the_pot": (
        "lists", "pot = [a, b]", "pot = [a, b] + (pot if battles > 1 else [])[:200]",
        "given out again"),
    "won_cards_on_top": (
        "recursive", "hands[up.index(max(up))] +=", "hands[up.index(max(up))][:0] =",
        "on top of the stack"),
    "ranks_as_text": (
        "lists", "RANKS.index(card[:-1])", "card[:-1]", "compared as text"),
    "ten_read_as_one": (
        "lists", "RANKS.index(card[:-1])", '"123456789JQKA".index(card[0])', "10 is read as a 1"),
    "copies_first_card": ("lists", "pot = [a, b]", "pot = [a, a]", "player 1's card twice"),
    "copies_best_card": ("lists", "pot = [a, b]", "pot = [max(a, b)] * 2", "own card twice"),
    "drops_cards_in_third_war": (
        "lists", "random.shuffle(pot)", "pot = pot[2 * (depth > 2):]", "cards of three wars"),
    "ace_low": (
        "objects", '"23456789TJQKA"', '"A23456789TJQK"', "(?i)ace.* low"),
    "two_cards_down": (
        "recursive", "min(3, len", "min(2, len", r"(?i)face.down.*\b2\b|\b2\b.*face.down"),
    "ties_go_to_player_2": (
        "stops_at_52", "while value(mine[-1]) == value(yours[-1]):", "while False:",
        "a tie goes to player 2"),
    "only_one_war": (
        "stops_at_52", "while value(mine[-1]) ==", "if value(mine[-1]) ==",
        "a tie in a war goes to player 2"),
    "crashes_when_short": (
        "lists", "range(min(3, len(hand) - 1))", "range(3)", "breaks when a player is short"),
    "crashes_with_no_card": (
        "recursive", "if not all(hands):", "if False:", "ties with their last card"),
    "counts_from_one": (
        "strings", '{"battles": 0,', '{"battles": 1,', "one battle too many"),
    "counts_a_war_for_each_player": (
        "strings", 'score["wars"] += 1', 'score["wars"] += 2', "war is counted twice"),
    "never_counts_double_wars": (
        "strings", "laid == 9", "laid == 8", "double wars are not counted"),
    "names_the_loser": (
        "objects", "1 if ann else 2 if bob", "2 if ann else 1 if bob", "loser is named"),
}
# fmt: on


@pytest.fixture(scope="module")
def buggy_class(tmp_path_factory):
    sources = {name: edited(*bug[:3]) for name, bug in BUGS.items()}
    return marks("--seed", 5, *written(tmp_path_factory.mktemp("class"), sources))


@pytest.mark.parametrize("name", BUGS)
def test_a_bug_fails_with_a_hint_that_names_it(buggy_class, name):
    mark = buggy_class[name]
    assert mark["passed"] == mark["total"] - len(mark["failures"]) < mark["total"]
    assert re.search(BUGS[name][3], mark["explanation"]), mark["explanation"]


@pytest.mark.parametrize("seed", [0, 5])
def test_sound_programs_pass_whatever_their_style(seed):
    flips = SOUND / "counts_flips.py"
    found = marks("--seed", seed, *(set(SOUND.glob("*.py")) - {flips}))
    found |= marks("--seed", seed, "--counting", "flips", flips)
    assert len(found) == 6
    for name, mark in found.items():
        assert (name, mark["failures"], mark["explanation"]) == (name, [], None)
        assert mark["passed"] == mark["total"] >= 10


def test_another_way_of_counting_is_named_and_not_called_a_bug():
    hint = marks("--seed", 1, SOUND / "counts_flips.py")["counts_flips"]["explanation"]
    assert "no bug" in hint


def test_the_assignments_rules_are_those_that_are_marked(tmp_path):
    files = written(tmp_path, {"one_down": edited("lists", "min(3,", "min(1,")})
    found = marks("--seed", 1, "--face-down", 1, *files, SOUND / "lists.py")
    assert found["one_down"]["failures"] == []
    assert found["lists"]["failures"]
