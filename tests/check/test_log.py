import html
import re
import subprocess
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cards.limits import MAX_LOG_BYTES
from tests.check import logging_program as program
from tests.check.logging_program import printed
from tests.pages import filled_in, text_of

LOG = "/check/log/"
ROUND = "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH"
SIDE_PILE = (
    f"@war {ROUND} {ROUND.replace('H', 'S')} + | 3C 2C {ROUND.replace('H', 'C')[6:]} "
    f"{ROUND.replace('H', 'D')} +\n"
)
SIDE_PILE += SIDE_PILE.replace("2H ", "").replace("3C ", "").replace("+ |", "+ 2H 3C |")
FAULTY = {
    "cards": (printed(1, program.LOSES_FACE_DOWN), {}, "vanished"),
    "no suits": (printed(1, program.LOSES_FACE_DOWN, program.NO_SUITS), {}, "vanished"),
    "count": (printed(1, program.MISCOUNTS), {}, "The count of wars is"),
    "deal": (printed(1, program.NO_CLUBS), {}, "should have 52"),
    "side pile": (SIDE_PILE, {}, "On the side pile"),
    "rules": (
        printed(1, program.ONE_FACE_DOWN, program.MISCOUNTS),
        {"face-down": "1", "count-wars": "tied-battles"},
        "The count of wars is",
    ),
}


def upload(client, data, **more):
    return client.post(LOG, {"file": SimpleUploadedFile("log.txt", data), **more})


def link_of(client, log, **chosen):
    return client.post(LOG, {"log": log, **chosen}).context["share"].path


def test_a_right_log_has_its_first_position_shown_back_and_no_link(client):
    log = printed(2)
    page = client.post(LOG, {"log": log})
    assert "The log is right" in text_of(page) and "teacher</h2>" not in page.text
    assert re.findall(r'cards\.svg[^#"]*#(\w+)', page.text) == re.findall(r"'(\w+)'", log)[:52]
    assert not filled_in(page)["log"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_goes_before_the_box(client, encoding):
    page = upload(client, printed(1).encode(encoding), log="Something else")
    assert "The log is right" in text_of(page)


def test_the_rules_in_the_address_fill_the_form_in(client):
    form = filled_in(client.get(f"{LOG}?face-down=1")) | {"log": printed(2, program.ONE_FACE_DOWN)}
    assert client.post(LOG, form).context["answer"]["is_good"]
    assert "only by other rules" in text_of(client.post(LOG, {"log": form["log"]}))


def test_the_order_of_picking_up_matters_only_if_it_is_chosen(client):
    page = client.post(LOG, {"log": printed(1), "pickup": "winner-first"})
    assert not page.context["answer"]["is_good"]


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({"log": " "}, "Paste what your program printed"),
        ({"log": "<b>Player 1 wins"}, "has no line like"),
        ({"log": "@war 2 3 4"}, "must have two hands"),
        ({"log": "@war 2 | 3", "players": "3"}, "two players"),
    ],
)
def test_a_log_that_cannot_be_read_stays_in_the_box(client, sent, message):
    page = client.post(LOG, sent)
    assert message in text_of(page) and filled_in(page)["log"] == sent["log"].strip()


@pytest.mark.parametrize("size", [MAX_LOG_BYTES + 1, 2 * MAX_LOG_BYTES])
def test_a_file_that_is_too_large_is_refused(client, size):
    assert "at most 16 MB" in text_of(upload(client, b"x" * size))


@pytest.mark.parametrize("name", FAULTY)
def test_a_short_link_shows_the_same_fault(client, name):
    log, chosen, words = FAULTY[name]
    page = client.post(LOG, {"log": log, **chosen})
    link = page.context["share"].path
    opened = client.get(link)
    assert len(link) < 250
    assert words in text_of(page) and words in text_of(opened)
    for part in ("before", "expected", "after"):
        assert opened.context[part] == page.context[part]
    assert set(opened.context["answer"]["remarks"]) <= set(page.context["answer"]["remarks"])
    assert opened.context["answer"]["headline"] == page.context["answer"]["headline"]


def test_a_link_that_was_cut_short_shows_no_battle(client):
    link = link_of(client, FAULTY["cards"][0])
    assert client.get(f"{link}).").status_code == 200
    for length in range(len(f"{LOG}?check="), len(link), 7):
        assert "looks incomplete" in text_of(client.get(link[:length]))


@pytest.mark.parametrize(
    "query",
    [
        "before=a-b",
        "at=1.1.1&before=a!-b",
        "at=1.1.1&before=a-b-c",
        "at=1.1.1&before=a.b.c-d",
        "at=1.1.1&before=a-b&end=x",
        "at=1.1.1&before=a-b&face-down=9",
        "at=1.1.1&before=a-b&v=2",
        f"at=1.1.1&before=a-{'b' * 60}&after=a-b",
    ],
)
def test_a_link_with_no_battle_in_it_is_refused(client, query):
    assert client.get(f"{LOG}?{query}").status_code == 400


# In each of these, player 1 wins every battle. {0} and {1} are the page's two lines.
PYTHON = """
deck = [rank for rank in range(14, 1, -1) for _ in range(4)]
a, b, winner, battles, wars, double_wars = deck[:26], deck[26:], 1, 0, 0, 0
while b:
    {0}
    a += [a.pop(0), b.pop(0)]
    battles += 1
{1}
"""
JAVA = """
import java.util.*;
class War {{ public static void main(String[] args) {{
    Deque<Integer> a = new ArrayDeque<>(), b = new ArrayDeque<>();
    for (int i = 0; i < 52; i++) (i < 26 ? a : b).add(14 - i / 4);
    int winner = 1, battles = 0, wars = 0, doubleWars = 0;
    for (; !b.isEmpty(); battles++) {{ {0} a.add(a.poll()); a.add(b.poll()); }}
    {1}
}} }}
"""
CPP = """
#include <deque>
#include <iostream>
int main() {{
    std::deque<int> a, b;
    for (int i = 0; i < 52; i++) (i < 26 ? a : b).push_back(14 - i / 4);
    int winner = 1, battles = 0, wars = 0, doubleWars = 0;
    for (; !b.empty(); battles++) {{
        {0}
        a.push_back(a.front()); a.push_back(b.front()); a.pop_front(); b.pop_front();
    }}
    {1}
}}
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "source", "name", "commands"),
    [
        ("python", PYTHON, "war.py", [[sys.executable, "war.py"]]),
        ("java", JAVA, "War.java", [["java", "War.java"]]),
        ("cpp", CPP, "war.cpp", [["g++", "war.cpp", "-o", "war"], ["./war"]]),
    ],
    ids=["python", "java", "cpp"],
)
def test_the_two_lines_print_a_right_log(client, tmp_path, language, source, name, commands):
    (lines,) = re.findall(rf'<pre id="{language}">(.*?)</pre>', client.get(LOG).text, re.S)
    (tmp_path / name).write_text(source.format(*html.unescape(lines).split("\n\n")))
    for command in commands:
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120, check=True)
    assert "The log is right: 26 battles in 1 game" in text_of(upload(client, done.stdout))
