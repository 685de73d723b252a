"""An answer in sentences, for the page and the command alike."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from typing import Any

from cards.engine import Rules, Setup
from cards.text import counted, listed

from . import wording
from .averages import Averages
from .bugs import BUGS
from .explanations import (
    CLASSIC,
    FIXED_PICKUPS,
    GUESSED_RULES,
    PARTS,
    Explanation,
    ExplanationGroup,
    grouped,
)
from .fitting import bug_averages
from .one_deal import OneDeal
from .questions import EXTREMES, NOUNS, Question
from .variants import Changes, Variants
from .wording import figures_in_words, sentence

MOST_SHOWN = 4
ENOUGH_GAMES = 100  # With fewer, luck alone can move the average battles by a quarter.
# A fit this rare, such as one with three rare differences from classic, may be mere chance:
# we try a great many like it.
UNUSUAL = 6
# With this many sets of rules that fit, a deal shows little. Five is usual even for a whole
# deck, since the ways of running short often end alike.
MANY_RULES = 6


@dataclass(frozen=True)
class Finding:
    """A bug, or a group of explanations."""

    words: str
    remark: str = ""
    game: Setup | None = None  # For one deal: the game to replay.


@dataclass
class Answer:
    question: Question
    headline: str = ""
    remarks: list[str] = field(default_factory=list)
    is_good: bool = False
    bugs: list[Finding] = field(default_factory=list)
    findings_title: str = "House rules that could cause it"
    findings: list[Finding] = field(default_factory=list)
    # Each explanation, with the rules that it does not speak of.
    fits_under: list[tuple[Explanation, Rules]] = field(default_factory=list)
    nearest: Sequence[Explanation] = ()

    @property
    def fits(self) -> list[Explanation]:
        return [explanation for explanation, _ in self.fits_under]

    @property
    def asked(self) -> str:
        question, figures = self.question, figures_in_words(self.question.figures)
        if question.games:
            extremes = (
                f" {sentence(f'{EXTREMES[k]}: {n:,}')}" for k, n in question.extremes.items()
            )
            games = counted(question.games, "game")
            return f"On average over {games}: {figures}.{''.join(extremes)}"
        if question.winner is None:
            return f"In one deal: {figures}."
        return f"In one deal: {wording.winner_in_words(question.winner)} after {figures}."

    def as_json(self) -> dict[str, Any]:
        def spelled(each: Explanation, others: Rules) -> dict[str, Any]:
            return {"rules": asdict(each.rules(others)), "counting": each.counting._asdict()}

        def differences(fit: tuple[Explanation, Rules]) -> int:
            return fit[0].differences + (fit[1] != self.question.rules)

        return {
            "answer": " ".join([self.headline, *self.remarks]),
            "bugs": [bug.words for bug in self.bugs],
            "fits": [spelled(*fit) for fit in sorted(self.fits_under, key=differences)],
            "nearest": [spelled(each, self.question.rules) for each in self.nearest],
        }


def from_averages(question: Question) -> Answer:
    averages = Averages(question)
    answer = Answer(question, fits_under=[(each, question.rules) for each in averages.fits])
    meant = (
        "classic War" if averages.meant == CLASSIC and question.rest_is_classic else "your rules"
    )
    games = question.games or 1
    few = f"{counted(games, 'game')} {'is' if games == 1 else 'are'} too few to tell"
    expected = f"We expect about {_means_in_words(averages, averages.meant)}."
    if averages.contradictions:
        answer.headline = "These figures cannot all be right."
        answer.remarks = [*averages.contradictions, "No house rule can cause that: it is a bug."]
        answer.bugs = list(map(Finding, wording.BUGS_IN_EXTREMES))
    elif not averages.agree:
        but = f", but {few} why" if games < ENOUGH_GAMES else ""
        answer.headline = f"These do not agree with {meant}{but}."
        _add_what_is_off(answer, averages)
    elif games < ENOUGH_GAMES:
        answer.headline = sentence(few)
        luck = "But with so few games, luck can hide even a big bug. Play 1,000 or more."
        answer.remarks = [expected, luck]
    else:
        answer.headline, answer.is_good = f"These agree with {meant}.", True
        no_proof = "This is not proof: some bugs and house rules hardly change the averages."
        answer.remarks = [expected, no_proof]
    return answer


def _means_in_words(averages: Averages, explanation: Explanation) -> str:
    means = averages.means(explanation)
    return figures_in_words({name: means[name] for name in averages.question.figures})


def _add_what_is_off(answer: Answer, averages: Averages) -> None:
    question = averages.question
    answer.remarks = list(_what_is_off(averages))
    if averages.go_together():  # So it is only the most or the fewest that is off.
        answer.bugs = list(map(Finding, wording.BUGS_IN_EXTREMES))
    else:
        for name in averages.likely_bugs()[:MOST_SHOWN]:
            means = bug_averages()[name]
            rough = {each: Decimal(f"{means[each]:.2g}") for each in question.figures}
            remark = f"With this bug, classic War averages about {figures_in_words(rough)}."
            answer.bugs.append(Finding(sentence(BUGS[name].description), remark))
        if question.figures["battles"] > averages.means(averages.meant)["battles"]:
            answer.bugs.append(Finding(wording.DOUBLED))
        answer.bugs += map(Finding, wording.OTHER_BUGS)
    for each in averages.simplest_fits()[:MOST_SHOWN]:
        words = wording.changes_in(each, _parts_shown(question)) or _unchanged(question)
        remark = f"This averages about {_means_in_words(averages, each)}."
        answer.findings.append(Finding(sentence(words), remark))
    if answer.findings:
        answer.remarks.append(
            "A bug could cause this, and so could a house rule or another way of counting. "
            "Averages cannot tell which, but the test deals can."
        )
    else:
        answer.remarks.append("No house rules that we have measured give these, so look for a bug.")
    if not averages.fits:
        answer.nearest = [averages.nearest()]


def _what_is_off(averages: Averages) -> Iterator[str]:
    question, means = averages.question, averages.means(averages.meant)
    off = {name: (means[name], "") for name in averages.figures_off()}
    if not off and not averages.go_together():
        name, expected = averages.expected_beside_others()
        off[name] = expected, " for your other figures"
    for name, (expected, beside) in off.items():
        amount = "many" if question.figures[name] > expected else "few"
        about = figures_in_words({name: expected})
        yield f"You have too {amount} {NOUNS[name]}{beside}: we expect about {about}."
    for name, likely in averages.extremes_off(averages.meant):
        side = "low" if question.extremes[name] < likely.start else "high"
        yield (
            f"Your {EXTREMES[name]} is too {side} for {counted(question.games or 1, 'game')}: "
            f"we expect {likely.start:,} to {likely[-1]:,}."
        )


def from_one_deal(variants: Variants) -> Answer:
    """Call this when the variants have played."""
    search = variants.plain
    answer = _fitting(variants) if variants.found else _near(search)
    if search.cut_short:
        answer.remarks.append(
            f"Games were followed only to battle {search.battles_played:,}, where "
            f"{search.cut_short} were still going. Say which rules you know, and they go further."
        )
    elif variants.ran_out:
        answer.remarks.append(
            "There was no time to try every house rule. Say which you know, and we can try more."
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


def _fitting(variants: Variants) -> Answer:
    question = variants.question
    found = sorted(variants.found, key=lambda pair: _rarity(*pair))
    is_unusual = variants.is_long_shot or _rarity(*found[0]) >= UNUSUAL
    answer = Answer(question, findings_title="What fits", is_good=not is_unusual)
    for _, search in found:
        answer.fits_under += [(each, search.question.rules) for each in search.fits]
    for changes, search in found[:MOST_SHOWN]:
        for group in grouped(search.fits, max(1, MOST_SHOWN // len(found))):
            result = sentence(wording.result_in_words(search.results[group.first]))
            words = _group_in_words(group, question, changes)
            answer.findings.append(Finding(words, result, search.setup_of(group.first)))
    simplest = _simplest_in_words(question, *found[0])
    rule_sets = len({each.rules(others) for each, others in answer.fits_under})
    if is_unusual:
        answer.headline = "Only unusual rules give exactly these."
        chance = "But we tried so many that this may be chance, and the cause may be a bug."
        answer.remarks = [simplest, chance]
        answer.findings_title = "What fits, and what comes near"
        answer.findings += _near(variants.plain).findings[:1]
    elif rule_sets >= MANY_RULES:
        answer.headline = "Many rules fit this deal, so it cannot show which are yours."
        answer.remarks = [simplest, f"That is only the simplest of {rule_sets:,} sets of rules."]
    else:
        answer.headline = simplest
        if rule_sets > 1:
            answer.remarks.append(f"That is the simplest of {rule_sets} sets of rules that fit.")
        answer.remarks.append("One deal is not proof: a bug may show only in another.")
    return answer


def _rarity(changes: Changes, search: OneDeal) -> int:
    """The rarity of the simplest fit. Each change counts as rare, and a named rule not at all."""
    named = {
        rule: getattr(CLASSIC, rule) for rule in GUESSED_RULES if rule in search.question.known
    }
    return 2 * len(changes) + search.fits[0]._replace(**named).rarity


def _simplest_in_words(question: Question, changes: Changes, search: OneDeal) -> str:
    (group,) = grouped(search.fits, 1)
    parts = [part for part in _parts_shown(question) if not _is_any(part, group.values[part])]
    clauses = [*wording.variant_clauses(changes), wording.changes_in(group.first, parts)]
    if any(clauses):
        return f"These fit if {listed([each for each in clauses if each])}."
    return f"These fit {_unchanged(question)}, as we count it."


def _group_in_words(group: ExplanationGroup, question: Question, changes: Changes) -> str:
    values = {part: group.values[part] for part in _parts_shown(question)}
    free = [part for part in values if _is_any(part, values[part])]
    clauses = wording.variant_clauses(changes)
    clauses.append(wording.clauses({part: values[part] for part in values if part not in free}))
    words = " ".join(sentence(each) for each in clauses if each) or sentence(_unchanged(question))
    if free:
        words += f" It does not matter what you choose for {listed(map(wording.part_name, free))}."
    return words


def _near(search: OneDeal) -> Answer:
    question, nearest = search.question, search.nearest()[:MOST_SHOWN]
    headline = "No rules that we tried give exactly these."
    if search.cut_short:
        headline = "This game is too long to settle."
    answer = Answer(question, headline, findings_title="The nearest", nearest=nearest)
    if nearest:
        answer.remarks.append(
            "One card out of place changes a whole game, so near may be mere chance. "
            "Compare a trace with your own, and find the first flip that differs."
        )
    elif not search.cut_short:
        answer.remarks.append("Under all of them this deal goes on much longer, or never ends.")
    answer.remarks.append("One deal cannot show the cause, but the test deals can.")
    for each in nearest:
        words = sentence(wording.changes_in(each, _parts_shown(question)) or _unchanged(question))
        remark = sentence(wording.result_in_words(search.results[each]))
        answer.findings.append(Finding(words, remark, search.setup_of(each)))
    return answer
