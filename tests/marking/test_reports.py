import csv
import io
import re

import pytest

from tests.commands.running import output, refused
from tests.marking.classroom import PYTHON, SOUND, marks, run_mark, written

pytestmark = pytest.mark.slow

WRONG = "print(2, 999, 0, 0)"


def test_a_failure_shows_the_deal_both_results_and_a_hint(tmp_path):
    files = [SOUND / "strings.py", *written(tmp_path, {"wrong": WRONG})]
    text = run_mark("--run", PYTHON, *files)
    seed = re.search(r"seed (\d+)\.", text)[1]
    mark = marks("--seed", seed, files[1])["wrong"]
    failure, total = mark["failures"][0], mark["total"]
    one, two = map(" ".join, failure["deal"])
    expected = "Winner: player {winner}. Battles: {battles}. Wars: 0. Double wars: 0."
    assert text.splitlines()[2:] == [
        f"ok   {total} of {total}  {files[0]}",
        f"FAIL  0 of {total}  {files[1]}",
        f"     Tests:    {failure['tests']}",
        f'     Deal:     "{one}" "{two}"',
        f"     Expected: {expected.format(**failure['expected'])}",
        "     Got:      Winner: player 2. Battles: 999. Wars: 0. Double wars: 0.",
        f"     Hint:     {mark['explanation']}",
    ]
    assert failure["got"] == {"winner": 2, "battles": 999, "wars": 0, "double_wars": 0}


def test_each_marking_draws_new_deals_and_reports_its_seed():
    first, second = marks("absent")["absent"], marks("absent")["absent"]
    assert first["failures"] != second["failures"]
    assert marks("--seed", first["seed"], "absent")["absent"] == first


def test_a_files_name_stays_text(tmp_path, monkeypatch):
    names = ["=1+1", "-c", 'a "b", {} $c', "x\x1b[2J\ny\udcff"]
    shown = ["'=1+1.py", "'-c.py", 'a "b", {} $c.py', "x?[2J?y?.py"]
    files = written(tmp_path, dict.fromkeys(names, (SOUND / "strings.py").read_text()))
    monkeypatch.chdir(tmp_path)
    given = ("--run", PYTHON, "--seed", 7, "--", *(file.name for file in files))
    rows = list(csv.DictReader(io.StringIO(run_mark("--format", "csv", *given))))
    assert [row["program"] for row in rows] == shown
    assert {(row["passed"] == row["total"], row["seed"]) for row in rows} == {(True, "7")}
    assert run_mark("--run", PYTHON, files[-1].name).endswith(f"  {shown[-1]}\n")


def test_a_csv_with_accents_tells_excel_that_it_is_utf_8():
    assert run_mark("--format", "csv", "Zoë").startswith("\N{BOM}program,passed")
    assert run_mark("--format", "csv", "Zoe").startswith("program,passed")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--run", "python"], "needs {}"),
        (["--run", "python '{}"], "no closing quotation"),
        (["--run", "pyhton {}"], '"pyhton", but there is no such command'),
        (["--timeout", "0"], "above 0"),
        (["--timeout", "nan"], "above 0"),
        (["--games", "0"], "at least 1"),
        (["--games", "1001"], "at most 1,000"),
        (["--games", "5", "--players", "3"], "two players"),
        (["--build", "jvac *.java"], '--build starts with "jvac"'),
        (["--seed", "x"], "The seed"),
        (["--counting", "flops"], "flops"),
    ],
)
def test_a_mistake_is_refused_before_any_program_runs(arguments, message):
    assert message in refused("mark", *arguments, "ann.py")


def test_the_help_says_whose_rights_the_programs_have():
    assert "with your rights" in " ".join(output("mark", "--help").split())
