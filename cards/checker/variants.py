"""One deal under the rules that an explanation does not speak of: the ace low, a goal and so on."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import permutations, product, takewhile
from typing import Any

from cards.engine import WarError
from cards.engine.options import OPTIONS
from cards.engine.rules import deck_values, strongest

from .explanations import CLASSIC, FIXED_PICKUPS, GUESSED_RULES, Explanation
from .one_deal import OneDeal
from .questions import Question

Changes = dict[str, Any]  # To the rules, by field.

_COMBINED = ("deck", "repeat_tie", "giant_killer", "ranking")


class Variants:
    """Call `play`, and then read `found`."""

    def __init__(self, question: Question) -> None:
        self.question, self.plain = question, OneDeal(question)
        self.found: list[tuple[Changes, OneDeal]] = []  # The searches in which something fits.
        self.ran_out = False

    def play(self, steps: int) -> None:
        self._steps_left = steps
        self._try({}, self.plain)
        for changes, question in self._different_games():
            self._try_variant(changes, question)
        # These are so many that one may fit by chance, so they come only if nothing else does.
        if not self.found:
            for changes in takewhile(lambda _: not self.ran_out, self._long_shots()):
                if variant := self._question_with(changes):
                    self._try_variant(changes, variant)

    def simplest_first(self) -> list[tuple[Changes, OneDeal]]:
        return sorted(self.found, key=lambda pair: _rarity(*pair))

    def _try_variant(self, changes: Changes, question: Question) -> None:
        if not self.ran_out:
            with suppress(WarError):  # Under these rules, a random pickup decides the game.
                self._try(changes, OneDeal(question, exact_only=True))

    def _try(self, changes: Changes, search: OneDeal) -> None:
        self.ran_out = not search.play(self._steps_left)
        self._steps_left -= search.steps
        # A change is mentioned only where the result needs it.
        without: set[Explanation] = set()
        for fewer, earlier in self.found:
            if fewer.items() <= changes.items():
                without.update(earlier.fits)
        search.fits = [each for each in search.fits if each not in without]
        if search.fits:
            self.found.append((changes, search))

    def _different_games(self) -> Iterator[tuple[Changes, Question]]:
        """The fewest changes first, without any that make no difference to these cards."""
        options = [
            o for o in OPTIONS if o.field in _COMBINED and o.field not in self.question.known
        ]
        choices = [[(o.field, c.value) for c in o.choices] for o in options]
        classic = {(o.field, o.classic) for o in options}
        every = [dict(pair for pair in each if pair not in classic) for each in product(*choices)]
        seen: list[tuple[Changes, object]] = [({}, _what_matters(self.question))]
        for changes in sorted(every, key=lambda each: (len(each), "ranking" not in each)):
            if question := self._question_with(changes):
                game = _what_matters(question)
                if all(game != other for fewer, other in seen if fewer.items() <= changes.items()):
                    seen.append((changes, game))
                    yield changes, question

    def _long_shots(self) -> Iterator[Changes]:
        known, cards = self.question.known, self.question.setup.cards_in_play
        battles = int(self.question.figures["battles"])
        # Nearly any result fits a limit of just that many battles, so it must look like a limit.
        if "max_battles" not in known and (battles % 5 == 0 or battles < 5):
            yield {"max_battles": battles}
        if "goal" not in known:
            goals = range(cards - 1, cards // 2, -1)
            yield from ({"goal": n} for n in sorted(goals, key=lambda n: (n % 10 > 0, n % 5 > 0)))
        if "pickup" not in known:
            for orders in product(FIXED_PICKUPS, repeat=self.question.rules.players):
                if len(set(orders)) > 1:
                    yield {"pickup": ",".join(orders)}

    def _question_with(self, changes: Changes) -> Question | None:
        """None if these rules cannot go with this deal."""
        question = self.question
        try:
            setup = replace(question.setup, rules=replace(question.rules, **changes))
        except WarError:
            return None
        ranks = {card.value for hand in setup.deal() for card in hand if card.suit}
        if changes.keys() & {"deck", "ranking"} and not ranks <= set(deck_values(setup.rules)):
            return None
        return replace(question, setup=setup, known=question.known.union(changes))


def _rarity(changes: Changes, search: OneDeal) -> int:
    """That of the simplest fit. Each change counts as rare, and a named rule not at all."""
    named = search.question.known.intersection(GUESSED_RULES)
    simplest = search.fits[0]._replace(**{rule: getattr(CLASSIC, rule) for rule in named})
    return 2 * len(changes) + simplest.rarity


def _what_matters(question: Question) -> tuple[object, ...]:
    """How a second war is laid, and which of the deal's ranks beats which."""
    cards = {card.value: card for hand in question.setup.deal() for card in hand}.values()
    winners = (strongest(question.rules, dict(enumerate(two))) for two in permutations(cards, 2))
    return question.rules.repeat_tie, *map(tuple, winners)
