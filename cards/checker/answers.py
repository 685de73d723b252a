"""An answer in sentences, for the page and the command alike."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from cards.engine import Setup
from cards.text import counted, listed

from . import wording
from .averages import Averages
from .explanations import (
    CLASSIC,
    FIXED_PICKUPS,
    GUESSED_RULES,
    PARTS,
    Explanation,
    ExplanationGroup,
    grouped,
    values_among,
)
from .one_deal import OneDeal
from .questions import NOUNS, Question
from .telling import telling_deal
from .wording import WORDS, figures_in_words, sentence

MOST_SHOWN = 4


@dataclass(frozen=True)
class Finding:
    """A group of explanations."""

    words: str
    remark: str
    game: Setup | None = None  # For one deal: the game to replay.


@dataclass(frozen=True)
class OpenPoint:
    """A part of the explanation that the figures leave open, and what would settle it."""

    title: str
    advice: str
    deal: Setup | None = None
    results: Sequence[tuple[str, str]] = ()  # What the deal may give, and what that would mean.


@dataclass
class Answer:
    question: Question
    fits: list[Explanation]
    headline: str = ""
    remarks: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)  # Those that fit, or else the nearest.
    unlisted: int = 0
    open_points: list[OpenPoint] = field(default_factory=list)
    causes: Sequence[str] = ()
    nearest: Sequence[Explanation] = ()

    @property
    def asked(self) -> str:
        question, figures = self.question, figures_in_words(self.question.figures)
        if question.games:
            return f"On average over {counted(question.games, 'game')}: {figures}."
        if question.winner is None:
            return f"In one deal: {figures}."
        return f"In one deal: {wording.winner_in_words(question.winner)} after {figures}."

    def as_json(self) -> dict[str, Any]:
        others = asdict(self.question.rules)

        def spelled(each: Explanation) -> dict[str, Any]:
            rules = others | {name: getattr(each, name) for name in GUESSED_RULES}
            return {"rules": rules, "counting": each.counting._asdict()}

        return {
            "answer": " ".join([self.headline, *self.remarks]),
            "fits": list(map(spelled, sorted(self.fits, key=lambda each: each.differences))),
            "nearest": list(map(spelled, self.nearest)),
        }


def from_averages(question: Question) -> Answer:
    averages = Averages(question)
    if not averages.fits:
        return _no_averages_fit(averages)
    answer, groups = _fitting(question, averages.fits)
    for group in groups:
        means = averages.means(group.first)
        remark = f"Expect {figures_in_words({name: means[name] for name in question.figures})}."
        if group is not groups[0]:
            remark += f" {_games_needed(averages.games_to_rule_out(group))}"
        answer.findings.append(Finding(_group_in_words(group, question), remark))
    missing = [NOUNS[name] for name in NOUNS if name not in question.figures]
    if missing and answer.open_points:
        answer.remarks.append(f"Your average {listed(missing)} would narrow it down.")
    return answer


def from_one_deal(search: OneDeal) -> Answer:
    """Call this when the search has played."""
    answer, groups = _fitting(search.question, search.fits) if search.fits else (_near(search), [])
    for group in groups:
        words, result = _group_in_words(group, search.question), search.results[group.first]
        remark = sentence(wording.result_in_words(result))
        answer.findings.append(Finding(words, remark, search.setup_of(group.first)))
    if search.cut_short:
        answer.remarks.append(
            f"Games were followed only to battle {search.battles_played:,}, where "
            f"{search.cut_short} were still going. Say which rules you know, and they go further."
        )
    if search.left_to_luck:
        answer.remarks.append("Rules under which your random pickup decides the game are left out.")
    return answer


def _parts_shown(question: Question) -> list[str]:
    """Nothing can be said about the counting of a figure that was not given."""
    return [*GUESSED_RULES, *question.figures]


def _unchanged(question: Question) -> str:
    return "classic War" if question.rest_is_classic else "War with the rules that you gave"


def _is_any(part: str, values: Sequence[Any]) -> bool:
    return set(values) >= set(FIXED_PICKUPS if part == "pickup" else PARTS[part])


def _fitting(question: Question, fits: list[Explanation]) -> tuple[Answer, list[ExplanationGroup]]:
    parts, groups = _parts_shown(question), grouped(fits, MOST_SHOWN)
    telling = [part for part in parts if not _is_any(part, groups[0].values[part])]
    changes = wording.changes_in(fits[0], telling)
    unchanged = f"{_unchanged(question)}, as we count it"
    answer = Answer(question, fits, f"These fit {f'if {changes}' if changes else unchanged}.")
    answer.unlisted = _distinct([e for e in fits if not any(e in each for each in groups)], parts)
    if (count := _distinct(fits, parts)) == 1:
        answer.remarks.append("No other explanation that we know does.")
    else:
        answer.remarks.append(
            f"That is the likeliest of {count:,} explanations that these figures cannot tell apart."
        )
        sure = [part for part in parts if len(values_among(fits, part)) == 1]
        if shared := wording.changes_in(fits[0], [p for p in sure if p not in question.known]):
            agreed = "on that much" if shared == changes else f"that {shared}"
            answer.remarks.append(f"They all agree {agreed}.")
    answer.open_points = list(_open_points(question, fits))
    return answer, groups


def _distinct(explanations: list[Explanation], parts: list[str]) -> int:
    return len({tuple(getattr(each, part) for part in parts) for each in explanations})


def _group_in_words(group: ExplanationGroup, question: Question) -> str:
    values = {part: group.values[part] for part in _parts_shown(question)}
    free = [part for part in values if _is_any(part, values[part])]
    changes = wording.clauses({part: values[part] for part in values if part not in free})
    words = sentence(changes or _unchanged(question))
    return f"{words} Any {listed(WORDS[p].name for p in free)} will do." if free else words


def _games_needed(games: float | None) -> str:
    if games is None:
        return "It is too close to the first for more games to settle."
    return sentence(f"{wording.about_games(games)} would tell it from the first")


def _open_points(question: Question, fits: list[Explanation]) -> Iterator[OpenPoint]:
    for part in _parts_shown(question):
        values = tuple(sorted(values_among(fits, part), key=str))
        if len(values) == 1:
            continue
        title = f"Your {WORDS[part].name}"
        if not (deal := telling_deal(question.rules, fits[0], part, values)):
            advice = f"Look in your program to see whether {wording.clause(part, values)}."
            yield OpenPoint(title, advice)
            continue
        results = [
            (
                sentence(wording.result_in_words(result) if result else _UNSURE),
                sentence(wording.clause(part, alike)),
            )
            for result, alike in deal.values.items()
        ]
        advice = "Have your program play this deal, top card first."
        yield OpenPoint(title, advice, deal.setup, results)


_UNSURE = "the result changes from run to run, or the game never ends"


def _no_averages_fit(averages: Averages) -> Answer:
    question, misfit = averages.question, averages.misfit()
    too_high = question.figures[misfit.figure] > misfit.expected
    beside = {name: question.figures[name] for name in misfit.beside}
    headline = (
        f"Nothing fits: you have too {'many' if too_high else 'few'} {NOUNS[misfit.figure]}"
        f"{f' for {figures_in_words(beside)}' if beside else ''}."
    )
    answer = Answer(question, [], headline, nearest=[misfit.nearest])
    answer.causes = wording.CAUSES[misfit.figure, too_high]
    changes = wording.changes_in(misfit.nearest, _parts_shown(question))
    expected = figures_in_words({misfit.figure: misfit.expected})
    answer.findings.append(
        Finding(sentence(changes or _unchanged(question)), f"Expect {expected}.")
    )
    if others := averages.fits_but_for_known_rules():
        parts = {part: [getattr(others[0], part)] for part in _parts_shown(question)}
        doubted = [p for p in GUESSED_RULES if parts[p][0] not in question.values_to_try(p)]
        answer.remarks.append(
            f"Check your {listed(WORDS[part].name for part in doubted)}: they would fit if "
            f"{wording.clauses(parts) or 'this were classic War'}."
        )
    classic = figures_in_words(averages.means(CLASSIC))
    answer.remarks.append(f"Classic War averages about {classic}.")
    return answer


def _near(search: OneDeal) -> Answer:
    question, nearest = search.question, search.nearest()[:MOST_SHOWN]
    headline = "No rules that we know give exactly these."
    if search.cut_short:
        headline = "This game is too long to settle."
    answer = Answer(question, [], headline, nearest=nearest, causes=wording.CAUSES_IN_ONE_DEAL)
    if nearest:
        answer.remarks.append(
            "One card out of place changes a whole game, so near may be mere chance. "
            "Compare a trace with your own, and find the first flip that differs."
        )
    elif not search.cut_short:
        answer.remarks.append("Under all of them this deal goes on much longer, or never ends.")
    for each in nearest:
        words = sentence(wording.changes_in(each, _parts_shown(question)) or _unchanged(question))
        remark = sentence(wording.result_in_words(search.results[each]))
        answer.findings.append(Finding(words, remark, search.setup_of(each)))
    return answer
