"""What averages or one deal show, in sentences, for the page and the command alike."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from cards.engine import Rules, Setup
from cards.engine.options import OPTIONS
from cards.limits import CHECK_STEPS
from cards.text import counted, listed

from .averages import Averages
from .counting import WAYS, WAYS_IN_WORDS, Result
from .one_deal import LAST_BATTLE, Attempt, Changes, OneDeal
from .questions import (
    EXTREMES,
    FIXED_PICKUPS,
    GUESSED_RULES,
    NO_WINNER,
    NOUNS,
    Explanation,
    Question,
)

MOST_SHOWN = 4
ENOUGH_GAMES = 100  # With fewer, luck alone can move the average battles by a quarter.

_OPTION_OF = {option.field: option for option in OPTIONS}


class Finding(NamedTuple):
    changes: Changes  # To the rules and the counting that were meant.
    remark: str
    game: Setup | None = None  # For one deal: the game to replay.

    @property
    def words(self) -> str:
        clauses = [_clause(part, value) for part, value in self.changes.items()]
        return _sentence(listed(clauses) if clauses else "the rules as they are")


@dataclass
class Answer:
    question: Question
    headline: str = ""
    remarks: list[str] = field(default_factory=list)
    is_good: bool = False
    findings_title: str = "Rules that fit"
    findings: list[Finding] = field(default_factory=list)
    # Each explanation, with the rules that it does not speak of.
    fits: list[tuple[Explanation, Rules]] = field(default_factory=list)
    nearest: Sequence[Explanation] = ()

    @property
    def asked(self) -> str:
        question = self.question
        if not question.games:
            endings = {None: "", NO_WINNER: "a draw after "}
            ending = endings.get(question.winner, f"player {question.winner} wins after ")
            return f"In one deal: {ending}{_figures(question.figures)}."
        extremes = [_sentence(f"{EXTREMES[name]}: {n:,}") for name, n in question.extremes.items()]
        games, figures = counted(question.games, "game"), _figures(question.figures)
        return " ".join([f"On average over {games}: {figures}.", *extremes])

    def as_json(self) -> dict[str, Any]:
        def spelled(each: Explanation, others: Rules) -> dict[str, Any]:
            return {"rules": asdict(each.rules(others)), "counting": each.counting._asdict()}

        def differences(fit: tuple[Explanation, Rules]) -> int:
            each, others = fit
            return each.differences + (each.rules(others) != each.rules(self.question.rules))

        return {
            "answer": " ".join([self.headline, *self.remarks]),
            "fits": [spelled(*fit) for fit in sorted(self.fits, key=differences)],
            "nearest": [spelled(each, self.question.rules) for each in self.nearest],
        }


def explain(question: Question, steps: int = CHECK_STEPS) -> Answer:
    if question.games:
        return _from_averages(Averages(question))
    return _from_one_deal(OneDeal(question, steps))


def _from_averages(averages: Averages) -> Answer:
    question, games = averages.question, averages.games
    answer = Answer(question, fits=[(each, question.rules) for each in averages.fits])
    meant = "your rules" if question.spelled else "classic War"
    expected = f"We expect about {_figures(averages.means(question.meant))}."
    if averages.contradictions:
        answer.headline = "These figures cannot all be right."
        answer.remarks = [*averages.contradictions, "No house rule can cause that."]
    elif question.meant not in averages.fits:
        answer.headline = f"These averages do not agree with {meant}."
        answer.remarks = [
            expected,
            "Averages cannot tell why. A sound program can differ this much if it has other rules, "
            "counts in another way, or picks up won cards in an order of its own.",
        ]
        fits = averages.fits or averages.all_fits
        answer.findings = _simplest(
            Finding(_changes(question, each), f"This gives about {_figures(averages.means(each))}.")
            for each in sorted(fits, key=lambda fit: fit.rarity + 2 * len(_changes(question, fit)))
        )
        answer.nearest = [] if averages.fits else [averages.nearest()]
    elif games < ENOUGH_GAMES:
        answer.headline = (
            f"{counted(games, 'game')} {'is' if games == 1 else 'are'} too few to tell."
        )
        answer.remarks = [expected, "But luck can hide even a big difference. Play 1,000 or more."]
    else:
        answer.headline, answer.is_good = f"These averages agree with {meant}.", True
        no_proof = "This is not proof: some mistakes and house rules hardly change the averages."
        answer.remarks = [expected, no_proof]
    return answer


def _from_one_deal(search: OneDeal) -> Answer:
    question = search.question
    answer = Answer(question, fits=[(fit.explanation, fit.setup.rules) for fit in search.fits])
    results = {(t.explanation, *t.changes.items()): t.result for t in search.plain + search.fits}
    if search.fits:
        rule_sets = len({rules for _, rules in answer.fits})
        answer.headline = f"We found {counted(rule_sets, 'set')} of rules to fit this deal."
        answer.remarks = ["One deal is not proof: we try so many rules that some fit by chance."]
        answer.findings = _simplest(_played(question, fit, results) for fit in search.fits)
    else:
        nearest = search.nearest()[:MOST_SHOWN]
        answer.headline = "No rules that we tried give exactly these."
        answer.remarks = ["One card out of place changes a whole game, so near may be mere chance."]
        answer.findings = [_played(question, each, results) for each in nearest]
        answer.findings_title, answer.nearest = "The nearest", [t.explanation for t in nearest]
        if not nearest:
            answer.remarks = ["Under all of them this deal goes on longer, or never ends."]
    if question.figures["battles"] > LAST_BATTLE:
        answer.remarks.append(f"Games were followed only to battle {LAST_BATTLE:,}.")
    if search.ran_out:
        answer.remarks.append("There was no time to try every house rule. Say which you know.")
    if search.left_to_luck:
        answer.remarks.append("Rules under which your random pickup decides the game are left out.")
    return answer


def _played(question: Question, attempt: Attempt, results: Mapping[Any, Result]) -> Finding:
    each, result = attempt.explanation, attempt.result
    changes = attempt.changes | _changes(question, each)
    others = ((each._replace(pickup=order), *attempt.changes.items()) for order in FIXED_PICKUPS)
    if all(results.get(other) == result for other in others):
        changes.pop("pickup", None)  # It makes no difference to this deal.
    return Finding(changes, str(result), attempt.setup)


def _changes(question: Question, each: Explanation) -> Changes:
    """Nothing can be said about the counting of a figure that was not given."""
    values = {part: getattr(each, part) for part in (*GUESSED_RULES, *question.figures)}
    return {part: value for part, value in values.items() if value != getattr(question.meant, part)}


def _simplest(findings: Iterable[Finding]) -> list[Finding]:
    """The first few, without any that only add more changes to an earlier one."""
    kept: list[Finding] = []
    for each in findings:
        if not any(fewer.changes.items() <= each.changes.items() for fewer in kept):
            kept.append(each)
        if len(kept) == MOST_SHOWN:
            break
    return kept


def _clause(part: str, value: Any) -> str:
    """A rule is called what its menu calls it."""
    if part in WAYS:
        return WAYS_IN_WORDS[value]
    return f"“{_OPTION_OF[part].label}” is “{_OPTION_OF[part].choice(value).label}”"


def _figures(figures: Mapping[str, Decimal | float]) -> str:
    return listed(_figure(number, NOUNS[name]) for name, number in figures.items())


def _figure(number: Decimal | float, noun: str) -> str:
    """A Decimal keeps the digits that were typed. Our averages are good for three."""
    digits = f"{number:#.3g}".rstrip(".") if isinstance(number, float) else f"{number:,f}"
    return f"{digits} {noun.removesuffix('s') if digits == '1' else noun}"


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
