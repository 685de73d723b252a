"""Picking the number of games and the figures out of a program's printed statistics.

A number is taken only if every word around it is understood. "Ann: 512 games" and "Wars per
battle: 0.07" each have a word that is not, so they give nothing.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from cards.engine import WarError
from cards.engine.reader.rows import INVISIBLE
from cards.limits import MAX_STATISTICS_LENGTH

from .questions import LABELS

_NUMBER = re.compile(
    r"(?<![\w.])(?<!\d,)-?(?:\d+(?:[.,]\d+)*|\.\d+)(?:e[-+]?\d+|[km])?(?!\w|[.,]\d)"
)
_SO_MANY_GAMES = re.compile(rf"(?<!per )({_NUMBER.pattern}) games\b")
_NOUNS = {"games", "battles", "rounds", "wars", "ties", "double_wars"}
_OUR_WORD = {"rounds": "battles", "ties": "wars"}
_IN_DOUBT = -1  # Less sure than any figure that is given.
_AT_MOST_ONE = re.compile(r"0*([.,]\d*)?|1([.,]0*)?|.*e-\d+")
_ABOUT_TO_PLAY = re.compile(r"\b(playing|simulating|running)\b")
_KINDS = {"average", "most", "fewest", "total"}
_FILLER = re.compile(
    "a|an|the|of|in|on|for|per|each|one|single|game|number|num|no|n|count|is|was|were|there|had"
    "|we|i|it|took|lasted|over|after|across|from|all|overall|enter|how|many|to|play|played|playing"
    "|simulate|simulated|simulating|run|ran|running|completed|results|statistics|stats|summary"
)
# Made in this order, these leave one word for each thing, and each figure beside its label.
_TIDYING = (
    (r"(?m)^\d\d?[.)] ", ""),  # The numbers of a list.
    (r"np\.\w{1,9}\(([^()]*)\)", r"\1"),  # How NumPy shows a number in a dictionary.
    (r"\(([^()\n]*)\)(?= ?[:=])", r"\1"),  # Battles (per game): 190.
    (r" ?\.{2,} ?", ": "),
    (r"([:=])\n(?=\d)", r"\1 "),  # A figure under its label.
    (r" to win\b| of war\b| 95% interval| in [\d.]+ ?(s|ms|secs?|seconds)\b", ""),
    (r"(?m)^war: (\S+ games),.*", r"\1"),  # The first line of our own report.
    (r"(?m)^n ?[:=] ?(?=[\d,]+$)", "games: "),  # As the assignment calls them.
    (r"\bplayer ?\d\b", "player"),
    (r"\b(std|standard)\.? dev\w*", "sd"),
    (r"\b(battle|round|turn|war) count\b", r"\1s"),
    (r"\b((double|dbl)[ -]?|2-)wars\b", "double_wars"),
    (r"\b(simulations|trials|runs|iterations)\b", "games"),
    (r"\b(turns|flips|hands|moves|tricks|game length)\b", "rounds"),
    (r"\b(averages?|averaged|avg|ave|mean)\b\.?", "average"),
    (r"\b(max|maximum|highest|longest(?= game))\b\.?", "most"),
    (r"\b(min|minimum|lowest|least|shortest(?= game))\b\.?", "fewest"),
)
_END_OF_CLAUSE = re.compile(
    r"[;(){}|]|, |,(?=\D)|\. | and | / |(?<=\d) (?=[a-z][a-z_ ]{0,40}[:=] ?[-.\d])(?!games:)"
)


def pick_out(text: str) -> dict[str, str]:
    """Any of the games and the LABELS, as they were printed. One that is in doubt is empty."""
    if "@war" in text:
        raise WarError('Lines with "@war" go under “A log”. Here, paste only the statistics.')
    if len(text) > MAX_STATISTICS_LENGTH:
        raise WarError(
            f"That is over {MAX_STATISTICS_LENGTH:,} characters. Paste only the last few lines, "
            "with the averages."
        )
    found: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for above, line in pairwise(["", *_untabled(_tidied(text).splitlines())]):
        for name, sureness, number in _statements(line):
            if name == "games" and _may_continue(above, line):
                found[name][_IN_DOUBT].add("")
            else:
                found[name][sureness].add(number)
    surest = {name: found[name][max(found[name])] for name in ("games", *LABELS) if name in found}
    return {name: numbers.pop() if len(numbers) == 1 else "" for name, numbers in surest.items()}


def left_out(text: str, taken: Collection[str]) -> list[str]:
    """The lines that have a number which was not taken."""
    lines = (" ".join(line.split()) for line in INVISIBLE.sub("", text).splitlines())
    return [line for line in lines if set(_NUMBER.findall(_tidied(line))).difference(taken)]


def _may_continue(above: str, line: str) -> bool:
    """Whether "512 games" may be the end of the line above, as it is after "Ann won"."""
    if not _SO_MANY_GAMES.match(line) or re.search("played|simulated", line):
        return False
    return not _NUMBER.search(above) and not all(map(_FILLER.fullmatch, _words(above)))


def _tidied(text: str) -> str:
    plain = INVISIBLE.sub("", text)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", plain).lower()  # avgWars and avg_wars.
    lines = "\n".join(" ".join(line.split()) for line in words.splitlines())
    for untidy, tidy in _TIDYING:
        lines = re.sub(untidy, tidy, lines)
    return lines


def _words(text: str) -> list[str]:
    """A sign that changes what a number means, as in 5% or >100, counts as a word."""
    return re.findall(r"\w+|[%<>±]", _NUMBER.sub(" ", text))


def _untabled(lines: list[str]) -> Iterator[str]:
    """Each cell of a table becomes a line, labelled with its column and its row."""
    columns: list[str] = []
    for line in lines:
        words, numbers = _words(line), _NUMBER.findall(line)
        if words and not numbers:
            columns = words[1:] if re.fullmatch(r"stat\w*|metric|measure", words[0]) else words
        if columns[:1] == ["value"] and (first := _NUMBER.search(line)):
            yield line[: first.end()]
        elif words and len(numbers) == len(columns) > 1 and not re.search(r"\d.*[a-z]", line):
            for column, number in zip(columns, numbers, strict=True):
                yield f"{column} {' '.join(words)}: {number}"
        else:
            yield line


def _clauses(line: str) -> list[str]:
    """Words with no number of their own stay with the next number, or else with the last."""
    clauses = [""]
    for part in _END_OF_CLAUSE.split(line):
        clauses[-1] += f" {part}"
        if _NUMBER.search(part):
            clauses.append("")
    return [*clauses[:-2], " ".join(clauses[-2:])]


def _statements(line: str) -> Iterator[tuple[str, int, str]]:
    """Each figure that a line gives: its name, how sure we are, and its digits."""
    nouns_before: set[str] = set()
    for place, clause in enumerate(_clauses(line)):
        words = {word for word in _words(clause) if not _FILLER.fullmatch(word)}
        if words - _NOUNS - _KINDS:
            nouns_before = set()
            continue
        if games := _SO_MANY_GAMES.search(clause):
            clause, words = clause.replace(games[0], " "), words - {"games"}
            # It may be only a part of the run: "No wars: 3 games", "Fewest wars: 0 (3 games)".
            is_part = place or (words & _NOUNS and not _NUMBER.search(clause))
            if not is_part or re.search("over|after|across|played|simulated", clause):
                yield "games", 0, games[1]
        nouns_before = nouns = words & _NOUNS or nouns_before  # Battles: min 9, max 900.
        numbers, kinds = _NUMBER.findall(clause), words & _KINDS
        # What is said of each game, or before any is played, is a limit: "max 5000 rounds each".
        is_limit = "most" in kinds and ("each" in _words(clause) or _ABOUT_TO_PLAY.search(line))
        if words and not is_limit and len(numbers) == len(nouns) == 1 and len(kinds) <= 1:
            kind = next(iter(kinds), "average" if "per game" in clause else "")
            yield from _figure(next(iter(nouns)), kind, numbers[0])


def _figure(noun: str, kind: str, number: str) -> Iterator[tuple[str, int, str]]:
    name, is_our_word = _OUR_WORD.get(noun, noun), noun not in _OUR_WORD
    if noun == "games":
        if kind in ("", "total"):
            yield name, 0, number
    elif kind == "average" and noun == "ties" and _AT_MOST_ONE.fullmatch(number):
        yield name, _IN_DOUBT, ""  # It may be the share of games that were drawn.
    elif kind == "average":
        yield name, 2 + is_our_word, number
    elif kind:
        yield f"{kind}_{name}", is_our_word, number
    elif noun != "ties":  # These may be drawn games.
        # With no word to say so, a whole number may as well be a total, or one game's count.
        has_fraction = re.search(r"\.|,(?!\d{3}\b)", number)
        yield name, is_our_word, number if has_fraction else ""
