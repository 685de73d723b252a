"""The lines that the docs give students are joined to a game, and must get full marks."""

import re
import shlex

import pytest

from scripts.support.server import ROOT
from tests.marking.classroom import marks, written

pytestmark = pytest.mark.slow

PAGE = (ROOT / "docs" / "marking.md").read_text("utf-8")
LINES = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL))

PYTHON_GAME = """
def play(one, two):
    battles = wars = doubles = 0
    while one and two:
        battles += 1
        pot, depth = [], 0
        while one and two:
            wars, doubles = wars + (depth > 0), doubles + (depth == 2)
            a, b = ([h.pop(0) for _ in h[: 4 if depth else 1]] for h in (one, two))
            pot, depth = pot + a + b, depth + 1
            if a[-1] != b[-1]:
                (one if a[-1] > b[-1] else two).extend(pot)
                break
    return 1 if one else 2 if two else 0, battles, wars, doubles
"""
JAVA_GAME = """
static int lay(List<Integer> hand, List<Integer> pot, int count) {
    while (count-- > 0 && !hand.isEmpty()) pot.add(hand.remove(0));
    return pot.get(pot.size() - 1);
}
static int[] play(List<Integer> one, List<Integer> two) {
    int battles = 0, wars = 0, doubles = 0;
    for (; !one.isEmpty() && !two.isEmpty(); battles++) {
        List<Integer> pot = new ArrayList<>();
        int lead = lay(one, pot, 1) - lay(two, pot, 1);
        for (int depth = 1; lead == 0 && !one.isEmpty() && !two.isEmpty(); depth++, wars++) {
            if (depth == 2) doubles++;
            lead = lay(one, pot, 4) - lay(two, pot, 4);
        }
        if (lead != 0) (lead > 0 ? one : two).addAll(pot);
    }
    return new int[] {!one.isEmpty() ? 1 : !two.isEmpty() ? 2 : 0, battles, wars, doubles};
}
"""
CPP_GAME = """
#include <deque>
using Cards = std::deque<int>;
int lay(Cards& hand, Cards& pot, int count) {
    for (; count-- > 0 && hand.size(); hand.pop_front()) pot.push_back(hand.front());
    return pot.back();
}
Cards play(Cards one, Cards two) {
    int battles = 0, wars = 0, doubles = 0;
    for (; one.size() && two.size(); battles++) {
        Cards pot;
        int lead = lay(one, pot, 1) - lay(two, pot, 1);
        for (int depth = 1; !lead && one.size() && two.size(); depth++, wars++) {
            doubles += depth == 2;
            lead = lay(one, pot, 4) - lay(two, pot, 4);
        }
        if (lead) for (int card : pot) (lead > 0 ? one : two).push_back(card);
    }
    return {one.size() ? 1 : two.size() ? 2 : 0, battles, wars, doubles};
}
"""


def as_in_the_manual(compiler, *arguments):
    """The marks from the manual's command with that compiler."""
    build, run = re.search(rf'--build ("{re.escape(compiler)} .*?") --run (".*?")', PAGE).groups()
    return marks("--build", *shlex.split(build), *arguments, run=shlex.split(run)[0])


def test_python(tmp_path):
    files = written(tmp_path, {"war": PYTHON_GAME + LINES["python"]})
    assert marks("--jokers", *files)["war"]["failures"] == []


def test_java_of_several_files_and_classes(tmp_path):
    game = JAVA_GAME.replace(
        "int battles = 0", "int battles = Zero.VALUE + Suit.SPADE.length() - 1"
    )
    (tmp_path / "War.java").write_text(
        'import java.util.*;\nclass Suit { static String SPADE = "♠"; }\n'
        f"public class War {{\n{game}{LINES['java']}}}",
        "utf-8",
    )
    (tmp_path / "Zero.java").write_text("class Zero { static int VALUE = 0; }")
    assert as_in_the_manual("javac", "--jokers", tmp_path / "War.java")["War"]["failures"] == []
    assert list(tmp_path.glob("*.class")) == []


def test_the_hint_has_the_compilers_message(tmp_path):
    (tmp_path / "War.java").write_text("class War {\n int x = 1\n}")
    mark = as_in_the_manual("javac", tmp_path / "War.java")["War"]
    assert mark["passed"] == 0
    assert "War.java:2: error: ';' expected" in mark["explanation"]


def test_cpp(tmp_path):
    (tmp_path / "war.cpp").write_text(CPP_GAME + LINES["cpp"])
    assert as_in_the_manual("g++", "--jokers", tmp_path / "war.cpp")["war"]["failures"] == []
