"""The page on Tactics says what the library does."""

import doctest
import re
from dataclasses import fields

from cards import tactics
from scripts.support.server import ROOT

PAGE = (ROOT / "docs" / "tactics.md").read_text(encoding="utf-8")


def test_the_examples_give_what_they_show():
    examples = "".join(re.findall(r"```pycon\n(.*?)```", PAGE, re.S))
    test = doctest.DocTestParser().get_doctest(examples, {}, "tactics.md", None, None)
    result = doctest.DocTestRunner().run(test)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_every_public_name_is_described():
    records = (tactics.View, tactics.Move, tactics.Pair, tactics.Score)
    names = [*tactics.__all__, *(field.name for record in records for field in fields(record))]
    assert [name for name in names if f"`{name}" not in PAGE] == []
