"""Picking the number of games and the averages out of a program's printed statistics."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from cards.engine import WarError
from cards.engine.errors import quoted
from cards.engine.reader.rows import INVISIBLE
from cards.limits import MAX_STATISTICS_LENGTH

from .questions import NOUNS

_LONGEST_CLAUSE = 200  # Characters. Anything longer is not a statistic.

_NUMBER = r"(?<![\w.,])-?(?:\d+(?:[.,]\d+)*|\.\d+)(?:e[-+]?\d+)?(?![.,]?\d| ?%)"
_GAMES = r"(?:games|simulations|trials|runs|iterations)"
_NUMBER_OF_GAMES = re.compile(
    rf"({_NUMBER}[km]?) (?:\w+ )?{_GAMES}\b"
    rf"|^\W*(?:(?:enter|the|how|many|total|number|num|no|n|of)\W+)*{_GAMES}"
    rf"(?: played| simulated| run| to play| to simulate| to run)?\W*?({_NUMBER})"
)
_NOUN_OR_NUMBER = re.compile(
    r"\b(?:(?P<double_wars>(?:(?:double|dbl)[ -]?|2-)wars?)|(?P<wars>wars?|ties)"
    r"|(?P<battles>battles?|rounds?|turns?|flips|hands|moves|tricks|game length))\b"
    rf"|(?P<number>{_NUMBER})"
)
_AN_AVERAGE = re.compile(r"\b(averages?|avg|ave|mean|per game)\b")
_SOMETHING_ELSE = re.compile(
    r"\b(max\w*|min\w*|most|least|fewest|longest|shortest|highest|lowest|deepest|median|mode"
    r"|std\w*|sd|deviation|variance|percent\w*|triple|single|[13-9]-wars?|wins?|won|draws?|seconds|time"
    r"|(per|between) (battle|round|turn|war|second)s?"
    r"|games with(out| an?| no| any)? (double )?wars?|player ?\d\W+[\d,]+ games)\b"
)
# Made in this order, these leave each figure beside its label.
_TIDYING = (
    (r"(?m)^\d\d?[.)] ", ""),  # The numbers of a list.
    (r"np\.\w{1,9}\(([^()]*)\)", r"\1"),  # How NumPy shows a number in a dictionary.
    (r"\(([^()\n]*)\)(?= ?[:=])", r"\1"),  # Battles (per game): 190.
    # Battles: min=9, max=900, avg=190.
    (r"\b(min|max|median)\w* ?[:=]? ?\d[\d.,]*(?=.{0,60}\b(avg|mean|average)\W{1,3}\d)", ""),
    (r" ?\.{2,} ?| to win\b", " "),
    (r"(?m)([:=])\n(?=[\d.,]+$)", r"\1 "),  # A figure under its label.
)
_END_OF_CLAUSE = re.compile(
    r"[\n;(){}]|, |(?<![. ])\. |,(?=\D)"
    r"|(?<=\d) ?\|(?= ?[a-z])|(?<=\d) (?=(?:max|min)[a-z ]{1,40}[:=])"
)


def pick_out(text: str) -> dict[str, str]:
    """Any of games, battles, wars and double_wars, as they were printed."""
    if len(text) > MAX_STATISTICS_LENGTH:
        raise WarError(
            f"That is over {MAX_STATISTICS_LENGTH:,} characters. Paste only the last few lines, "
            "with the averages."
        )
    found: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for clause in _clauses(text):
        for name, sureness, number in _statements(clause):
            found[name][sureness].append(number)
    names = (name for name in ("games", *NOUNS) if name in found)
    return {name: _the_only(found[name][max(found[name])], name) for name in names}


def _clauses(text: str) -> Iterator[str]:
    plain = INVISIBLE.sub("", text)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", plain).lower()  # avgWars and avg_wars.
    lines = "\n".join(" ".join(line.split()) for line in words.splitlines())
    for untidy, tidy in _TIDYING:
        lines = re.sub(untidy, tidy, lines)
    for clause in _END_OF_CLAUSE.split(lines):
        if len(clause) <= _LONGEST_CLAUSE and not _SOMETHING_ELSE.search(clause):
            yield clause


def _statements(clause: str) -> Iterator[tuple[str, int, str]]:
    """Each figure that a clause gives: its name, how sure we are, and its digits."""
    if games := _NUMBER_OF_GAMES.search(clause):
        number = games[1] or games[2]
        # Other numbers of games, such as a player's wins, are parts of the run, and so smaller.
        yield "games", int(re.sub(r"\D", "", number)), number
        clause = clause.replace(games[0], " ")
    is_average = bool(_AN_AVERAGE.search(clause))
    if "total" in clause and not is_average:
        return
    tokens = list(_NOUN_OR_NUMBER.finditer(clause))
    if tokens and tokens[0]["number"]:  # "190 battles and 14 wars", not "battles 190 wars 14".
        tokens.reverse()
    for noun, beside in pairwise(tokens):
        if not noun["number"] and beside["number"] and (name := noun.lastgroup):
            is_our_word = noun[0].rstrip("s") in NOUNS[name]
            yield name, 2 * is_average + is_our_word, beside[0]


def _the_only(numbers: list[str], name: str) -> str:
    first, *others = dict.fromkeys(numbers)
    if others:
        raise WarError(
            f"This gives both {quoted(first)} and {quoted(others[0])} for {NOUNS.get(name, name)}. "
            "Paste the averages of one run only, or type them in."
        )
    return first
