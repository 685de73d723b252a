"""Which explanations fit a program's averages; and if none does, which figure is off."""

from dataclasses import dataclass
from itertools import combinations

from cards.engine.rules import house_rules
from cards.engine.setup_error import SetupError

from .counting import FIGURES
from .explanations import CLASSIC, GUESSED_RULES, Explanation, ExplanationGroup, values_among
from .fitting import Fit
from .questions import Question
from .table import the_table

ODDNESS = 0.25  # What one common difference weighs, where the edge of what fits is 1.


@dataclass(frozen=True)
class Misfit:
    figure: str
    nearest: Explanation
    expected: float  # Under the nearest explanation, given the figures that do fit.
    beside: list[str]  # Those figures.


class Averages:
    def __init__(self, question: Question) -> None:
        require_covered(question)
        self.question, self._table = question, the_table()
        tried = [question.values_to_try(rule) for rule in GUESSED_RULES]
        self._rows = {
            each: row
            for row, each in enumerate(self._table.explanations)
            if each.face_down in tried[0] and each.short in tried[1] and each.pickup in tried[2]
        }
        self._fit = self._fit_of(*question.figures)
        self.fits = self._fitting(self._fit, self._rows)

    def means(self, explanation: Explanation) -> dict[str, float]:
        row = self._table.explanations.index(explanation)
        return dict(zip(FIGURES, self._table.means[row].tolist(), strict=True))

    def games_to_rule_out(self, group: ExplanationGroup) -> float | None:
        """If the first explanation is the true one."""
        rivals = [self._rows[each] for each in self.fits if each in group]
        return self._fit.games_to_part(self._rows[self.fits[0]], rivals)

    def fits_but_for_known_rules(self) -> list[Explanation]:
        every_row = {each: row for row, each in enumerate(self._table.explanations)}
        return self._fitting(self._fit, every_row)

    def misfit(self) -> Misfit:
        """Keep as many figures as fit together, the surest first, and blame the next."""
        names = list(self.question.figures)
        sizes = range(len(names) - 1, 0, -1)
        for kept in (kept for size in sizes for kept in combinations(names, size)):
            if fitting := self._fitting(self._fit_of(*kept), self._rows):
                return self._misfit(next(n for n in names if n not in kept), list(kept), fitting)
        return self._misfit("battles", [], list(self._rows))

    def _misfit(self, figure: str, beside: list[str], among: list[Explanation]) -> Misfit:
        fit = self._fit_of(figure, *beside)
        theirs = float(self.question.figures[figure])
        expected = {each: fit.expected(self._rows[each], figure) for each in among}
        nearest = min(among, key=lambda each: (abs(expected[each] - theirs), each.oddness))
        return Misfit(figure, nearest, expected[nearest], beside)

    def _fit_of(self, *names: str) -> Fit:
        figures, games = self.question.figures, self.question.games
        assert games, "these are averages"
        return Fit(self._table, {name: figures[name] for name in names}, games)

    @staticmethod
    def _fitting(fit: Fit, rows: dict[Explanation, int]) -> list[Explanation]:
        """Classic War first if it fits, then the likeliest: the closest and least odd."""
        distances = fit.distances.tolist()
        fitting = (each for each, row in rows.items() if distances[row] <= 1)
        return sorted(
            fitting,
            key=lambda each: (each != CLASSIC, distances[rows[each]] + each.oddness * ODDNESS),
        )


def require_covered(question: Question) -> None:
    covered = {"face-down", "short"}
    if question.rules.pickup in values_among(the_table().explanations, "pickup"):
        covered.add("pickup")
    if question.rules.ranking == "ace-low":  # Thirteen ranks give the same averages in any order.
        covered.add("ranking")
    for name, value in house_rules(question.rules).items():
        if name not in covered:
            loops = name == "pickup" and "," not in value
            why = "many games never end" if loops else "we have not measured them"
            raise SetupError(
                f"Averages cannot be explained with {name} {value}, because {why}: "
                "check one deal instead, or simulate these rules and compare.",
                field=name,
            )
