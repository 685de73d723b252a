"""Who gets full marks, on games of their own and on test deals."""

from decimal import Decimal

import pytest

from cards.marking.output import not_printed
from tests.marking import students
from tests.marking.classroom import PYTHON, marks, run_mark, written
from tests.marking.students import LISTS, OBJECTS, SLICES, program

COUNTS_LAST_TIE = program(
    LISTS,
    "0, battles, wars, doubles",
    "0, battles, wars + 1, doubles + (depth == 1)",
)
# Under this pickup some games never end, and the program gives those up.
LOOPS = students.edited(
    program(LISTS, "        random.shuffle(pot)\n", "        if battles == 3000: return 0, 3000\n"),
    "zip(*results)",
    "zip(*(each for each in results if each[2:]))",
)
# This one gives up every long game, though each would have ended.
GIVES_UP = students.edited(
    program(LISTS, "shuffle(pot)\n", "shuffle(pot)\n        if battles == 500: return 0, 500\n"),
    "zip(*results)",
    "zip(*(each for each in results if each[2:]))",
)


@pytest.mark.slow
def test_a_game_given_up_at_a_limit_is_left_out_but_a_log_must_not_break_off(tmp_path):
    cut = program(LISTS, 'print("@war end"', 'game < 40 and print("@war end"')
    found = marks("--games", 40, *written(tmp_path, {"gives_up": GIVES_UP, "cut": cut}))
    assert (found["gives_up"]["passed"], found["cut"]["passed"]) == (8, 0)
    assert 'Game 40 has no whole "@war end"' in found["cut"]["explanation"]


@pytest.mark.slow
def test_sound_programs_get_full_marks_for_their_own_games(tmp_path):
    sources = students.SOUND | {"counts_last_tie": COUNTS_LAST_TIE, "loops": LOOPS}
    found = marks("--games", 12, *written(tmp_path, sources))
    hints = {name: (mark["passed"], mark["explanation"]) for name, mark in found.items()}
    assert hints == dict.fromkeys(sources, (8, None))


# The program, its mark, and a part of its hint.
WRONG = {
    "min_for_max": (program(SLICES, "max(battles)", "min(battles)"), 7, "the most battles ("),
    "divides_badly": (program(LISTS, "len(counts)", "(len(counts) + 1)"), 5, "average battles ("),
    "deck_of_48": (students.FAULTY_PLAY["deck_of_48"], 0, "the deal of game 1"),
    "copies_a_card": (students.FAULTY_PLAY["copies_a_card"], 0, "of game 1"),
    "other_rules": (program(LISTS, "min(3, len", "min(1, len"), 0, "other rules"),
    "one_game_short": (program(LISTS, "[1]) + 1)", "[1]))"), 0, "logged 4 games, not 5"),
    "no_log": ("print(270.5, 16.2, 1.0, 900, 40, 50, 2)", 0, "no log"),
    "crashes_at_last": (program(LISTS, "zip(*results)", "1 / 0"), 1, "ZeroDivisionError"),
    "floods": ("while True: print('x' * 9999)", 0, "printed over 12,000,000 bytes"),
}


@pytest.mark.slow
def test_a_wrong_log_or_statistic_costs_marks(tmp_path):
    files = written(tmp_path, {name: source for name, (source, _, _) in WRONG.items()})
    found = marks("--games", 5, *files)
    for name, (_, passed, said) in WRONG.items():
        assert (name, found[name]["passed"], len(found[name]["failures"])) == (
            name,
            passed,
            8 - passed,
        )
        assert said in found[name]["explanation"]


@pytest.mark.slow
def test_a_pickup_is_held_to_only_if_it_is_named(tmp_path):
    files = written(tmp_path, {"mixed": program(LISTS), "fixed": program(OBJECTS)})
    found = marks("--games", 2, "--pickup", "winner-first", *files)
    assert (found["mixed"]["passed"], found["fixed"]["passed"]) == (0, 8)


@pytest.mark.slow
def test_the_time_allowed_grows_with_the_games(tmp_path):
    files = written(tmp_path, {"hangs": "import time; time.sleep(99)"})
    text = run_mark("--games", 50, "--timeout", 0.1, "--run", PYTHON, *files)
    assert "Hint:     It did not end within 0.5 s." in text


@pytest.mark.slow
@pytest.mark.parametrize("counting", ["wars", "ties"])
def test_a_tie_that_ends_a_test_deal_counts_either_way(tmp_path, counting):
    files = written(tmp_path, {"counts": COUNTS_LAST_TIE, "does_not": program(LISTS)})
    found = marks("--counting", counting, *files)
    assert [mark["failures"] for mark in found.values()] == [[], []]


@pytest.mark.slow
def test_on_test_deals_a_log_gets_the_referees_words(tmp_path):
    names = ("forgets_side_pile_in_a_war", "drops_face_down_cards", "copies_a_card")
    sources = {name: students.FAULTY_PLAY[name] for name in names}
    forgets, drops, copies = marks("--seed", 1, *written(tmp_path, sources)).values()
    assert any("with cards that they won" in failure["tests"] for failure in forgets["failures"])
    assert "vanished" in drops["explanation"]
    assert "doubled" in copies["explanation"]
    assert copies["passed"] < copies["total"]


@pytest.mark.slow
def test_a_sound_log_costs_nothing_on_test_deals(tmp_path):
    found = marks("--seed", 1, *written(tmp_path, students.SOUND))
    assert [mark["explanation"] for mark in found.values()] == [None] * len(students.SOUND)


@pytest.mark.parametrize(
    ("value", "text", "is_found"),
    [
        ("1234.5678", "Average: 1,234.57.", True),
        ("1234.5678", "Moyenne : 1 234,57", True),
        ("1234.5678", "Schnitt 1.234,6", True),
        ("1234.5678", "avg=1234", True),
        ("1234.5678", "1.2346e+03", True),
        ("1234.5678", "1234.55", False),
        ("1.15", "Player 1", False),
        ("0.85", "doubles .85", True),
        ("270", "270.0", True),
        ("270", "270.4", False),
        ("270", "@war 2 | 3\n@war end 1 270", False),
        ("270", "@war 2 | 3\nRound 270\n@war 2 | 3\n@war end 1", False),
        ("270", "270\n@war 2 | 3\n@war end 1", True),
    ],
)
def test_a_statistic_is_found_to_the_digits_printed(value, text, is_found):
    assert bool(not_printed({"it": Decimal(value)}, text)) != is_found
