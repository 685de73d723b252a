"""The lines that the docs give students are joined to a game, and must get full marks."""

import re
import subprocess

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


def assert_full_marks(found):
    (mark,) = found.values()
    assert (mark["failures"], mark["passed"]) == ([], mark["total"])


def test_python(tmp_path):
    assert_full_marks(
        marks("--seed", 1, *written(tmp_path, {"war": PYTHON_GAME + LINES["python"]}))
    )


def test_java(tmp_path):
    source = tmp_path / "War.java"
    source.write_text(f"import java.util.*;\nclass War {{\n{JAVA_GAME}{LINES['java']}}}")
    subprocess.run(["javac", source], check=True, timeout=200)
    assert_full_marks(marks("--seed", 1, tmp_path, run="java -cp {} War"))


def test_cpp(tmp_path):
    (tmp_path / "war.cpp").write_text(CPP_GAME + LINES["cpp"])
    subprocess.run(["g++", "war.cpp", "-o", "war"], cwd=tmp_path, check=True, timeout=200)
    assert_full_marks(marks("--seed", 1, tmp_path / "war", run="{}"))
