"""The README's examples are run, and must give what it shows."""

import doctest
import re
import shlex

import pytest

from scripts.support.server import ROOT, manage

README = ROOT / "README.md"
EXAMPLES = re.findall(
    r"^\$ python manage\.py (.*)\n((?:(?!\$|```).*\n)*)", README.read_text("utf-8"), re.M
)


@pytest.mark.slow
@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[each[0] for each in EXAMPLES])
def test_each_command_prints_what_is_shown(command, shown):
    printed = manage(*shlex.split(command)).stdout
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_the_python_example_runs():
    result = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0, len(EXAMPLES) > 0) == (0, True, True)


@pytest.mark.parametrize("page", [README, *(ROOT / "docs").glob("*.md")], ids=lambda p: p.name)
def test_every_link_between_the_docs_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
